"""Stored nudges: their queue, their delivery and the responses to them."""

import datetime as dt
import json
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from becausal.graph.database import Reads, Row, Transaction
from becausal.graph.ledger import Change
from becausal.graph.nodes import nudges as nodes
from becausal.schema.nudges import Nudge, NudgeDraft, NudgeResponse, NudgeState, WebhookState

OPEN = [state for state in NudgeState if not state.is_final]
_LINKS = ("engagement", "triggered_by", "recommends", "informed_by")
_COURSE = (
    "id",
    "state",
    "priority",
    "recipient",
    "timing",
    "raised_at",
    "due_at",
    "delivered_at",
    "webhook_error",
)


class Earlier(NamedTuple):
    id: str
    state: NudgeState
    keys: list[str]


def on_topic(db: Reads, topic: str) -> list[Earlier]:
    rows = db.read("nudges/on_topic", topic=topic)
    return [Earlier(row["id"], NudgeState(row["state"]), row["keys"]) for row in rows]


def add(tx: Change, draft: NudgeDraft, course: Row, replaces: Sequence[str]) -> bool:
    """`course` holds its id, priority and times. False if another writer has just taken that id."""
    row = nodes.Nudge.row(
        **draft.content.model_dump(mode="json", include={"type", "urgency", "title", "confidence"}),
        **draft.model_dump(mode="json", include={"topic", "evidence_keys", "recipient"}),
        **course,
        content=draft.content.model_dump_json(),
        state=NudgeState.QUEUED.value,
    )
    links = draft.model_dump(mode="json", include=set(_LINKS))
    added = tx.run("nudges/add", nudge=row, replaces=list(replaces), open=_names(OPEN), **links)
    if added:
        tx.seal(nodes.Nudge, [row["id"]])
    return bool(added)


def withdraw(tx: Change, alert_ids: Sequence[str]) -> None:
    tx.about(*(row["id"] for row in tx.run("nudges/withdraw", alerts=list(alert_ids), open=_names(OPEN))))


def by_ids(db: Reads, ids: Iterable[str]) -> dict[str, Nudge]:
    """In the order given."""
    wanted = list(ids)
    found = {row["nudge"]["id"]: _nudge(row) for row in db.read("nudges/by_ids", ids=wanted)}
    return {key: found[key] for key in wanted if key in found}


def queue(
    db: Reads,
    states: Iterable[NudgeState],
    recipient: str | None = None,
    due_by: dt.datetime | None = None,
    skip: int = 0,
    limit: int = 1000,
) -> list[str]:
    """The open ones by priority, then the rest, the newest first."""
    wanted = {"states": _names(states), "open": _names(OPEN), "recipient": recipient, "due_by": due_by}
    return [row["id"] for row in db.read("nudges/queue", **wanted, skip=skip, limit=limit)]


def lock(tx: Change, nudge_id: str) -> Nudge | None:
    tx.run("nudges/lock", id=nudge_id)
    return by_ids(tx, [nudge_id]).get(nudge_id)


def deliver(tx: Change, visitor: str | None, *, webhook: bool) -> list[str]:
    return [row["id"] for row in tx.run("nudges/deliver", now=tx.at, visitor=visitor, webhook=webhook)]


def respond(tx: Change, nudge_id: str, response: NudgeResponse, changes: Row, opened: str | None) -> None:
    row = nodes.NudgeResponse.row(**response.model_dump() | {"response": response.response.value})
    tx.run("nudges/respond", id=nudge_id, response=row, opened=opened)
    tx.run("nudges/update", id=nudge_id, changes=changes)
    tx.seal(nodes.NudgeResponse, [response.id])


def claim(tx: Transaction, now: dt.datetime, lapses_at: dt.datetime) -> tuple[str, int] | None:
    """The next to send, and this attempt's number. If the sender dies, it is due again at `lapses_at`."""
    rows = tx.run("nudges/claim", now=now, lapses_at=lapses_at)
    return (rows[0]["id"], rows[0]["attempt"]) if rows else None


def note_sending(
    tx: Transaction, nudge_id: str, state: WebhookState, error: str | None, again_at: dt.datetime | None
) -> None:
    tx.run(
        "nudges/update",
        id=nudge_id,
        changes={"webhook": state.value, "webhook_error": error, "send_at": again_at},
    )


def _names(states: Iterable[NudgeState]) -> list[str]:
    return [state.value for state in states]


def _nudge(row: Row) -> Nudge:
    stored = row["nudge"]
    webhook = stored.get("webhook")
    # One that was answered or replaced before it could be sent never will be.
    is_called_off = webhook == WebhookState.PENDING and "send_at" not in stored
    return Nudge(
        **json.loads(stored["content"]),
        **{name: stored.get(name) for name in _COURSE},
        **{name: row[name] for name in (*_LINKS, "opened", "responses")},
        webhook=None if is_called_off else webhook,
    )
