"""Stored models, on real Neo4j."""

import datetime as dt
from concurrent.futures import ThreadPoolExecutor

import pytest

from becausal.graph.database import Database
from becausal.ingest import forgetting
from becausal.ingest.variables import service as variables
from becausal.reasoning.worldmodel import analysis, building, exchange, review, versions
from becausal.reasoning.worldmodel.flags import flags_of
from becausal.schema.documents import ReadOptions
from becausal.schema.errors import Conflict, Forbidden, NotFound, Unavailable
from becausal.schema.review import ModelFormat, Ruling, Verdict
from becausal.schema.worldmodel import DataCheck, Scope
from becausal.workspace import audit, runs
from tests.support import ADMIN, CONTRIBUTOR, READER, REVIEWER, carry_out, cypher
from tests.worldmodel.examples import MEMOS, TABLE

SCOPE = Scope(domain="pricing", outcomes=["revenue"])
CHURN = {"cause": "churn", "effect": "revenue"}


def imported(ws, table=TABLE):
    return exchange.import_model(
        ws, CONTRIBUTOR, "pricing", "edges.csv", table.encode(), ReadOptions()
    ).version


def built(ws, scope=SCOPE):
    return carry_out(ws, building.start_build(ws, CONTRIBUTOR, scope)).result_or_raise()["version"]


def approved(ws, version):
    return review.decide(ws, REVIEWER, version, Verdict.APPROVE).version


def ruled(ws, name="pricing", **ruling):
    return review.rule(ws, REVIEWER, name, [Ruling(**ruling)]).version


def model(ws, name="pricing", as_of=None):
    return versions.get_model(ws, READER, name, as_of)


def test_only_a_reviewer_rules_or_approves_and_a_reader_builds_nothing(ws):
    version = imported(ws)
    for attempt in (
        lambda: review.decide(ws, CONTRIBUTOR, version, Verdict.APPROVE),
        lambda: review.rule(ws, CONTRIBUTOR, version, [Ruling(action="reject", **CHURN)]),
        lambda: building.start_build(ws, READER, SCOPE),
    ):
        with pytest.raises(Forbidden):
            attempt()


def test_racing_approvals_leave_one_active_version(ws):
    with ThreadPoolExecutor(4) as pool:
        drafts = list(pool.map(lambda _: imported(ws), range(4)))
        list(pool.map(lambda version: approved(ws, version), drafts))
    assert len(set(drafts)) == 4
    assert sorted(each.status for each in versions.list_models(ws, READER)) == ["active", *["retired"] * 3]
    assert audit.verify(ws, ADMIN, None).intact


def test_racing_rulings_are_all_kept(ws):
    version, names = imported(ws), ["price", "churn", "season"]
    with ThreadPoolExecutor(3) as pool:
        list(
            pool.map(
                lambda name: ruled(ws, version, action="set_variable", variable=name, controllable=True),
                names,
            )
        )
    assert [variable.name for variable in model(ws).variables if variable.controllable] == names


def test_a_batch_of_rulings_is_applied_whole_or_not_at_all(ws):
    before = model(ws, imported(ws))
    with pytest.raises(NotFound):
        review.rule(
            ws, REVIEWER, "pricing", [Ruling(action="reject", **CHURN), Ruling(action="accept", **CHURN)]
        )
    assert (model(ws), versions.list_history(ws, READER, "pricing")) == (before, [])


def test_a_draft_edited_since_it_was_read_or_rejected_is_not_approved(ws):
    read = model(ws, imported(ws))
    review.decide(ws, REVIEWER, "pricing", Verdict.REQUEST_CHANGES, "Drop churn.")
    ruled(ws, action="reject", **CHURN)
    assert model(ws).status == "draft"
    with pytest.raises(Conflict, match="after you read it"):
        review.decide(ws, REVIEWER, read.version, Verdict.APPROVE, revision=read.revision)
    review.decide(ws, REVIEWER, read.version, Verdict.REJECT)
    with pytest.raises(Conflict, match="is rejected"):
        approved(ws, read.version)


def test_an_approved_version_is_never_edited_and_tampering_with_it_shows(ws):
    before = model(ws, approved(ws, imported(ws)))
    assert ruled(ws, before.version, action="flip", **CHURN) == "pricing-v2"
    assert model(ws) == before
    assert audit.verify(ws, ADMIN, None).intact
    cypher(ws, "MATCH ()-[arrow:DECREASES {version: 'pricing-v1'}]->() SET arrow.confidence = 1.0")
    assert not audit.verify(ws, ADMIN, None).intact


def test_rollback_and_the_model_as_of_a_date(ws, clock):
    approved(ws, imported(ws))
    clock.advance(days=10)
    approved(ws, ruled(ws, action="flip", **CHURN))
    clock.advance(days=10)
    assert review.decide(ws, REVIEWER, "pricing", Verdict.ROLL_BACK).version == "pricing-v1"
    days = [dt.date(2026, 6, day) for day in (1, 10, 11, 21)]
    assert [model(ws, as_of=day).version[-2:] for day in days] == ["v1", "v1", "v2", "v1"]
    assert [each.version for each in versions.active_models(ws, READER, days[2])] == ["pricing-v2"]
    with pytest.raises(NotFound, match="no approved model"):
        model(ws, as_of=dt.date(2026, 5, 31))
    with pytest.raises(Conflict, match="no earlier"):
        review.decide(ws, REVIEWER, "pricing", Verdict.ROLL_BACK)


def test_a_version_that_was_rolled_back_is_neither_carried_forward_nor_gone_back_to(ws):
    approved(ws, imported(ws))
    approved(ws, ruled(ws, action="flip", **CHURN))
    review.decide(ws, REVIEWER, "pricing", Verdict.ROLL_BACK)
    rebuilt = model(ws, approved(ws, built(ws)))
    assert (rebuilt.edge("churn", "revenue").sign, rebuilt.variable("revenue").measurement) == (
        "-",
        "measured",
    )
    assert review.decide(ws, REVIEWER, "pricing", Verdict.ROLL_BACK).version == "pricing-v1"


def test_rulings_and_findings_carry_into_the_next_build(ws, corpus):
    corpus.add(MEMOS)
    ruled(ws, built(ws), action="reverse", cause="outages", effect="churn")
    check = DataCheck(method="regression", table="weekly.csv", agrees=False, finding="No fall was seen.")

    def checked(draft):
        return draft.with_edges(edge.model_copy(update={"checks": (check,)}) for edge in draft.edges)

    approved(ws, review.revise(ws, CONTRIBUTOR, "pricing", "model.validate", checked).version)
    again = model(ws, built(ws, Scope(domain="pricing")))
    assert (again.edge("outages", "churn"), again.edge("churn", "outages").sources) == (None, 1)
    assert (again.based_on, again.edge("churn", "revenue").checks) == ("pricing-v1", (check,))


def test_a_later_merge_or_erasure_flags_an_approved_model_and_does_not_change_it(ws, corpus):
    corpus.add(MEMOS)
    before = model(ws, approved(ws, built(ws)))
    variables.merge(ws, REVIEWER, "outages", "prices")
    assert model(ws) == before

    forgetting.forget(ws, ADMIN, "2025-02-11 support.md", erase=True)
    after = model(ws)
    assert [(edge.ends, edge.confidence) for edge in after.edges] == [
        (e.ends, e.confidence) for e in before.edges
    ]
    flagged = [flag.variables for flag in flags_of(after) if flag.kind == "withdrawn"]
    assert sorted(flagged) == [("churn", "revenue"), ("outages",), ("outages", "churn")]
    assert b"More outages" not in exchange.export_model(ws, READER, "pricing", ModelFormat.JSON)
    assert audit.verify(ws, ADMIN, None).intact


def test_an_edit_elsewhere_in_a_document_withdraws_nothing(ws, corpus):
    corpus.add(MEMOS)
    built(ws)
    corpus.add({name: f"Draft two.\n\n{text}" for name, text in MEMOS.items()})
    assert all(claim.current for edge in model(ws).edges for claim in edge.claims)


def test_a_build_that_is_resumed_after_storing_its_draft_makes_no_second_one(ws):
    run = carry_out(ws, building.start_build(ws, CONTRIBUTOR, SCOPE))
    cypher(ws, "MATCH (run:Run {id: $id}) SET run.state = 'failed', run.result = null", id=run.id)
    assert carry_out(ws, runs.retry_run(ws, CONTRIBUTOR, run.id)).result == {"version": "pricing-v1"}
    assert len(versions.list_models(ws, READER)) == 1


def test_a_cancelled_build_stores_nothing(ws):
    run = building.start_build(ws, CONTRIBUTOR, SCOPE)
    runs.cancel_run(ws, CONTRIBUTOR, run.id)
    carry_out(ws, run)
    assert versions.list_models(ws, READER) == []


def test_without_the_plugin_only_its_views_are_absent_and_say_why(ws, monkeypatch):
    imported(ws)
    read = Database.read
    monkeypatch.setattr(
        Database, "read", lambda db, q, **given: [] if "has_gds" in q else read(db, q, **given)
    )
    with pytest.raises(Unavailable, match="Graph Data Science plugin"):
        analysis.rank_levers(ws, READER, "pricing")
    assert analysis.trace(ws, READER, "pricing", ("price", "revenue")).path_count == 2
