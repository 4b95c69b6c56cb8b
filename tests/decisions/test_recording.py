"""Recording, amending and replaying decisions."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from becausal.graph import ledger_check
from becausal.reasoning.decisions import amending, outcomes, reading, recording, reversals
from becausal.reasoning.precedents.search import find_precedents
from becausal.schema.access import Caller, Role
from becausal.schema.decisions import Changes, DecisionDraft, DecisionFilter, OutcomeDraft
from becausal.schema.errors import Conflict, Forbidden, InvalidInput, NotFound
from becausal.schema.precedents import PrecedentRequest
from tests.support import CONTRIBUTOR, READER, REVIEWER, cypher

TRACE = {
    "id": "deal-7",
    "type": "exception",
    "actor": "pricing agent",
    "actor_type": "agent",
    "decided_at": "2026-03-02T10:00:00Z",
    "rationale": "The clinic lost two days to our outage. A larger discount keeps them.",
    "reasoning": ["Three open tickets", "Renewal is due in May"],
    "inputs": [
        {
            "system": "crm",
            "query": "account 12",
            "result": {"arrUsd": 500000},
            "retrieved_at": "2026-03-02T09:00Z",
        },
        {"system": "helpdesk", "result": [1, 2, 3], "relevance": "Outages justify a discount"},
    ],
    "alternatives": [{"option": "Service credits", "why_not": "Too small"}],
    "outcome": {"approved": True, "discount": 0.15},
    "policy": {"name": "discounts", "version": "2", "rule": "at most 10%"},
    "exception_reason": "Above the limit",
    "approvers": [{"name": "Vera", "role": "vp", "approved_at": "2026-03-02T09:30Z"}],
    "precedents": [{"id": "deal-1", "relevance": "Also after an outage"}],
    "entities": [{"name": "North Clinic", "kind": "customer"}],
    "context": {"industry": "healthcare", "account": {"seats": 40}},
}


def record(ws, rationale="It seemed wise.", **fields):
    return recording.record_decision(ws, CONTRIBUTOR, {"rationale": rationale, **fields})


def found(ws, text):
    return [each.key for each in find_precedents(ws, READER, PrecedentRequest(text=text)).precedents]


def test_a_decision_keeps_all_that_it_was_given_and_replays_in_order(ws):
    record(ws, id="deal-1")
    kept, given = record(ws, **TRACE), DecisionDraft(**TRACE)
    for field in set(TRACE) - {"id", "approvers", "precedents"}:
        assert getattr(kept, field) == getattr(given, field), field
    assert (kept.key, kept.is_exception, kept.recorded_by) == ("deal-7", True, "cora")
    assert kept.title == "The clinic lost two days to our outage"
    assert [(each.key, each.relevance) for each in kept.precedents] == [("deal-1", "Also after an outage")]
    assert found(ws, "discount after an outage")[0] == "deal-7"

    outcomes.record_outcome(ws, CONTRIBUTOR, "deal-7", OutcomeDraft(verdict="bad", note="They left."))
    changes = Changes(outcome={"discount": 0.12}, context={"industry": None, "region": "north"})
    amended = amending.amend_decision(ws, CONTRIBUTOR, kept.id, "A typo.", changes)
    earlier = OutcomeDraft(verdict="good", observed_at="2026-04-01")
    assert outcomes.record_outcome(ws, CONTRIBUTOR, "deal-7", earlier).turned_out.verdict == "bad"
    assert amended.context == {"account": {"seats": 40}, "region": "north"}
    entries = reading.journal(ws, READER, "deal-7")
    assert [entry.kind for entry in entries] == [
        *("context_gathered", "context_gathered", "precedent_referenced", "approval_given", "decision_made"),
        *("outcome_recorded", "decision_amended", "outcome_recorded"),
    ]
    assert entries[4].data["outcome"] == TRACE["outcome"]
    assert [d.key for d in reading.list_decisions(ws, READER, DecisionFilter(entity="north  CLINIC"))] == [
        "deal-7"
    ]
    assert ledger_check.verify(ws.db).problems == []
    cypher(ws, "MATCH (d:Decision {key: 'deal-7'}) SET d.rationale = 'Something else'")
    assert kept.id in ledger_check.verify(ws.db).problems[0]


def test_a_repeat_changes_nothing_and_one_failure_spares_the_rest(ws):
    first = {"id": "a", "rationale": "Cheaper."}
    batch = [
        first,
        first,
        {"id": "a", "rationale": "Dearer."},
        {"id": "b", "rationale": " "},
        {"id": "c", "rationale": "Like b.", "precedents": ["b"]},
        {"id": "d", "rationale": "Like a.", "precedents": ["a"]},
        {"id": "e", "rationale": "As answered.", "based_on": ["answer_000"]},
        {"id": "f", "rationale": "Misspelt.", "contxt": {}},
        "no object",
    ]
    receipts = recording.record_decisions(ws, CONTRIBUTOR, batch)
    assert [each.error_code or each.status for each in receipts] == [
        *("added", "unchanged", "CONFLICT", "INVALID_INPUT", "NOT_FOUND", "added", "NOT_FOUND"),
        *("INVALID_INPUT", "INVALID_INPUT"),
    ]
    entries = ledger_check.verify(ws.db).entries
    assert record(ws, **first).id == receipts[0].id
    assert ledger_check.verify(ws.db).entries == entries
    with pytest.raises(Forbidden):
        recording.record_decision(ws, READER, first)


def test_writers_who_race_with_one_id_make_one_decision(ws):
    draft = {"id": "raced", "rationale": "Once is enough.", "inputs": [{"system": "crm"}]}
    with ThreadPoolExecutor(4) as pool:
        sent = list(pool.map(lambda _: recording.record_decisions(ws, CONTRIBUTOR, [draft])[0], range(4)))
    assert sorted(each.status for each in sent) == ["added", "unchanged", "unchanged", "unchanged"]
    assert cypher(ws, "MATCH (n:Input|DecisionPassage) RETURN count(n) AS n") == [{"n": 2}]


def test_a_decision_may_rest_on_any_record_sealed_or_not(ws):
    other = record(ws, entities=["Acme"])
    ids = sorted([other.id, other.entities[0].id])
    assert list(record(ws, based_on=ids).based_on) == ids


def test_only_its_recorder_or_a_reviewer_amends_and_search_follows(ws):
    record(ws, "Buy the red van.", id="van")
    record(ws, "Paint the office.", id="paint")
    changes = Changes(title="Lease a lorry", rationale="Lease a lorry for the deliveries.")
    with pytest.raises(Forbidden):
        amending.amend_decision(ws, Caller(name="otto", role=Role.CONTRIBUTOR), "van", "Mine now.", changes)
    with pytest.raises(InvalidInput):
        amending.amend_decision(ws, REVIEWER, "van", " ", changes)
    for _ in range(2):
        amended = amending.amend_decision(ws, REVIEWER, "van", "It was a lorry.", changes)
    assert len(amended.amendments) == 1
    best = find_precedents(ws, READER, PrecedentRequest(text="lorry")).precedents[0]
    assert (best.title, best.excerpt) == (changes.title, changes.rationale)


def test_a_proposal_supersedes_nothing_until_it_is_accepted(ws):
    record(ws, id="old")
    record(ws, id="new", status="proposed", supersedes=["old"])
    assert reading.get_decision(ws, READER, "old").status == "accepted"
    amending.amend_decision(ws, REVIEWER, "new", "Agreed.", Changes(status="accepted"))
    old = reading.get_decision(ws, READER, "old")
    assert (old.status, [each.key for each in old.superseded_by]) == ("superseded", ["new"])
    with pytest.raises(Conflict):
        amending.amend_decision(ws, REVIEWER, "new", "A loop.", Changes(), superseded_by="old")
    assert ledger_check.verify(ws.db).problems == []


def test_a_citation_is_found_whichever_decision_comes_first(ws):
    record(ws, "As RFC 12 argued, and unlike RFC 99.", id="rfc-0020")
    record(ws, id="rfc-0012")
    assert [each.key for each in record(ws, "See rfc-12.", id="rfc-21").cites] == ["rfc-0012"]
    assert [each.key for each in reading.get_decision(ws, READER, "rfc-0020").cites] == ["rfc-0012"]


def test_an_unmarked_reversal_waits_for_a_reviewer(ws):
    record(ws, "We will use Postgres for orders.", id="pg", decided_at="2024-01-01")
    record(ws, "We keep monthly billing.", id="monthly", decided_at="2024-01-01")
    record(ws, "We will replace Postgres with Spanner.", id="spanner", decided_at="2025-01-01")
    record(ws, "We switch to annual billing.", id="annual", decided_at="2025-01-01")
    flagged = {(each.earlier.key, each.later.key) for each in reversals.list_reversals(ws, READER)}
    assert flagged == {("pg", "spanner"), ("monthly", "annual")}
    assert reading.get_decision(ws, READER, "pg").status == "accepted"
    with pytest.raises(Forbidden):
        reversals.rule_on_reversal(ws, CONTRIBUTOR, "pg", "spanner", confirmed=True)
    assert reversals.rule_on_reversal(ws, REVIEWER, "pg", "spanner", confirmed=True).status == "superseded"
    assert reversals.rule_on_reversal(ws, REVIEWER, "monthly", "annual", confirmed=False).status == "accepted"
    amending.amend_decision(ws, REVIEWER, "annual", "Clearer.", Changes(title="Bill by the year"))
    assert reversals.list_reversals(ws, READER) == []
    with pytest.raises(NotFound):
        reversals.rule_on_reversal(ws, REVIEWER, "monthly", "annual", confirmed=True)
