"""Puts a nudge in the queue, unless it would only repeat itself."""

import datetime as dt

from becausal.graph import nudges
from becausal.graph.ledger import Change
from becausal.reasoning.decisions.recording import record_in
from becausal.reasoning.nudges.priority import delivery_window, priority_of, timing_of
from becausal.schema.access import SYSTEM
from becausal.schema.base import stable_id
from becausal.schema.decisions import Alternative, DecisionDraft
from becausal.schema.nudges import NudgeDraft
from becausal.schema.signals import in_utc
from becausal.workspace import Workspace

_LONGEST_TITLE = 300


def raise_nudge(
    ws: Workspace, tx: Change, draft: NudgeDraft, at: dt.date | dt.datetime | None = None
) -> str | None:
    """Its id; or None if its topic has been raised before on the same evidence, whatever the response was."""
    earlier = nudges.on_topic(tx, draft.topic)
    if earlier and set(draft.evidence_keys) <= {key for each in earlier for key in each.keys}:
        return None
    raised_at = in_utc(at or tx.at)
    due_at, latest_at = delivery_window(draft, raised_at, ws.settings.nudges.schedule)
    # Two workers that raise the same topic at once ask for the same id, and one of them gets it.
    nudge_id = stable_id("nudge", draft.topic, len(earlier))
    course = {
        "id": nudge_id,
        "priority": priority_of(draft.content),
        "timing": timing_of(draft).value,
        "raised_at": raised_at,
        "due_at": due_at,
        "latest_at": latest_at,
    }
    if not nudges.add(tx, draft, course, [each.id for each in earlier if not each.state.is_final]):
        return None
    record_in(ws, tx, _trace(draft, nudge_id, raised_at), automatic=True)
    tx.about(nudge_id)
    return nudge_id


def _trace(draft: NudgeDraft, nudge_id: str, at: dt.datetime) -> DecisionDraft:
    content = draft.content
    return DecisionDraft(
        id=f"raised-{nudge_id}",
        type="nudge",
        title=f"Nudge: {content.title}"[:_LONGEST_TITLE],
        actor=SYSTEM.name,
        actor_type="system",
        decided_at=at,
        rationale=f"{content.situation} {content.recommendation}",
        reasoning=tuple(ground.text for ground in content.evidence_chain),
        alternatives=tuple(
            Alternative(option=a.option, why_not=a.reason) for a in content.rejected_alternatives
        ),
        outcome={
            "type": content.type.value,
            "urgency": content.urgency.value,
            "confidence": content.confidence,
            "timing": timing_of(draft).value,
        },
        based_on=(nudge_id, *draft.triggered_by, *draft.recommends, *draft.informed_by),
    )
