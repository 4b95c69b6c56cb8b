"""Learning with no key: each target is learned, judged, approved, applied and undone."""

import json
from datetime import UTC, datetime

import pytest

from becausal.graph import worldmodels
from becausal.reasoning.decisions.recording import record_decisions
from becausal.reasoning.precedents.search import find_precedents
from becausal.reasoning.retrieval.search import search
from becausal.reasoning.tuning import adoption
from becausal.reasoning.tuning.ratings import rate
from becausal.reasoning.tuning.scheduling import schedule_tuning, start_due_tuning
from becausal.reasoning.tuning.tuning import start_tuning, tuning_status
from becausal.reasoning.tuning.watching import start_due_watches
from becausal.reasoning.worldmodel.review import rule
from becausal.runtime.trials import trying
from becausal.schema.decisions import DecisionDraft
from becausal.schema.errors import Conflict, Forbidden
from becausal.schema.precedents import PrecedentRequest
from becausal.schema.retrieval import SearchRequest
from becausal.schema.review import Ruling
from becausal.schema.rewards import RatingDraft
from becausal.schema.tuning import TuneRequest
from becausal.workspace.audit import verify
from tests.support import ADMIN, CONTRIBUTOR, READER, REVIEWER, carry_out, cypher
from tests.tuning.railway import build, on_side, open_railway

SHELF = {
    "meaning.md": "Trains ran late and passengers were kept waiting at stations.",
    "words.md": "A recipe for leek soup: chop two leeks, add stock and cream, and do not trip over the cat.",
    "garden.md": "The roses in the depot garden were pruned.",
}
QUERY = "railway delays, trip {}"


def tuned(ws, target):
    run = carry_out(ws, start_tuning(ws, CONTRIBUTOR, TuneRequest(target=target)))
    return adoption.get_candidate(ws, READER, run.result_or_raise()["candidate"])


def ranking(ws):
    return [quote.document for quote in search(ws, READER, SearchRequest(text=QUERY.format(0))).evidence]


def rate_searches(ws, document, start=1):
    texts = [text for side in (True, False) for text in on_side(QUERY, held_out=side, start=start)]
    rate(ws, READER, [RatingDraft(subject=document, good=True, search=text) for text in texts])


def test_ratings_tune_search_once_approved_and_a_regression_is_rolled_back(ws, corpus, clock):
    corpus.add(SHELF, claims=False)
    shipped = ranking(ws)
    with pytest.raises(Conflict, match="has 0 and 0; rate the results"):
        start_tuning(ws, CONTRIBUTOR, TuneRequest(target="retrieval"))
    schedule_tuning(ws, REVIEWER, "retrieval", weekly=True)
    rate_searches(ws, shipped[1])
    assert start_due_tuning(ws) == []
    clock.advance(days=7)
    [weekly] = start_due_tuning(ws)
    assert start_due_tuning(ws) == []
    candidate = adoption.get_candidate(ws, READER, carry_out(ws, weekly).result_or_raise()["candidate"])
    assert (candidate.state, candidate.learned_from, candidate.held_out.tasks) == ("passed", 10, 10)

    assert ranking(ws) == shipped
    with trying(candidate.setup):
        assert ranking(ws)[0] == shipped[1]
    assert ranking(ws) == shipped
    rival = tuned(ws, "retrieval")
    with pytest.raises(Forbidden):
        adoption.adopt_candidate(ws, CONTRIBUTOR, candidate.id)
    adoption.adopt_candidate(ws, REVIEWER, candidate.id)
    assert ranking(ws)[0] == shipped[1]
    with pytest.raises(Conflict, match="no longer applies"):
        adoption.adopt_candidate(ws, REVIEWER, rival.id)

    clock.advance(days=8)
    assert start_due_watches(ws) == start_due_tuning(ws) == []
    rate_searches(ws, shipped[0], start=100)
    clock.advance(days=1)
    [watch] = start_due_watches(ws)
    assert carry_out(ws, watch).result_or_raise()["rolled_back"]
    ended = adoption.get_candidate(ws, READER, candidate.id)
    assert (ended.state, ended.ruled_by, ended.watched.tasks) == ("rolled_back", "becausal", 20)
    assert ranking(ws) == shipped and verify(ws, ADMIN).intact


def test_rulings_recalibrate_the_reader_for_later_builds_and_a_rollback_goes_one_step_back(ws):
    def confidence():
        [header] = worldmodels.headers(ws.db, build(ws).result["version"])
        return worldmodels.outline(ws.db, header).edge("fares", "complaints").confidence

    def judge_more_sources(right, start):
        """Copies of the rulings below, each on a source of its own."""
        sources = [f"source {number}" for number in range(start, start + 40)]
        copying = """MATCH (review:Review {action: 'reject'})-[:JUDGED]->(claim)
            WITH review, claim LIMIT 1 UNWIND $sources AS source
            CREATE (review)-[:JUDGED {right: $right}]->
            (:Claim {reader: claim.reader, confidence: claim.confidence})
            -[:STATED_IN]->()-[:QUOTES]->()<-[:HAS_VERSION]-(:Document {independent_source: source})"""
        cypher(ws, copying, sources=sources, right=right)

    open_railway(ws)
    rulings = [("reject", "delays"), ("accept", "fares")]
    rule(
        ws, REVIEWER, "rail", [Ruling(action=act, cause=cause, effect="complaints") for act, cause in rulings]
    )
    judged = "MATCH ()-[j:JUDGED]->(c) RETURN c.cause_variable AS cause, j.right AS right ORDER BY cause"
    assert [tuple(row.values()) for row in cypher(ws, judged)] == [("delays", False), *[("fares", True)] * 2]
    shipped = confidence()

    judge_more_sources(False, 0)
    first = adoption.adopt_candidate(ws, REVIEWER, tuned(ws, "reader").id)
    doubting = confidence()
    assert doubting < shipped
    judge_more_sources(True, 100)
    judge_more_sources(True, 200)
    second = adoption.adopt_candidate(ws, REVIEWER, tuned(ws, "reader").id)
    assert second.replaces == first.id and confidence() > doubting

    adoption.roll_back(ws, REVIEWER, "reader")
    assert confidence() == doubting
    cypher(ws, "MATCH (c:TuningCandidate) SET c.basis = 'an earlier reader'")
    assert confidence() == shipped and tuning_status(ws, READER)[0].candidate is None


def test_the_commands_tune_precedents_from_ratings(ws, becausal, tmp_path):
    def best():
        return [
            each.key for each in find_precedents(ws, READER, PrecedentRequest(text=case.format(0))).precedents
        ]

    case = "Refund fares after long delays on line {}"
    stories = {
        "old": (
            2016,
            "Refund fares after long delays",
            "Passengers are refunded their fares after long delays.",
        ),
        "new": (2026, "Give vouchers after delays", "Vouchers cost less than a refund of fares."),
        "other": (2020, "Repaint the depot", "It is peeling."),
    }
    drafts = [
        DecisionDraft(id=key, title=title, rationale=why, decided_at=datetime(year, 5, 20, tzinfo=UTC))
        for key, (year, title, why) in stories.items()
    ]
    record_decisions(ws, ADMIN, drafts)
    shipped, batch = best(), tmp_path / "ratings.jsonl"
    texts = [text for side in (True, False) for text in on_side(case, held_out=side)]
    batch.write_text(
        "\n".join(json.dumps({"text": t, "decision": shipped[1], "rating": "good"}) for t in texts)
    )
    assert len(becausal.json("rate", "--batch", batch)) == 20

    assert "becausal tune adopt candidate_" in becausal("tune", "run", "precedents").out
    [candidate] = becausal.json("tune", "list", "--state", "passed")
    assert best() == shipped and "cited_by_matches" in candidate["weights"]
    [rival] = becausal.json("tune", "run", "precedents")
    assert "was rejected" in becausal("tune", "reject", rival["id"], "--note", "One is enough.").out
    assert becausal.json("tune", "show", rival["id"])[0]["reason"] == "One is enough."
    assert "rejected" in becausal("tune", "list", "precedents").out
    assert "next tuned on 2026-06-08" in becausal("tune", "weekly", "precedents").out
    assert becausal.json("tune", "weekly", "precedents", "--off")[0]["next_run_at"] is None
    assert becausal.json("tune", "adopt", candidate["id"])[0]["state"] == "adopted"
    assert best()[0] == shipped[1]
    assert candidate["id"] in becausal("tune", "status").out
    assert "Nothing better" in becausal("tune", "run", "precedents").out
    assert becausal("tune", "rollback", "precedents").code == 0 and best() == shipped
    for refused in (
        ("rollback", "precedents"),
        ("approve", candidate["id"]),
        ("run", "coordinator"),
        ("run", "x"),
    ):
        assert becausal("tune", *refused).code == 2
