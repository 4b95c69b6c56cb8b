"""A person's changes to importance and satisfaction. Each is bounded, and gives its reason."""

import datetime as dt
from collections.abc import Sequence

from becausal.graph import implementations, signals
from becausal.graph.ledger import Change
from becausal.reasoning.engagements import keeping
from becausal.schema.access import Caller, Role
from becausal.schema.base import new_id
from becausal.schema.engagement_drafts import MOST_PARTS
from becausal.schema.engagement_scores import Adjustment
from becausal.schema.engagements import Engagement, Outcome, OutcomeChange
from becausal.schema.errors import InvalidInput
from becausal.schema.signals import metric_id
from becausal.workspace import Workspace

MOST_POINTS = 2
WITHIN_DAYS = 28


def adjust(
    ws: Workspace,
    caller: Caller,
    engagement_id: str,
    adjustments: Sequence[Adjustment],
    on: dt.date | None = None,
) -> Engagement:
    caller.require(Role.CONTRIBUTOR)
    if not adjustments:
        raise InvalidInput("Give an outcome, its new importance or satisfaction, and a reason.")

    def work(tx: Change) -> None:
        engagement = keeping.locked(tx, engagement_id)
        day = keeping.day_of(
            tx.at, on, keeping.implementation_of(engagement).chosen_on, "the choice was made"
        )
        if adjust_in(tx, engagement, adjustments, day) is engagement:
            tx.nothing_changed()

    ws.change(caller, "engagement.adjust", work)
    return keeping.find(ws.db, engagement_id)


def adjust_in(
    tx: Change, engagement: Engagement, adjustments: Sequence[Adjustment], day: dt.date
) -> Engagement:
    """Returns the very engagement that it was given if they change nothing."""
    outcomes = [engagement.outcome(each.outcome) for each in adjustments[: MOST_PARTS + 1]]
    if len({each.name for each in outcomes}) < len(adjustments):
        raise InvalidInput("An outcome is adjusted twice; give each one adjustment.")
    changes = []
    for outcome, each in zip(outcomes, adjustments, strict=True):
        if each.importance is None and each.satisfaction is None:
            raise InvalidInput(f"Give {outcome.name} a new importance or satisfaction.")
        if each.satisfaction not in (None, outcome.satisfaction) and _is_measured(tx, outcome):
            raise InvalidInput(
                f"The satisfaction of {outcome.name} follows its metric; correct the signals instead."
            )
        change = changed(outcome, each, tx.actor, day)
        if (change.importance, change.satisfaction) != (outcome.importance, outcome.satisfaction):
            check_bounds(change, engagement.outcome_changes)
            changes.append(change)
    if not changes:
        return engagement
    implementations.add_outcome_changes(tx, engagement, changes)
    return keeping.find(tx, engagement.id)


def changed(
    outcome: Outcome, to: Adjustment, by: str, day: dt.date, *, measured: bool = False
) -> OutcomeChange:
    return OutcomeChange(
        id=new_id("outcomechange"),
        outcome=outcome.name,
        importance_before=outcome.importance,
        importance=to.importance or outcome.importance,
        satisfaction_before=outcome.satisfaction,
        satisfaction=to.satisfaction or outcome.satisfaction,
        reason=to.reason,
        measured=measured,
        changed_by=by,
        changed_on=day,
    )


def check_bounds(change: OutcomeChange, earlier: Sequence[OutcomeChange]) -> None:
    """Changes close together add up, so the bound cannot be passed in small steps."""
    recent = [
        each
        for each in earlier
        if each.outcome == change.outcome
        and not each.measured
        and abs((change.changed_on - each.changed_on).days) < WITHIN_DAYS
    ]
    for name in ("importance", "satisfaction"):
        moved = sum(getattr(each, name) - getattr(each, f"{name}_before") for each in (*recent, change))
        if abs(moved) > MOST_POINTS and getattr(change, name) != getattr(change, f"{name}_before"):
            raise InvalidInput(
                f"That moves the {name} of {change.outcome} by {abs(moved)} within {WITHIN_DAYS} days; "
                f"keep it to {MOST_POINTS}."
            )


def _is_measured(tx: Change, outcome: Outcome) -> bool:
    return bool(outcome.metric and signals.series(tx, metric_id(outcome.metric), last=1))
