"""Enrichments, and what each day has spent on them."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime

from becausal.graph.database import Reads, Row, Transaction
from becausal.graph.nodes import enrichment as nodes
from becausal.schema.base import stable_id
from becausal.schema.enrichment import Enrichment


@dataclass(frozen=True)
class Spent:
    count: int = 0
    cost: float = 0.0
    paused_until: datetime | None = None


def waiting(
    db: Reads, types: list[str] | None, *, since: datetime, rested: datetime, most_attempts: int, limit: int
) -> list[str]:
    """The ids of decisions made after `since` that have no commentary, and no attempt after `rested`."""
    rows = db.read(
        "enrichment/waiting",
        types=types,
        since=since,
        rested=rested,
        most_attempts=most_attempts,
        limit=limit,
    )
    return [row["id"] for row in rows]


def by_decisions(db: Reads, decision_ids: Sequence[str]) -> dict[str, Enrichment]:
    found = map(_enrichment, db.read("enrichment/by_decisions", ids=list(decision_ids)))
    return {each.decision_id: each for each in found}


def by_ids(db: Reads, ids: Sequence[str]) -> dict[str, Enrichment]:
    return {each.id: each for each in map(_enrichment, db.read("enrichment/by_ids", ids=list(ids)))}


def save(tx: Transaction, enrichment: Enrichment) -> None:
    commentary = enrichment.commentary
    row = nodes.Enrichment.row(
        **enrichment.model_dump(exclude={"decision_id", "commentary"}),
        commentary=commentary.model_dump_json() if commentary else None,
        risk=commentary.risk if commentary else None,
    )
    tx.run("enrichment/save", decision=enrichment.decision_id, enrichment=row)


def spent(db: Reads, day: date) -> Spent:
    return next((Spent(**row) for row in db.read("enrichment/day", id=_day_id(day))), Spent())


def spend(
    tx: Transaction, day: date, count: int = 0, cost: float = 0.0, paused_until: datetime | None = None
) -> None:
    """It also locks the day, so that two workers cannot both take the last of its budget."""
    tx.run(
        "enrichment/spend", id=_day_id(day), day=str(day), count=count, cost=cost, paused_until=paused_until
    )


def _day_id(day: date) -> str:
    return stable_id("enrichmentday", str(day))


def _enrichment(row: Row) -> Enrichment:
    stored = row["enrichment"]
    return Enrichment(**stored | {"commentary": json.loads(stored["commentary"] or "null")})
