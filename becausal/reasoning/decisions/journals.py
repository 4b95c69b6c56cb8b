"""A decision's history, in the order in which it happened."""

import datetime as dt
from collections.abc import Iterator
from typing import Any, NamedTuple

from becausal.schema.decisions import Decision, EntryKind, JournalEntry

_SINCE = {"supersedes", "superseded_by", "possibly_superseded_by", "cites", "incidents"}
_OWN_ENTRIES = {"inputs", "precedents", "approvers", "amendments", "outcomes"}


class _Event(NamedTuple):
    kind: EntryKind
    at: dt.datetime
    actor: str
    summary: str
    data: dict[str, Any]


def entries_of(recorded: Decision) -> list[JournalEntry]:
    """`recorded` has its amendments listed, not applied."""
    made = recorded.model_dump(mode="json", exclude=_SINCE | _OWN_ENTRIES)
    events = (
        *sorted(_before(recorded), key=lambda event: event.at),
        _Event(EntryKind.DECISION_MADE, recorded.decided_at, recorded.actor, recorded.title, made),
        *sorted(_after(recorded), key=lambda event: event.data["number"]),
    )
    return [JournalEntry(sequence=number, **event._asdict()) for number, event in enumerate(events, 1)]


def _before(decision: Decision) -> Iterator[_Event]:
    """An undated step stays after the step that its author gave before it."""
    dated = [each.retrieved_at for each in decision.inputs if each.retrieved_at]
    approved = [each.approved_at for each in decision.approvers if each.approved_at]
    at = min([*dated, *approved, decision.decided_at])
    for given in decision.inputs:
        at = given.retrieved_at or at
        summary = ": ".join(filter(None, (given.system, given.relevance or given.query)))
        yield _Event(EntryKind.CONTEXT_GATHERED, at, decision.actor, summary, given.model_dump(mode="json"))
    at = max([at, *dated])
    for followed in decision.precedents:
        data = followed.model_dump(mode="json")
        yield _Event(EntryKind.PRECEDENT_REFERENCED, at, decision.actor, followed.title, data)
    for approver in decision.approvers:
        at = approver.approved_at or at
        data = approver.model_dump(mode="json")
        yield _Event(EntryKind.APPROVAL_GIVEN, at, approver.name, approver.note or "approved", data)


def _after(decision: Decision) -> Iterator[_Event]:
    for each in decision.amendments:
        data = each.model_dump(mode="json", exclude_none=True)
        yield _Event(EntryKind.DECISION_AMENDED, each.amended_at, each.amended_by, each.reason, data)
    for outcome in decision.outcomes:
        summary = ": ".join(filter(None, (outcome.verdict, outcome.note)))
        data = outcome.model_dump(mode="json")
        yield _Event(EntryKind.OUTCOME_RECORDED, outcome.recorded_at, outcome.recorded_by, summary, data)
