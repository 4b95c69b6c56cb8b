from datetime import timedelta

import pytest

from becausal.reasoning.policies.anomalies import find_anomalies
from becausal.reasoning.policies.conduct import judge
from becausal.reasoning.policies.drift import find_drift
from becausal.reasoning.policies.periods import periods
from becausal.schema.approvals import Approval
from becausal.schema.policy_learning import PeriodLength
from tests.policies.histories import POLICY, START, changed, history, policy


def deviations(cases, approvals=()):
    judged = judge([policy()], sorted(cases, key=lambda past: past.decided_at))
    found = [*find_drift(judged, approvals, policy().definition.fields), *find_anomalies(judged)]
    return {deviation.measure: deviation for deviation in found}


def approval(day, hours):
    at = START + timedelta(days=day)
    asked = {"subject": "s", "reason": "r", "case": {}, "role": "reviewer", "requested_by": "cora"}
    return Approval(id="a", state="granted", requested_at=at, settled_at=at + timedelta(hours=hours), **asked)


def on_one_day(count, **changes):
    at = START + timedelta(days=150, hours=9)
    return [changed(past, id=f"odd-{past.id}", decided_at=at, **changes) for past in history(9, count, 0)]


@pytest.mark.parametrize("rate", [0.03, 0.25])
def test_a_steady_history_raises_nothing(rate):
    assert [seed for seed in range(15) if deviations(history(seed, 400, rate))] == []


def test_a_rise_in_exceptions_is_dated():
    drift = deviations(history(0, 600, lambda _, day: 0.4 if day > 120 else 0.05))["exception_rate"]
    assert (drift.kind, drift.rising) == ("drift", True)
    assert abs((drift.since - START).days - 120) <= 10


def test_discounts_that_creep_up_within_the_rule_are_drift():
    late = START + timedelta(days=100)
    cases = [changed(past, discount=0.1) if past.decided_at > late else past for past in history(0, 300, 0)]
    assert list(deviations(cases)) == ["field:discount"]


def test_slower_approvals_and_worse_outcomes_are_drift():
    late = START + timedelta(days=130)
    cases = [changed(past, verdict="bad") if past.decided_at > late else past for past in history(0, 200)]
    waits = [approval(day, 1 + day % 5 + 48 * (day >= 30)) for day in range(60)]
    found = deviations(cases, waits)
    assert set(found) == {"bad_outcome_rate", "approval_hours"}
    assert "from 3 to 51" in found["approval_hours"].text


@pytest.mark.parametrize(
    ("extra", "measure"),
    [
        (on_one_day(10, discount=0.15, is_exception=True), "exception_burst"),
        (on_one_day(40), "volume"),
        (on_one_day(1, discount=0.8, is_exception=True), "extreme:discount"),
        (on_one_day(1, discount=0.95), "forbidden:floor"),
        (on_one_day(12, discount=0.15, is_exception=True, actor="eve"), "actor:eve"),
    ],
)
def test_what_stands_out_is_an_anomaly_with_its_decisions(extra, measure):
    anomaly = deviations([*history(0, 400, 0.08), *extra])[measure]
    assert anomaly.kind == "anomaly"
    assert extra[-1].id in anomaly.decisions


def test_a_decision_is_judged_by_the_version_then_in_force():
    looser = policy(POLICY.replace("0.10", "0.20"), 2, START + timedelta(days=45))
    made = [
        changed(history(0, 1, 0)[0], decided_at=START + timedelta(days=day), discount=0.15) for day in (1, 70)
    ]
    made[0] = changed(made[0], verdict="mixed")
    months = periods(judge([policy(), looser], made), [approval(2, 3), approval(3, 5)], PeriodLength.MONTH)
    assert [(month.start.month, month.decisions, month.breaches) for month in months] == [
        (12, 1, 1),
        (1, 0, 0),
        (2, 1, 0),
    ]
    assert (months[0].median_approval_hours, months[0].quality, months[1].exception_rate) == (4, 0.5, None)
