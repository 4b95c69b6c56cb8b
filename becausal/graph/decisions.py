"""Reads stored decisions."""

import datetime as dt
import json
from collections.abc import Iterable
from typing import Any, NamedTuple

from becausal.graph.database import Reads, Row
from becausal.schema.base import stable_id
from becausal.schema.decisions import Decision, DecisionFilter, DecisionStatus, Entity, Reversal

EARLIEST, LATEST = dt.datetime(1000, 1, 1, tzinfo=dt.UTC), dt.datetime(9000, 1, 1, tzinfo=dt.UTC)
"""Open ends of a span of dates. A null would keep Neo4j from using the index."""


class Known(NamedTuple):
    id: str
    key: str
    fingerprint: str | None
    status: DecisionStatus
    is_current: bool = True
    """False once the document that it was imported from is forgotten."""


def actor_id(name: str) -> str:
    return stable_id("actor", " ".join(name.casefold().split()))


def known(db: Reads, ids: Iterable[str]) -> dict[str, Known]:
    rows = (row["decision"] for row in db.read("decisions/known", ids=list(ids)))
    return {row["id"]: Known(**row | {"status": DecisionStatus(row["status"])}) for row in rows}


def by_handle(db: Reads, handle: str) -> dict[str, str]:
    """The keys, by id, of a few imported records that have it."""
    return {row["id"]: row["key"] for row in db.read("decisions/by_handle", handle=handle)}


def by_ids(db: Reads, ids: Iterable[str]) -> dict[str, Decision]:
    """As they stand, in the order asked for."""
    return {
        each.id: each.changed(*(amendment.changes for amendment in each.amendments))
        for each in as_recorded(db, ids)
    }


def as_recorded(db: Reads, ids: Iterable[str]) -> list[Decision]:
    """With their amendments listed, but not applied."""
    return [_decision(row) for row in db.read("decisions/by_ids", ids=list(ids))]


def latest(db: Reads, wanted: DecisionFilter, skip: int, limit: int) -> list[Decision]:
    parameters = wanted.model_dump(mode="json") | {
        "actor": wanted.actor and actor_id(wanted.actor),
        "entity": wanted.entity and Entity(name=wanted.entity).id,
        "since": wanted.since or EARLIEST,
        "before": wanted.before or LATEST,
    }
    rows = db.read("decisions/list", skip=skip, limit=limit, **parameters)
    return list(by_ids(db, (row["id"] for row in rows)).values())


def supersedes(db: Reads, later: str, earlier: str) -> bool:
    """Directly or through others. A decision counts as superseding itself."""
    return any(row["already"] for row in db.read("decisions/supersedes", later=later, earlier=earlier))


def reversals(db: Reads) -> list[Reversal]:
    return [Reversal(**row) for row in db.read("decisions/flagged")]


def decoded(text: str | None, otherwise: Any = None) -> Any:
    return otherwise if text is None else json.loads(text)


def _decision(row: Row) -> Decision:
    encoded = row["encoded"]
    return Decision(
        **row["decision"],
        alternatives=decoded(encoded["alternatives"], ()),
        outcome=decoded(encoded["outcome"]),
        context=decoded(encoded["context"], {}),
        inputs=tuple(each | {"result": decoded(each["result"])} for each in row["inputs"]),
        amendments=tuple(_amendment(**each) for each in row["amendments"]),
        outcomes=tuple(each | {"measures": decoded(each["measures"], {})} for each in row["outcomes"]),
    )


def _amendment(status: str | None, changes: str | None, **rest: Any) -> Any:
    return rest | {"changes": decoded(changes, {}) | {"status": status}}
