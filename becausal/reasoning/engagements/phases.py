"""Moves an implementation from planned, through pilot, active and stabilizing, to complete or rolled back."""

import datetime as dt

from becausal.graph import implementations
from becausal.graph.ledger import Change
from becausal.reasoning.decisions.outcomes import record_outcome_in
from becausal.reasoning.engagements import keeping
from becausal.reasoning.signals.watching import stop_watches, watch
from becausal.schema.access import Caller, Role
from becausal.schema.base import new_id
from becausal.schema.decisions import OutcomeDraft, Verdict
from becausal.schema.engagements import Engagement, Implementation, Phase, PhaseChange
from becausal.schema.errors import Conflict
from becausal.schema.signals import Threshold, in_utc, metric_id
from becausal.workspace import Workspace

_NEXT = {
    Phase.PLANNED: (Phase.PILOT, Phase.ACTIVE, Phase.ROLLED_BACK),
    Phase.PILOT: (Phase.ACTIVE, Phase.ROLLED_BACK),
    Phase.ACTIVE: (Phase.STABILIZING, Phase.COMPLETE, Phase.ROLLED_BACK),
    Phase.STABILIZING: (Phase.COMPLETE, Phase.ROLLED_BACK),
    Phase.COMPLETE: (Phase.ROLLED_BACK,),
    Phase.ROLLED_BACK: (),
}


def advance(
    ws: Workspace,
    caller: Caller,
    engagement_id: str,
    phase: Phase,
    on: dt.date | None = None,
    note: str | None = None,
) -> Engagement:
    caller.require(Role.CONTRIBUTOR)
    note = None if note is None else keeping.checked_text(note, "A note")

    def work(tx: Change) -> None:
        engagement = keeping.locked(tx, engagement_id)
        done = keeping.implementation_of(engagement)
        _check(done, phase, note)
        last = done.changes[-1].changed_on if done.changes else done.chosen_on
        day = keeping.day_of(tx.at, on, last, f"it became {done.phase}")
        change = PhaseChange(
            id=new_id("phasechange"), phase=phase, changed_on=day, changed_by=tx.actor, note=note
        )
        implementations.add_phase_change(tx, done, change)
        implementations.set_due(tx, done.id, due_after(done, change))
        _follow(tx, engagement, done, change)

    ws.change(caller, "engagement.advance", work)
    return keeping.find(ws.db, engagement_id)


def due_after(done: Implementation, change: PhaseChange) -> dt.date | None:
    """The full wait runs from going live. An earlier phase that starts late only pushes the date back."""
    waited = change.changed_on + dt.timedelta(days=done.reassess_after)
    if change.phase.is_final:
        return None
    return waited if change.phase is Phase.STABILIZING else max(waited, done.reassess_on or waited)


def _check(done: Implementation, phase: Phase, note: str | None) -> None:
    if phase not in _NEXT[done.phase]:
        remedy = (
            f"it can become {' or '.join(_NEXT[done.phase])}"
            if _NEXT[done.phase]
            else "start a new engagement"
        )
        raise Conflict(f"The implementation is {done.phase}, and cannot become {phase}; {remedy}.")
    if phase is Phase.ROLLED_BACK and not note:
        raise Conflict("Say why it is rolled back, in a note.")


def _follow(tx: Change, engagement: Engagement, done: Implementation, change: PhaseChange) -> None:
    at = in_utc(change.changed_on)
    if change.phase.is_final:
        stop_watches(tx, done.id, at)
    elif done.began_on is None:
        for prediction in done.predictions:
            if prediction.metric and prediction.threshold is not None:
                side = "below" if engagement.outcome(prediction.outcome).sense > 0 else "above"
                watch(
                    tx,
                    metric_id(prediction.metric),
                    Threshold.model_validate({side: prediction.threshold}),
                    at,
                    done.id,
                )
    if change.phase is Phase.ROLLED_BACK:
        outcome = OutcomeDraft(
            verdict=Verdict.BAD if done.began_on else Verdict.MIXED,
            note=f"{'Rolled back' if done.began_on else 'Called off before it began'}: {change.note}",
            observed_at=keeping.end_of(change.changed_on, tx.at),
            based_on=(change.id,),
        )
        record_outcome_in(tx, done.decision, outcome)
