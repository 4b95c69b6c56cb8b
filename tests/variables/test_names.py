import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from becausal.ingest.variables import variable_key
from becausal.ingest.variables.acronyms import defined_acronyms
from becausal.ingest.variables.grouping import resolve
from becausal.ingest.variables.matching import NameIndex
from becausal.ingest.variables.suggestions import suggest
from becausal.ingest.variables.thesaurus import lines
from becausal.schema.variables import Acronym, Link, Variable


def vocabulary_of(*names, rulings=(), acronyms=()):
    return resolve([Variable(id=name, name=name, claims=1) for name in names], rulings, acronyms)


def above(vocabulary, name):
    return {group.name: sign.value for group, sign in vocabulary.rolled_up(name)[1:]}


def relation(vocabulary, first, second):
    (group, sign), (other, other_sign) = vocabulary.place(first), vocabulary.place(second)
    return None if group.id != other.id else "same" if sign is other_sign else "opposite"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Tariffs", "the tariff"),
        ("demand for loans", "loan demand"),
        ("labour utilisation", "labor utilization"),
        ("U.S. health-care costs", "US healthcare costs"),
        ("customers' bonuses", "customer bonus"),
        ("café inventories", "cafe inventory"),
    ],
)
def test_spellings_of_one_name_share_a_key(first, second):
    assert variable_key(first) == variable_key(second)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("C++ builds", "C builds"),
        ("plan A", "plan"),
        ("version 1.21", "version 12.1"),
        ("exports to Peru", "exports from Peru"),
        ("securities", "security"),
        ("tax on sales", "sales of tax"),
    ],
)
def test_names_that_differ_in_meaning_keep_their_own_keys(first, second):
    assert variable_key(first) != variable_key(second)


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("tariffs", "trade tariffs", "same"),
        ("staff expenses", "labor costs", "same"),
        ("inventory levels", "inventories", "same"),
        ("late deliveries", "delivery delays", "same"),
        ("labor shortage", "labor supply", "opposite"),
        ("difficulty finding workers", "availability of staff", "opposite"),
        ("customer churn", "customer retention", "opposite"),
        ("weak demand", "demand", "opposite"),
        ("gross margin", "operating margin", None),
        ("prices paid", "prices charged", None),
        ("wages", "labor costs", None),
        ("p95 latency", "p99 latency", None),
        ("unemployment benefits", "employment benefits", None),
        ("low-income housing", "income housing", None),
    ],
)
def test_only_sure_wordings_are_merged(first, second, expected):
    assert relation(vocabulary_of(first, second), first, second) == expected


def test_evidence_rolls_up_to_every_broader_group_with_its_polarity():
    vocabulary = vocabulary_of(
        "tariffs", "steel tariffs", "tariffs on Asian steel", "labor supply", "skilled worker shortages"
    )
    assert above(vocabulary, "tariffs on Asian steel") == {"steel tariffs": "+", "tariffs": "+"}
    assert above(vocabulary, "skilled worker shortages") == {"labor supply": "-"}
    assert above(vocabulary, "tariffs") == {}


@pytest.mark.parametrize(
    ("name", "other"),
    [
        ("tariff uncertainty", "tariffs"),
        ("non-labor costs", "labor costs"),
        ("room rates", "rates"),
        ("prices paid", "prices"),
        ("inventory turnover", "turnover"),
    ],
)
def test_holding_a_word_does_not_make_a_kind_of_it(name, other):
    assert above(vocabulary_of(name, other), name) == {}


def test_a_list_is_evidence_for_each_of_its_items():
    vocabulary = vocabulary_of("steel and copper prices", "steel prices", "copper prices", "steel")
    assert above(vocabulary, "steel and copper prices") == {"steel prices": "+", "copper prices": "+"}


def test_acronyms_are_read_in_either_order_and_other_brackets_are_not():
    text = (
        "Our net promoter score (NPS) fell. COGS (cost of goods sold) rose in the north (USA). Call us (OK)."
    )
    assert defined_acronyms(text) == [
        Acronym(short="NPS", long="net promoter score"),
        Acronym(short="COGS", long="cost of goods sold"),
    ]


def test_a_defined_acronym_is_an_alias_inside_longer_names_too():
    names = (
        "CAR",
        "capital adequacy ratio",
        "CAR volatility",
        "capital adequacy ratio volatility",
        "car sales",
    )
    vocabulary = vocabulary_of(*names, acronyms=[Acronym(short="CAR", long="capital adequacy ratio")])
    assert relation(vocabulary, *names[:2]) == relation(vocabulary, *names[2:4]) == "same"
    assert list(vocabulary.place("car sales")[0].names) == ["car sales"]


def test_an_acronym_with_two_meanings_is_only_suggested():
    longs = ("annual recurring revenue", "accounting return rate")
    vocabulary = vocabulary_of("ARR", *longs, acronyms=[Acronym(short="ARR", long=long) for long in longs])
    assert len(vocabulary.groups) == 3
    assert {frozenset((s.variable, s.into)) for s in suggest(vocabulary, [])} == {
        frozenset(("ARR", x)) for x in longs
    }


def test_close_words_and_slips_are_suggested_but_other_numbers_are_not():
    names = ("wages", "labor costs", "warehouse capacity", "warehuose capacity", "p95 latency", "p99 latency")
    suggested = {frozenset((s.variable, s.into)) for s in suggest(vocabulary_of(*names), [])}
    assert suggested == {frozenset(names[:2]), frozenset(names[2:4])}


NAMES = [
    "wages",
    "pay",
    "salaries",
    "labor supply",
    "staff shortage",
    "nurse shortage",
    "costs",
    "labor costs",
]
LINKS = st.builds(
    Link,
    subject=st.sampled_from(NAMES),
    target=st.sampled_from(NAMES),
    kind=st.sampled_from(["same", "opposite", "narrower", "distinct"]),
    origin=st.sampled_from(["glossary", "reviewer"]),
)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.permutations(NAMES), st.lists(LINKS, max_size=5))
def test_groups_do_not_depend_on_the_order_of_names_or_rulings(shuffled, rulings):
    groups = vocabulary_of(*shuffled, rulings=rulings).groups
    assert groups == vocabulary_of(*NAMES, rulings=rulings[::-1]).groups
    assert sorted(member.id for group in groups.values() for member in group.members) == sorted(NAMES)
    assert all(up.group != group.id for group in groups.values() for up in group.broader)


ODD_WORDS = [
    "of",
    "and",
    ",",
    "the",
    "non",
    "lack",
    "rate",
    "to",
    "late",
    "high",
    "growth",
    "paid",
    "-",
    "ß",
    "\\1",
]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(ODD_WORDS) | st.text(max_size=4), max_size=7).map(" ".join))
def test_any_name_can_be_grouped_and_finds_itself(name):
    assert name in vocabulary_of(name, "costs")
    assert NameIndex([name, "costs"]).match(name)[0].score == 1


def test_the_thesaurus_gives_no_wording_two_meanings():
    meanings = {}
    for kept, *others in lines("synonyms"):
        for other in others:
            assert meanings.setdefault(other.terms, (kept.terms, other.opposite)) == (
                kept.terms,
                other.opposite,
            )
