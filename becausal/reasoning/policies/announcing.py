"""Tells people of a policy's alerts, through their inbox and the webhook."""

from collections import defaultdict
from collections.abc import Sequence

from becausal.graph.ledger import Change
from becausal.reasoning.nudges.raising import raise_nudge
from becausal.schema.nudges import Ground, NudgeContent, NudgeDraft, NudgeType, RejectedAlternative, Urgency
from becausal.schema.policy_learning import DeviationKind, PolicyAlert
from becausal.workspace import Workspace

_BETTER_WHEN_LOWER = ("exception_rate", "breach_rate", "bad_outcome_rate", "approval_hours")


def announce(ws: Workspace, tx: Change, raised: Sequence[PolicyAlert]) -> None:
    """One nudge for each measure, or a rule that was broken daily for a month would fill the inbox."""
    by_topic: defaultdict[str, list[PolicyAlert]] = defaultdict(list)
    for alert in sorted(raised, key=lambda alert: alert.since, reverse=True):
        by_topic[f"policy {alert.policy} {alert.measure}"].append(alert)
    for topic, alerts in by_topic.items():
        ids = tuple(alert.id for alert in alerts)
        draft = NudgeDraft(content=_content(alerts), topic=topic, evidence_keys=ids, triggered_by=ids)
        raise_nudge(ws, tx, draft)


def _content(alerts: Sequence[PolicyAlert]) -> NudgeContent:
    """The latest comes first."""
    latest, *earlier = alerts
    is_drift = latest.kind is DeviationKind.DRIFT
    is_welcome = is_drift and not latest.rising and latest.measure in _BETTER_WHEN_LOWER
    others = f" Earlier alerts of this kind: {len(earlier)}." if earlier else ""
    advice = (
        f"Look at what changed around {latest.since:%Y-%m-%d}"
        if is_drift
        else "Review the decisions that the alert names"
    )
    return NudgeContent(
        type=NudgeType.OPPORTUNITY_FLAG if is_welcome else NudgeType.RISK_ALERT,
        urgency=Urgency.MEDIUM if is_welcome else Urgency.HIGH,
        title=f"Policy {latest.policy}: {latest.text.removesuffix('.')}",
        situation=f"{latest.text}{others}",
        recommendation=f"{advice}; see `becausal policy report` and `becausal policy alerts`.",
        evidence_chain=tuple(Ground(kind="observed_data", text=alert.text) for alert in alerts),
        rejected_alternatives=(
            RejectedAlternative(option="Wait for more decisions", reason="It stands out already."),
        ),
        confidence=1.0,
    )
