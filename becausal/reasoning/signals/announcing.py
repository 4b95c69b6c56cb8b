"""Tells people of an alert. An implementation's alerts are left to its reassessment, which says more."""

import datetime as dt

from becausal.graph import nudges, signals
from becausal.graph.ledger import Change
from becausal.reasoning.nudges.raising import raise_nudge
from becausal.reasoning.signals.watching import News
from becausal.schema.nudges import Ground, NudgeContent, NudgeDraft, NudgeType, RejectedAlternative, Urgency
from becausal.schema.signals import Alert
from becausal.schema.wording import amount
from becausal.workspace import Workspace

_STILL_NEWS = dt.timedelta(days=7)
_FEWEST_FOR_PRAISE = 5


def announce(ws: Workspace, tx: Change, news: News) -> None:
    """An episode that ended long ago is history, and a withdrawn one takes its nudge with it."""
    if news.withdrawn:
        nudges.withdraw(tx, [alert.id for alert in news.withdrawn if alert.owner is None])
    for alert in news.fired:
        if alert.owner is None and (alert.ended_at is None or tx.at - alert.ended_at < _STILL_NEWS):
            draft = NudgeDraft(
                content=_content(tx, alert),
                topic=alert.watch_id,
                evidence_keys=(alert.id,),
                triggered_by=(alert.id,),
            )
            raise_nudge(ws, tx, draft)


def _content(tx: Change, alert: Alert) -> NudgeContent:
    unit = signals.metrics(tx, [alert.metric_id])[alert.metric_id].unit
    course = f"ended on {alert.ended_at:%Y-%m-%d}" if alert.ended_at else "has not ended"
    values = "1 value was" if alert.breaches == 1 else f"{alert.breaches:,} values were"
    return NudgeContent(
        type=NudgeType.RISK_ALERT,
        urgency=Urgency.MEDIUM if alert.ended_at else Urgency.HIGH,
        title=alert.summary,
        went_well=_went_well(tx, alert),
        situation=f"{alert.summary}. Its worst was {amount(alert.worst, unit)}; the episode {course}.",
        recommendation=f"Check the values, then look at what changed around {alert.began_at:%Y-%m-%d}.",
        evidence_chain=(Ground(kind="observed_data", text=f"{values} past {amount(alert.limit, unit)}."),),
        rejected_alternatives=(
            RejectedAlternative(option="Wait for more values", reason="The watch's own rule has been met."),
        ),
        confidence=1.0,
    )


def _went_well(tx: Change, alert: Alert) -> tuple[str, ...]:
    side = alert.value - alert.limit
    earlier = signals.series(tx, alert.metric_id, end=alert.began_at, last=30)
    if len(earlier) < _FEWEST_FOR_PRAISE or any((value - alert.limit) * side > 0 for _, value in earlier):
        return ()
    return (f"The {len(earlier)} values before this were all within the limit.",)
