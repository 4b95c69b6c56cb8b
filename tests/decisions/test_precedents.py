"""Precedent search on the store."""

import pytest

from becausal import cypher as queries
from becausal.reasoning.decisions import outcomes, recording
from becausal.reasoning.precedents import narrowing
from becausal.reasoning.precedents.search import find_precedents
from becausal.schema.decisions import DecisionDraft, OutcomeDraft
from becausal.schema.precedents import PrecedentRequest
from tests.support import CONTRIBUTOR, READER, cypher

CASE = "Discount for a clinic after an outage"


def deal(number, industry, discount, **fields):
    return {
        "id": f"deal-{number}",
        "type": "exception",
        "decided_at": f"2025-0{number}-01",
        "rationale": f"A discount for a {industry} customer, after an outage.",
        "context": {"industry": industry, "account": {"seats": 10 * number}, "tags": ["renewal", industry]},
        "outcome": {"discount": discount, "term": "annual"},
        "policy": {"name": "discounts", "version": 1 + (number > 2)},
        **fields,
    }


@pytest.fixture
def history(ws):
    drafts = [
        deal(1, "clinic", 0.12),
        deal(2, "clinic", 0.15, entities=["Acme"]),
        deal(3, "clinic", 0.15, supersedes=["deal-1"]),
        deal(4, "retail", 0.10, precedents=["deal-3"]),
        {"id": "desk", "decided_at": "2025-05-01", "rationale": "Buy standing desks.", "entities": ["Zeta"]},
    ]
    assert not [each.error for each in recording.record_decisions(ws, CONTRIBUTOR, drafts) if each.error]
    own = DecisionDraft(id="own", rationale=CASE, decided_at="2025-06-01")
    ws.change(CONTRIBUTOR, "nudge.raise", lambda tx: recording.record_in(ws, tx, own, automatic=True))


def search(ws, text=CASE, **request):
    return find_precedents(ws, READER, PrecedentRequest(text=text, **request))


def keys(ws, text=CASE, **request):
    return [each.key for each in search(ws, text, **request).precedents]


def test_filters_apply_before_the_best_are_chosen(ws, history, monkeypatch):
    expected = [
        ({"type": "Decision"}, {"desk"}),
        ({"context": {"industry": "RETAIL"}}, {"deal-4"}),
        ({"context": {"tags": ["retail", "bank"], "account": {"seats": 40.0}}}, {"deal-4"}),
        ({"ranges": [{"name": "account.seats", "low": 20, "high": 30}]}, {"deal-2", "deal-3"}),
        ({"ranges": [{"name": "account.seats", "low": 25}], "context": {"industry": "clinic"}}, {"deal-3"}),
        ({"entity": "zeta"}, {"desk"}),
        ({"since": "2025-02-01", "before": "2025-04-01"}, {"deal-2", "deal-3"}),
        ({"since": "2025-05-01", "include_automatic": True}, {"desk", "own"}),
        ({"context": {"industry": "mining"}}, set()),
    ]
    for few in (narrowing.FEW, 0):
        monkeypatch.setattr(narrowing, "FEW", few)
        for mode in ("full", "vector"):
            for wanted, found in expected:
                assert set(keys(ws, top=2, filter=wanted, mode=mode)) == found, (few, mode, wanted)
            assert "own" not in keys(ws, top=1, mode=mode) + keys(ws, top=100, mode=mode)


def test_a_result_says_why_it_matched_and_what_became_of_it(ws, history):
    outcomes.record_outcome(ws, CONTRIBUTOR, "deal-2", OutcomeDraft(verdict="bad", note="They left."))
    found = {each.key: each for each in search(ws, entities=["ACME"], policy="Discounts").precedents}
    assert list(found)[-1] == "desk"
    assert {"also about Acme", "under the same policy, discounts"} <= set(found["deal-2"].why)
    assert "shares the words: discount, clinic, outage" in found["deal-2"].why
    assert "cited by other matches: deal-4" in found["deal-3"].why
    assert (found["deal-2"].turned_out, found["deal-2"].turned_out_note) == ("bad", "They left.")
    assert [each.key for each in found["deal-1"].superseded_by] == ["deal-3"]
    assert (found["deal-2"].older_policy, found["deal-3"].older_policy) == (True, False)
    then = search(ws, filter={"before": "2025-04-01"}).precedents
    assert not any("cited" in why for each in then if each.key == "deal-3" for why in each.why)

    assert search(ws, proposal={"discount": 0.11, "term": "annual"}).warnings == ()
    high, term = search(ws, top=1, proposal={"discount": 0.3, "term": "monthly"}).warnings
    assert "above all 3 like cases, where it was from 0.1 to 0.15" in high
    assert "in 3 of 3 like cases it was annual" in term
    assert "1 of 1 turned out badly (deal-2)" in search(ws, proposal={"discount": 0.15}).warnings[0]
    assert search(ws, "Hire a gardener", proposal={"discount": 0.3}).warnings == ()

    unspaced = " ".join("".join(chr(0x4E00 + 50 * n + at) for at in range(50)) for n in range(250))
    for text in (
        unspaced,
        'a/b "c',
        "C++ -",
        "AND OR NOT",
        "???",
        "the",
        "words:(x",
        "診療所",
        "outage " * 2000,
    ):
        assert len(keys(ws, text)) == 5, text


def test_the_documented_query_ranks_as_the_search_does(ws, history):
    ours = search(ws, filter={"before": "2026-01-01"}).precedents
    [vector] = ws.embedder.embed_queries([CASE])
    query, given = queries.query("library/precedents"), {"text": CASE, "before": "2026-01-01", "top": 5}
    rows = cypher(ws, query, embedding=vector, **given)
    assert [row["decision"] for row in rows] == [each.key for each in ours]
    assert [row["score"] for row in rows] == pytest.approx([each.score for each in ours], abs=0.002)
    assert cypher(ws, query, embedding=None, **given)[0]["decision"].startswith("deal")


def test_a_reason_deep_in_a_long_rationale_is_found(ws, history):
    filler = "The committee reviewed the minutes and thanked the chair. " * 200
    rationale = f"{filler}\n\nThe warehouse lease was not renewed, as the roof leaks.\n\n{filler}"
    recording.record_decision(
        ws, CONTRIBUTOR, {"id": "long", "rationale": rationale, "decided_at": "2025-01-01"}
    )
    found = {each.key: each for each in search(ws, "warehouse lease with a leaking roof", top=3).precedents}
    assert "shares words beyond the excerpt" in found["long"].why
