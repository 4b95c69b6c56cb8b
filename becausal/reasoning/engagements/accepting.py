"""Opens the engagement that an accepted nudge proposes."""

import datetime as dt

from becausal.graph import alerts, engagements, signals
from becausal.graph.ledger import Change
from becausal.reasoning.engagements import framing, keeping
from becausal.schema.claims import Movement
from becausal.schema.engagements import Engagement, Outcome
from becausal.schema.nudges import Nudge
from becausal.schema.signals import Alert
from becausal.workspace import Workspace

_IMPORTANCE, _SATISFACTION = 8, 3
_ASSUMED = f"Its outcome is assumed to have importance {_IMPORTANCE} and satisfaction {_SATISFACTION}."


def engagement_from_nudge(ws: Workspace, tx: Change, nudge: Nudge, on: dt.date | None = None) -> str:
    """What the nudge recommends is offered, and still has to be confirmed."""
    blank = keeping.blank(tx.actor, on or nudge.raised_at.date())
    if nudge.engagement:
        earlier = keeping.find(tx, nudge.engagement)
        made = framing.following(blank, earlier)
        recommended = (each.name for each in earlier.hypotheses if each.id in nudge.recommends)
        made = made.model_copy(update={"offered": next(recommended, None)})
    else:
        made = _from_alerts(tx, blank, nudge)
    fields = {
        "title": nudge.title[:300],
        "request": nudge.situation[: keeping.LONGEST_TEXT],
        "based_on": nudge.id,
    }
    engagements.create(tx, keeping.prepared(tx, made.model_copy(update=fields)))
    return made.id


def _from_alerts(tx: Change, blank: Engagement, nudge: Nudge) -> Engagement:
    raised = {each.metric_id: each for each in alerts.alerts_by_ids(tx, nudge.triggered_by).values()}
    outcomes = [_outcome(tx, alert) for alert in raised.values()]
    unnamed = Outcome(name=nudge.title[:200], importance=_IMPORTANCE, satisfaction=_SATISFACTION)
    return blank.model_copy(update={"outcomes": tuple(outcomes or [unnamed]), "notes": (_ASSUMED,)})


def _outcome(tx: Change, alert: Alert) -> Outcome:
    metric = signals.metrics(tx, [alert.metric_id])[alert.metric_id]
    return Outcome(
        name=metric.name,
        importance=_IMPORTANCE,
        satisfaction=_SATISFACTION,
        metric=metric.name,
        direction=metric.better or (Movement.DOWN if alert.value > alert.limit else Movement.UP),
        benchmark=alert.limit,
    )
