import pytest

from becausal.graph import documents
from becausal.reasoning.retrieval.verify import verify
from becausal.schema.errors import InvalidInput
from becausal.schema.retrieval import Filters, Verdict
from tests.support import READER

NORTH = "The new depot opened in May. Overtime pay reduced staff turnover. The canteen was painted."
SOUTH = "Overtime pay did not reduce staff turnover. Rain delayed the harvest."
TRADE = "Tariffs raised the price of steel."


@pytest.fixture
def reports(corpus):
    corpus.add({"north.txt": NORTH, "south.txt": SOUTH, "trade.txt": TRADE}, claims=False)


def test_a_verdict_comes_with_exactly_the_deciding_sentences(ws, reports):
    result = verify(ws, READER, "Overtime pay lowered staff turnover.", Filters(document="north.txt"))
    [finding] = result.findings
    evidence = finding.evidence
    assert (result.verdict, evidence.quote) == (Verdict.SUPPORTS, "Overtime pay reduced staff turnover.")
    assert (
        documents.version(ws.db, evidence.version_id).content.text[evidence.start : evidence.end]
        == evidence.quote
    )


def test_documents_that_disagree_are_both_cited(ws, reports):
    result = verify(ws, READER, "Overtime pay lowered staff turnover.")
    assert result.verdict is Verdict.CONTESTED
    assert {(finding.evidence.document, finding.stance) for finding in result.findings} == {
        ("north.txt", Verdict.SUPPORTS),
        ("south.txt", Verdict.CONTRADICTS),
    }


def test_the_opposite_is_contradicted(ws, reports):
    assert verify(ws, READER, "Tariffs made steel cheaper.").verdict is Verdict.CONTRADICTS


@pytest.mark.parametrize(
    "statement",
    [
        "The moon is made of rock.",
        "Tariffs raised the price of wheat.",
        "Higher steel prices led to layoffs.",
    ],
)
def test_what_the_documents_do_not_say_is_neutral(ws, reports, statement):
    result = verify(ws, READER, statement)
    assert (result.verdict, result.findings) == (Verdict.NEUTRAL, ())


def test_a_whole_essay_is_refused(ws):
    with pytest.raises(InvalidInput, match="one by one"):
        verify(ws, READER, "Costs rose. " * 100)
