"""A reward is hard to flatter."""

from dataclasses import replace

import pytest

from becausal.reasoning.tuning.rewards.scoring import outcome, score
from becausal.reasoning.tuning.rewards.work import Assertion, Prose, Sentence, Work
from becausal.schema.evidence import Evidence
from becausal.schema.rewards import PART_WEIGHTS


def quote(text, start=0, **more):
    place = {"source": "s", "document": "d", "version": "v", "version_id": "v", "start": start}
    return Evidence(**place, end=start + len(text), quote=text, **more)


FARES, RIDERS = ("fares", "ticket prices"), ("ridership",)
SOUND = quote("Higher ticket prices cut ridership on the coast line.")
BESIDE_THE_POINT = quote("The canteen now serves soup on Fridays.", 100)
RESOLVING = {SOUND.id, BESIDE_THE_POINT.id}
WORK = Work(
    assertions=[Assertion([FARES, RIDERS], [SOUND])],
    subjects=[FARES, RIDERS],
    cautions=[Sentence("No second source confirms that fares lower ridership.")],
    doubts=[[FARES, RIDERS]],
    clarity={"it gives no direction": True},
    required_steps=["read", "trace", "check"],
    steps=["read", "trace", "check"],
)
TOLD = Sentence("Ridership fell when ticket prices rose.", [SOUND])


def scored(**changes):
    return score(replace(WORK, **changes), RESOLVING)


def citing(*quotes, vouched=False):
    return scored(assertions=[Assertion([FARES, RIDERS], quotes, vouched)])


def test_flawless_work_lacks_only_the_tenth_that_its_outcome_brings():
    assert sum(PART_WEIGHTS.values()) == pytest.approx(1)
    assert (scored().total, scored().notes) == (0.9, ())
    assert [scored().model_copy(update={"outcome": way}).total for way in (1, -1)] == [1.0, 0.8]


@pytest.mark.parametrize(
    "cited",
    [
        quote("Higher fares cut ridership, as no document says.", 500),
        BESIDE_THE_POINT,
        quote("Higher ticket prices paid for the new coast depot....", 0),
    ],
    ids=["it does not resolve", "it is about something else", "it names only the cause"],
)
def test_a_citation_counts_only_if_it_resolves_and_bears_on_its_claim(cited):
    reward = citing(cited)
    assert (reward.evidence, reward.provenance) == (0, 0)
    assert "evidence: 1 of 1 claims lack a sound quote" in reward.notes


def test_a_heading_may_name_one_end_but_not_both():
    assert (
        citing(SOUND.model_copy(update={"quote": "Fares caused it.", "title": "Ridership fell"})).evidence
        == 1
    )
    assert citing(BESIDE_THE_POINT.model_copy(update={"title": "Fares and ridership"})).evidence == 0


def test_padding_a_claim_with_citations_lowers_its_reward():
    assert citing(SOUND, BESIDE_THE_POINT).total < citing(SOUND).total


def test_a_persons_word_is_worth_half_a_quote():
    assert citing(vouched=True).evidence == 0.5


@pytest.mark.parametrize("doubts", [WORK.doubts, []])
def test_boilerplate_risks_earn_nothing(doubts):
    stock = [Sentence("Results may vary."), Sentence("Ridership is uncertain.", [BESIDE_THE_POINT])]
    assert scored(cautions=stock, doubts=doubts) == scored(cautions=[], doubts=doubts)
    assert scored(cautions=stock, doubts=doubts).uncertainty < scored(doubts=doubts).uncertainty == 1


def test_being_surer_than_the_evidence_halves_the_mark_for_uncertainty():
    assert scored(overconfident=True).uncertainty == 0.5


def test_declining_scores_badly_however_well_it_is_done():
    assert scored(assertions=[], prose=Prose([TOLD], 0)).total <= scored().total / 2


def test_a_summary_earns_only_by_distinct_sentences_that_its_quotes_bear_out():
    def told(*sentences, dropped=0):
        return scored(assertions=WORK.assertions * 3, prose=Prose(sentences, dropped)).evidence

    other = Sentence("The coast line lost ridership.", [SOUND])
    assert (
        told()
        == told(Sentence("Soup is good for you.", [SOUND]))
        == told(TOLD._replace(quotes=[None]))
        == 0.5
    )
    assert told() < told(TOLD) == told(TOLD, TOLD, TOLD) < told(TOLD, other)
    assert told(TOLD, other, dropped=3) < told(TOLD, other)


@pytest.mark.parametrize("steps", [["read", "check"], ["trace", "read", "check"]])
def test_a_step_skipped_or_out_of_order_costs_its_share(steps):
    assert scored(steps=steps).protocol == pytest.approx(2 / 3, abs=1e-3)


def test_many_ratings_cannot_drown_one_result():
    assert outcome([("rating", "good")] * 50 + [("result", "wrong")]) == 0
    assert outcome([("result", "inconclusive")]) is None
