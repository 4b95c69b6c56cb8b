import pytest

from becausal.ingest.variables.matching import NameIndex
from becausal.language.embedder import load_embedder
from becausal.schema.errors import Unavailable
from becausal.schema.retrieval import RetrievalSettings

NAMES = [
    *(
        "labor expenses",
        "wages",
        "exports",
        "imports",
        "steel prices",
        "wheat prices",
        "prices",
        "prices paid",
    ),
    *("operating margin", "worker shortages", "hurricanes", "fees", "legal fees", "tariff uncertainty"),
    *("consumer confidence", "business optimism", "flights to Paris", "hosting spend", "tariffs"),
]


def evidence_for(phrase, index=None):
    matches = (index or NameIndex(NAMES)).match(phrase)
    return {
        match.name: (match.relation.value, match.polarity.value)
        for match in matches
        if match.speaks_for_phrase
    }


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("staff costs", {"labor expenses": ("same", "+"), "wages": ("same", "+")}),
        ("overseas orders", {"exports": ("same", "+")}),
        ("availability of staff", {"worker shortages": ("same", "-")}),
        ("lower tariffs", {"tariffs": ("same", "-")}),
        ("commodity prices", {"steel prices": ("narrower", "+"), "wheat prices": ("narrower", "+")}),
        ("good weather", {"hurricanes": ("narrower", "-")}),
        ("prices charged", {"prices": ("same", "+")}),
        ("business confidence", {"business optimism": ("same", "+")}),
        ("imports and tariffs", {"imports": ("narrower", "+"), "tariffs": ("narrower", "+")}),
        ("gross margin", {}),
        ("flights from Paris", {}),
    ],
)
def test_a_phrase_finds_the_names_that_are_evidence_about_it(phrase, expected):
    assert evidence_for(phrase) == expected


def test_the_documents_own_wording_comes_before_a_close_one():
    assert [match.name for match in NameIndex(NAMES).match("Wages")][:2] == ["wages", "labor expenses"]


@pytest.mark.parametrize("phrase", ["parking fees", "tea prices", "office plants", "", "?!"])
def test_what_is_never_mentioned_matches_nothing(phrase):
    assert NameIndex(NAMES).match(phrase) == []


def test_broader_names_and_mentions_are_only_leads():
    leads = {match.name: match.relation.value for match in NameIndex(NAMES).match("steel tariffs")}
    assert leads == {"tariffs": "broader"}
    assert NameIndex(NAMES).match("tariffs")[-1].relation == "related"


def test_the_models_find_a_paraphrase_and_refuse_a_lookalike():
    index = NameIndex(NAMES, load_embedder(RetrievalSettings().embedder))
    assert evidence_for("hosting costs") == {}
    assert evidence_for("hosting costs", index) == {"hosting spend": ("same", "+")}
    assert index.match("gross margin") == index.match("parking fees") == []


def test_a_model_that_cannot_be_loaded_leaves_wording_to_decide(caplog):
    class Offline:
        def infer(self, pairs):
            raise Unavailable("It could not be downloaded.")

    assert (
        NameIndex(NAMES, load_embedder(RetrievalSettings().embedder), Offline()).match("hosting costs") == []
    )
    assert "could not be downloaded" in caplog.text
