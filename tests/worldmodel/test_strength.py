import datetime as dt

import pytest

from becausal.reasoning.worldmodel.strength import weigh
from becausal.schema.worldmodel import Edge
from tests.worldmodel.examples import claim

EDGE = Edge(cause="price", effect="churn")


@pytest.mark.parametrize(
    ("documents", "strength", "confidence"),
    [("a", "hypothesis", 0.63), ("ab", "moderate", 0.863), ("abc", "strong", 0.949)],
)
def test_strength_and_confidence_follow_the_independent_sources(documents, strength, confidence):
    edge = weigh(EDGE, map(claim, documents))
    assert (edge.sign, edge.strength, edge.confidence) == ("+", strength, confidence)


def test_a_copied_memo_counts_once():
    edge = weigh(EDGE, [claim(copy, source_key="memo") for copy in "abc"])
    assert (edge.sources, edge.confidence, len(edge.supporting)) == (1, 0.63, 3)


def test_a_summary_adds_no_source_and_no_confidence():
    digest = claim("digest", source_key=None)
    edge = weigh(EDGE, [digest, claim("a")])
    assert (edge.sources, edge.confidence, edge.supporting[-1]) == (1, 0.63, digest)
    assert 0 < weigh(EDGE, [digest]).confidence < 0.4


def test_hedging_and_an_unsure_reader_lower_confidence():
    plain = weigh(EDGE, [claim("a")]).confidence
    assert weigh(EDGE, [claim("a", modality="hedged")]).confidence < plain
    assert weigh(EDGE, [claim("a", confidence=0.5)]).confidence < plain


@pytest.mark.parametrize("dissent", [claim("z", "-"), claim("z", stance="denies")])
def test_dissent_contests_an_edge_unless_it_is_a_small_minority(dissent):
    few, many = weigh(EDGE, [*map(claim, "abc"), dissent]), weigh(EDGE, [*map(claim, "abcdef"), dissent])
    assert (few.sign, few.strength, few.opposing) == ("+", "contested", (dissent,))
    assert many.strength == "strong"
    assert few.confidence < many.confidence < 0.9


def test_claims_with_no_sign_do_not_vouch_for_one():
    edge = weigh(EDGE, [claim("a", None), claim("b", None), claim("c", "-")])
    assert (edge.sign, edge.sources, edge.supporting[0].sign) == ("-", 1, "-")


def test_a_reviewers_sign_outlasts_the_documents_which_stay_as_opposition():
    edge = weigh(Edge(cause="price", effect="churn", sign="-", accepted=True), map(claim, "ab"))
    assert (edge.sign, edge.strength, len(edge.opposing)) == ("-", "contested", 2)


def test_an_edge_knows_the_dates_of_its_evidence():
    edge = weigh(EDGE, [claim("a", day=9), claim("b", day=2)])
    assert (edge.first_evidence, edge.last_evidence) == (dt.date(2025, 1, 2), dt.date(2025, 1, 9))


def test_a_forwarded_memo_is_no_newer_than_its_original_and_is_quoted_last():
    claims = [claim("forward", source_key="memo", day=20), claim("memo", day=2), claim("other", day=1)]
    edge = weigh(EDGE, claims)
    assert [each.document_id for each in edge.supporting] == ["memo", "other", "forward"]
    assert edge.last_evidence == dt.date(2025, 1, 2)
