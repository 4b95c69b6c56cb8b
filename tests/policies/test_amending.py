import json
from datetime import timedelta

import pytest

from becausal.reasoning.nudges import service as nudges
from becausal.reasoning.nudges.delivery import deliver_and_send
from becausal.reasoning.policies import monitoring, proposals, service
from becausal.reasoning.policies.duties import examine_due_policies
from becausal.schema.errors import Conflict, Forbidden
from becausal.schema.nudges import Response
from becausal.workspace import audit
from tests.policies.histories import POLICY, changed, history, planted, store
from tests.signals.test_nudges import hook  # noqa: F401
from tests.support import CONTRIBUTOR, READER, REVIEWER, carry_out

CASE = {"industry": "healthcare", "discount": 0.14}


@pytest.fixture
def cases(ws):
    """Recorded before the policy was added, as an imported history is."""
    cases = [past for past in planted(0) if past.is_exception or past.case["order"] % 4 == 0]
    cases = [past for past in cases if past.is_exception == (past.case["industry"] == "healthcare")]
    store(ws, cases)
    service.add_policy(ws, REVIEWER, POLICY)
    return cases


def search(ws):
    return proposals.propose_amendments(ws, CONTRIBUTOR, "discounts")


def test_an_adopted_proposal_is_the_next_version_and_the_old_one_stands(ws, cases):
    [proposal] = search(ws).proposals
    assert search(ws).proposals == [proposal]
    with pytest.raises(Forbidden):
        proposals.adopt_proposal(ws, CONTRIBUTOR, proposal.id)
    assert proposals.adopt_proposal(ws, REVIEWER, proposal.id).state == "adopted"
    verdicts = [service.check_policy(ws, READER, "Discounts", CASE, version).verdict for version in (1, None)]
    assert verdicts == ["needs_approval", "allowed"]
    assert search(ws).proposals == []
    with pytest.raises(Conflict, match="already adopted"):
        proposals.adopt_proposal(ws, REVIEWER, proposal.id)
    assert service.add_policy(ws, REVIEWER, service.get_policy(ws, READER, "discounts").text).version == 2
    assert audit.verify(ws, READER).intact


def test_a_declined_proposal_returns_only_when_its_cases_double(ws, cases):
    exceptions = [past for past in cases if past.is_exception]
    proposals.decline_proposal(ws, REVIEWER, search(ws).proposals[0].id, "Margins are thin.")
    store(ws, exceptions[:3], "more-")
    assert search(ws).proposals == []
    assert "ravi declined that" in search(ws).notices[0]
    store(ws, exceptions[3:], "more-")
    [again] = search(ws).proposals
    service.add_policy(ws, REVIEWER, POLICY.replace("0.9", "0.8"))
    with pytest.raises(Conflict, match="have changed"):
        proposals.adopt_proposal(ws, REVIEWER, again.id)


def test_what_is_refused_as_often_as_granted_is_not_proposed(ws, cases):
    store(ws, [changed(past, went_ahead=False) for past in cases if past.is_exception], "refused-")
    found = search(ws)
    assert found.proposals == []
    assert "15 like them were turned down" in found.notices[0]


def test_the_worker_raises_one_alert_for_a_drift_and_ends_it_when_it_reverses(ws, clock):
    def examine():
        return [carry_out(ws, run).result_or_raise() for run in examine_due_policies(ws)]

    def drifts(**options):
        alerts = monitoring.list_policy_alerts(ws, READER, **options)
        return [alert for alert in alerts if alert.measure == "exception_rate"]

    def told():
        inbox = nudges.visit_inbox(ws, READER)
        return [
            (each.type, each.urgency, each.triggered_by) for each in inbox if "exception rate" in each.title
        ]

    service.add_policy(ws, REVIEWER, POLICY)
    cases = history(0, 130, lambda _, day: 0.9 if 110 < day < 180 else 0, days=290)
    store(ws, [past for past in cases if past.decided_at < clock.at])
    assert len(examine()) == 1
    [rise] = drifts()
    assert told() == [("risk_alert", "high", (rise.id,))]
    assert examine() == []
    clock.advance(days=2)
    assert examine()[0]["alerts"] == []
    assert monitoring.acknowledge_policy_alert(ws, REVIEWER, rise.id).acknowledged_by == "ravi"
    assert drifts() == told() == []

    clock.advance(days=110)
    store(ws, cases)
    examine()
    assert [(alert.rising, bool(alert.ended_at)) for alert in drifts(open_only=False)] == [
        (False, False),
        (True, True),
    ]
    assert told() == [("opportunity_flag", "medium", (drifts()[0].id,))]


def test_anomalies_of_one_kind_are_one_nudge_that_reaches_the_webhook(hook, clock):  # noqa: F811
    ws = hook.ws
    clock.advance(days=-10)
    service.add_policy(ws, REVIEWER, POLICY)
    clock.advance(days=10)
    days = [clock.at - timedelta(days=back) for back in (3, 2, 1)]
    store(
        ws,
        [changed(past, decided_at=day, discount=0.95) for past, day in zip(history(0, 3), days, strict=True)],
    )
    first, *others = monitoring.raise_alerts(ws, REVIEWER, "discounts")
    assert monitoring.raise_alerts(ws, REVIEWER, "discounts") == []
    deliver_and_send(ws)
    [(_, body)] = hook.calls
    assert "Policy discounts: floor allows no exception" in json.loads(body)["text"]

    monitoring.acknowledge_policy_alert(ws, REVIEWER, first.id)
    [nudge] = nudges.visit_inbox(ws, READER)
    assert set(nudge.triggered_by) == {first.id, *(alert.id for alert in others)} and len(others) == 2
    assert nudges.respond_to_nudge(ws, REVIEWER, nudge.id, Response.ACCEPT).opened
    assert audit.verify(ws, READER).intact


def test_the_commands_take_a_policy_from_its_file_to_an_amendment(becausal, cases, tmp_path):
    file = tmp_path / "policy.yaml"
    file.write_text(POLICY.replace("{discount: number}", "{discount: number, code: text}"), encoding="utf-16")
    assert becausal.json("policy", "add", file, "--reason", "Codes")[0]["version"] == 2
    assert (
        "Needs the approval of a reviewer"
        in becausal("policy", "check", "discounts", "discount=0.14", "code=7").out
    )
    assert becausal("policy", "check", "discounts", "discount=14%").code == 2
    assert becausal("policy", "check", "nothing", "discount=1").code == 2

    assert 'industry == "healthcare" && discount <= 0.15' in becausal("policy", "propose", "discounts").out
    [proposal] = becausal.json("policy", "proposals")
    assert proposal["backtest"]["exceptions_ended"]["decisions"] == len(proposal["changed"]) == 15
    assert becausal("policy", "adopt", proposal["id"]).out == "Version 3 of discounts is in force.\n"
    assert "unless:" in becausal("policy", "show", "discounts").out
    assert [version["current"] for version in becausal.json("policy", "list", "discounts")] == [
        False,
        False,
        True,
    ]

    [asked] = becausal.json(
        "approval", "request", "Half off", "discount=0.5", "dealSize=3", "--reason", "Big"
    )
    assert asked["case"] == {"discount": 0.5, "dealSize": 3}
    assert "someone else must answer" in becausal("approval", "grant", asked["id"]).err
    assert "Half off" in becausal("approval", "list").out
    assert "withdrawn" in becausal("approval", "withdraw", asked["id"]).out

    [report] = becausal.json("policy", "report", "discounts")
    assert (report["total"]["decisions"], report["total"]["exceptions"]) == (len(cases), 15)
    assert "Outcome quality" in becausal("policy", "report", "discounts", "--by", "week").out
    assert becausal("policy", "alerts").code == 0
