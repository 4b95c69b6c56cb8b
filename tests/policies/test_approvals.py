from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from becausal.reasoning.decisions.recording import record_decision
from becausal.reasoning.policies import approvals, service
from becausal.schema.approvals import ApprovalRequest, ApprovalState
from becausal.schema.errors import Conflict, Forbidden, InvalidInput
from becausal.workspace import audit
from tests.policies.histories import POLICY
from tests.support import ADMIN, CONTRIBUTOR, READER, REVIEWER, cypher


@pytest.fixture
def ask(ws):
    service.add_policy(ws, REVIEWER, POLICY)
    usual = {"subject": "15% off", "reason": "Outages", "case": {"discount": 0.15}, "policy": "discounts"}
    return lambda caller=CONTRIBUTOR, **given: approvals.request_approval(
        ws, caller, ApprovalRequest(**usual | given)
    )


def test_only_someone_else_with_the_role_can_grant(ws, ask):
    asked = ask(ADMIN, role="admin")
    assert (asked.state, asked.broken_rules, asked.policy_version) == ("pending", ["ceiling"], 1)
    for caller in (ADMIN, REVIEWER, CONTRIBUTOR):
        with pytest.raises(Forbidden):
            approvals.grant_approval(ws, caller, asked.id)
    granted = approvals.grant_approval(ws, ADMIN.model_copy(update={"name": "abe"}), asked.id, "Fine")
    assert (granted.state, granted.settled_by, granted.note) == ("granted", "abe", "Fine")
    assert audit.verify(ws, READER).intact
    cypher(ws, "MATCH (approval:Approval) SET approval.facts = '{}'")
    assert not audit.verify(ws, READER).intact


def test_a_request_has_one_answer_however_many_race(ws, ask):
    with ThreadPoolExecutor(3) as pool:
        [approval_id] = set(pool.map(lambda _: ask(id="deal-7").id, range(3)))
        answers = [
            pool.submit(approvals.grant_approval, ws, REVIEWER, approval_id),
            pool.submit(approvals.refuse_approval, ws, ADMIN, approval_id),
            pool.submit(approvals.withdraw_approval, ws, CONTRIBUTOR, approval_id),
        ]
    assert sum(isinstance(answer.exception(), Conflict) for answer in answers) == 2
    assert len(cypher(ws, "MATCH (ruling:ApprovalRuling) RETURN ruling.id")) == 1
    with pytest.raises(Conflict, match="use a new id"):
        ask(id="deal-7", case={"discount": 0.3})


def test_an_expired_request_cannot_be_granted(ws, ask, clock):
    asked = ask(expires_at=clock.at + timedelta(hours=1))
    clock.advance(hours=2)
    assert approvals.list_approvals(ws, READER, ApprovalState.PENDING) == []
    with pytest.raises(Conflict, match="has expired"):
        approvals.grant_approval(ws, REVIEWER, asked.id)


def test_what_the_policy_forbids_cannot_be_asked_for_or_granted(ws, ask):
    with pytest.raises(Conflict, match="allows no exception"):
        ask(case={"discount": 0.95})
    with pytest.raises(InvalidInput, match="ask with discount"):
        ask(case={})
    asked = ask()
    service.add_policy(ws, REVIEWER, POLICY.replace("0.9", "0.12"))
    with pytest.raises(Conflict, match="Version 2"):
        approvals.grant_approval(ws, REVIEWER, asked.id)


def test_an_approval_authorises_one_decision_on_the_facts_that_were_shown(ws, ask):
    asked = ask()
    draft = {"rationale": "Outages", "approvals": [asked.id], "outcome": {"discount": 0.15}}
    draft |= {"policy": {"name": "Discounts"}, "type": "exception"}
    with pytest.raises(Conflict, match="is pending"):
        record_decision(ws, CONTRIBUTOR, draft)
    approvals.grant_approval(ws, REVIEWER, asked.id)
    for outcome in ({"discount": 0.3}, "30% off"):
        with pytest.raises(Conflict, match=r"granted for discount = 0\.15"):
            record_decision(ws, CONTRIBUTOR, draft | {"outcome": outcome})
    decision = record_decision(ws, CONTRIBUTOR, draft)
    assert (decision.policy.version, decision.approvers[0].name) == ("1", "ravi")
    with pytest.raises(Conflict, match="already authorised"):
        record_decision(ws, CONTRIBUTOR, draft)
