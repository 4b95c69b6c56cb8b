"""Reports on how a policy is being applied, and raises alerts on drift and anomalies."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from becausal.graph import approvals, nudges, policies, policies_learning
from becausal.graph.database import Reads
from becausal.graph.ledger import Change
from becausal.reasoning.policies.announcing import announce
from becausal.reasoning.policies.anomalies import find_anomalies
from becausal.reasoning.policies.conduct import judge
from becausal.reasoning.policies.drift import find_drift
from becausal.reasoning.policies.periods import MOST_PERIODS, periods, summary
from becausal.reasoning.policies.service import MOST_CASES, get_policy, policy_history
from becausal.schema.access import Caller, Role
from becausal.schema.approvals import ApprovalState
from becausal.schema.base import stable_id
from becausal.schema.errors import NotFound
from becausal.schema.policy_learning import Deviation, DeviationKind, PeriodLength, PolicyAlert, PolicyReport
from becausal.workspace import Workspace

_STILL_NEWS = {DeviationKind.DRIFT: timedelta(days=180), DeviationKind.ANOMALY: timedelta(days=31)}
"""What is older, as in an imported history, is only reported."""


def policy_report(
    ws: Workspace, caller: Caller, name: str, length: PeriodLength = PeriodLength.WEEK
) -> PolicyReport:
    history, now = policy_history(ws, caller, name), ws.clock.now()
    policy = history[-1]
    judged = judge(history, policies.cases(ws.db, policy.name, now, MOST_CASES))
    asked = approvals.latest(ws.db, now, None, policy.name, MOST_CASES)
    listed = periods(judged, asked, length)
    deviations = [*find_drift(judged, asked, policy.definition.fields), *find_anomalies(judged)]
    notices = {
        f"Only the latest {MOST_CASES:,} decisions are counted.": len(judged) == MOST_CASES,
        f"Only the latest {MOST_PERIODS} periods are listed.": len(listed) == MOST_PERIODS,
    }
    days = [*(each.day for each in judged[:1]), *(each.requested_at.date() for each in asked[-1:])]
    return PolicyReport(
        policy=policy.name,
        length=length,
        total=summary(min(days, default=now.date()), judged, asked),
        periods=listed,
        deviations=sorted(deviations, key=lambda deviation: deviation.since),
        pending_approvals=sum(approval.state is ApprovalState.PENDING for approval in asked),
        notices=[notice for notice, applies in notices.items() if applies],
    )


def raise_alerts(ws: Workspace, caller: Caller, name: str) -> list[PolicyAlert]:
    """The new ones. A drift that goes on is one alert, however the estimate of its first day moves."""
    caller.require(Role.REVIEWER)
    report = policy_report(ws, caller, name, PeriodLength.MONTH)
    drifts = {each.measure: each for each in report.deviations if each.kind is DeviationKind.DRIFT}
    anomalies = [each for each in report.deviations if each.kind is DeviationKind.ANOMALY]

    def store(tx: Change) -> list[PolicyAlert]:
        policies.lock(tx, report.policy)
        earlier = policies_learning.alerts(tx, report.policy)
        live = [old for old in earlier if old.kind is DeviationKind.DRIFT and not old.ended_at]
        going_on = {old.measure for old in live if _continues(old, drifts.get(old.measure))}
        ended = [old for old in live if old.measure not in going_on]
        unmet = [*(drift for drift in drifts.values() if drift.measure not in going_on), *anomalies]
        wanted = {
            alert.id: alert
            for alert in (_alert(report.policy, each, tx.at) for each in unmet)
            if alert.since > tx.at - _STILL_NEWS[alert.kind]
        }
        raised = _write(tx, wanted, {old.id: old for old in earlier}, ended)
        announce(ws, tx, raised)
        return raised

    return ws.change(caller, "policy.alert", store)


def list_policy_alerts(
    ws: Workspace, caller: Caller, policy: str | None = None, open_only: bool = True
) -> list[PolicyAlert]:
    """Newest first. One is open until it is acknowledged, or its drift ends."""
    caller.require(Role.READER)
    name = get_policy(ws, caller, policy).name if policy else None
    return policies_learning.alerts(ws.db, name, open_only=open_only)


def get_policy_alerts(ws: Workspace, caller: Caller, ids: Sequence[str]) -> dict[str, PolicyAlert]:
    caller.require(Role.READER)
    return {alert.id: alert for alert in policies_learning.alerts(ws.db, ids=list(ids))}


def acknowledge_policy_alert(ws: Workspace, caller: Caller, alert_id: str) -> PolicyAlert:
    caller.require(Role.REVIEWER)

    def acknowledge(tx: Change) -> PolicyAlert:
        policies.lock(tx, _find(tx, alert_id).policy)
        if _find(tx, alert_id).acknowledged_at:
            tx.nothing_changed()
        else:
            policies_learning.acknowledge(tx, alert_id)
            tx.about(alert_id)
            nudges.withdraw(tx, [alert_id])
        return _find(tx, alert_id)

    return ws.change(caller, "policy.acknowledge", acknowledge)


def _continues(alert: PolicyAlert, drift: Deviation | None) -> bool:
    """A change that began after the alert was raised is a further one."""
    return drift is not None and drift.rising == alert.rising and drift.since <= alert.raised_at


def _alert(policy: str, deviation: Deviation, now: datetime) -> PolicyAlert:
    key = (policy, deviation.kind, deviation.measure, deviation.rising, f"{deviation.since:%Y-%m-%d}")
    return PolicyAlert(
        **deviation.model_dump(exclude={"p_value"}),
        id=stable_id("policyalert", *key),
        policy=policy,
        raised_at=now,
    )


def _write(
    tx: Change, wanted: dict[str, PolicyAlert], earlier: dict[str, PolicyAlert], ended: list[PolicyAlert]
) -> list[PolicyAlert]:
    raised = [alert for alert in wanted.values() if alert.id not in earlier]
    returned = [old for old in earlier.values() if old.id in wanted and old.ended_at]
    for alert in ended:
        policies_learning.set_ended(tx, alert.id, tx.at)
    for alert in returned:
        policies_learning.set_ended(tx, alert.id, None)
    for alert in raised:
        policies_learning.add_alert(tx, alert)
    tx.about(*(alert.id for alert in (*raised, *returned, *ended)))
    if not (raised or returned or ended):
        tx.nothing_changed()
    return raised


def _find(db: Reads, alert_id: str) -> PolicyAlert:
    for alert in policies_learning.alerts(db, ids=[alert_id]):
        return alert
    raise NotFound(f"No policy alert has the id {alert_id[:100]}; see `becausal policy alerts`.")
