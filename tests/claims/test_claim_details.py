"""Sizes, delays, conditions, populations and places. A sentence marks its [cause] and its {effect}."""

import re

import pytest

from becausal.ingest.claims.keyless.details import with_details
from becausal.ingest.claims.keyless.scope import with_scope
from becausal.schema.claims import Claim, Mention


def described(marked):
    text = re.sub(r"[][{}]", "", marked)

    def mention(pattern):
        found = re.search(pattern, marked)
        start = len(re.sub(r"[][{}]", "", marked[: found.start()]))
        return Mention(start=start, end=start + len(found[1]), text=found[1], variable=found[1])

    sides = {"cause": mention(r"\[(.*?)]"), "effect": mention(r"\{(.*?)}")}
    claim = Claim(
        start=0, end=len(text), quote=text, sign=None, reader="test", confidence=1, **sides
    ).shifted(40)
    return with_scope(with_details(claim, [claim]))


@pytest.mark.parametrize(
    ("marked", "size"),
    [
        ("[A 10% discount] lifted {orders} by about 4%.", "about 4%"),
        ("[The change] pushed {churn} from 2.1% to 3.4%.", "from 2.1% to 3.4%"),
        ("{Margins fell 150 basis points} because of [freight].", "150 basis points"),
        ("[The deal] added $3.5 million to {revenue}.", "$3.5 million"),
        ("[Caching] halved {latency}.", "halved"),
        ("[Tariffs] pushed {inflation} to 5%.", "to 5%"),
        ("[A 10% discount] lifted {orders}.", None),
        ("[Rain] cut {visits}, but spending rose 3%.", None),
        ("[Automation] will cut {costs} by 2030.", None),
    ],
)
def test_a_size_is_the_effects_own(marked, size):
    assert described(marked).size == size


@pytest.mark.parametrize(
    ("marked", "delay"),
    [
        ("[Price rises] lift {churn} within two quarters.", "within two quarters"),
        ("[Cold snaps] raise {admissions} one to two weeks later.", "one to two weeks later"),
        ("[Rate cuts] support {hiring} with a lag.", "with a lag"),
        ("[Rain] cut {visits} for three days.", None),
        ("[Delivery within two days] raised {sales}.", None),
    ],
)
def test_a_delay_is_neither_a_duration_nor_part_of_the_cause(marked, delay):
    assert described(marked).delay == delay


@pytest.mark.parametrize(
    ("marked", "condition"),
    [
        ("[Discounts] raise {profit} only when stock is ample.", "only when stock is ample"),
        ("If the strike goes on, [shortages] will cut {output}.", "If the strike goes on"),
        ("When [we cut prices], {orders rose}.", None),
        ("[Rain] cuts {visits}, even if parking is free.", None),
    ],
)
def test_a_condition_is_not_the_cause_itself(marked, condition):
    assert described(marked).condition == condition


@pytest.mark.parametrize(
    ("marked", "population", "place"),
    [
        ("Residential builders said that [lumber costs] raised {prices}.", "residential builders", None),
        ("[The fee] raised {churn} among small customers in Germany.", "small customers", "Germany"),
        ("[A bad deploy] caused {errors} in the EU cluster.", None, "the EU cluster"),
        ("Several contacts said [rain] cut {sales} in March.", None, None),
        ("[A strike in France] delayed {deliveries}.", None, None),
        ("Retailers saw growth, while other firms said [tariffs] raised {costs}.", None, None),
    ],
)
def test_a_claim_says_whom_and_where_it_concerns(marked, population, place):
    claim = described(marked)
    assert (claim.population, claim.place) == (population, place)
