"""Stored checks of answers, and the other changes on record that could be mistaken for the one in hand."""

import datetime as dt
from collections.abc import Sequence
from typing import NamedTuple

from becausal.graph.database import Reads, Row
from becausal.graph.ledger import Change
from becausal.graph.nodes import tracking as nodes
from becausal.schema.tracking import Tracking


class KnownChange(NamedTuple):
    id: str
    """Of an implementation, or of a tracked answer."""
    began_on: dt.date
    live_on: dt.date
    metrics: list[str]


def add(tx: Change, properties: Row, answer: str, metric: str, record: str) -> None:
    row = nodes.Tracking.row(**properties, tracked_by=tx.actor, tracked_at=tx.at)
    tx.run("tracking/add", tracking=row, answer=answer, metric=metric, record=record)
    tx.seal(nodes.Tracking, [row["id"]])
    tx.about(row["id"], answer)


def latest_of(tx: Change, answer: str, prediction: str) -> tuple[str, str, str] | None:
    """Its id, its digest and its record's id. The answer is locked, so that two checks take turns."""
    rows = tx.run("tracking/latest_of", answer=answer, prediction=prediction)
    return (rows[0]["id"], rows[0]["digest"], rows[0]["record"]) if rows else None


def link_draft(tx: Change, tracking: str, version: str) -> bool:
    """False if it has one already."""
    return bool(tx.run("tracking/link_draft", id=tracking, version=version))


def find(db: Reads, *, answer: str | None = None, ids: Sequence[str] | None = None) -> list[Tracking]:
    """The newest first."""
    return [Tracking(**row["tracking"]) for row in db.read("tracking/find", answer=answer, ids=ids)]


def changes(db: Reads) -> list[KnownChange]:
    return [KnownChange(**row) for row in db.read("tracking/changes")]
