"""What people have said of results: ratings, and the claims that rulings judged."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import NamedTuple

from becausal.graph.database import Reads
from becausal.graph.ledger import Change
from becausal.graph.nodes import tuning as nodes
from becausal.schema.rewards import Rating, RatingKind


class JudgedClaim(NamedTuple):
    source: str
    confidence: float
    """As its reader gave it."""
    right: bool
    at: datetime


class Following(NamedTuple):
    """A decision that names the precedents that it followed."""

    case: str
    decided_at: datetime
    followed: list[str]


def work_named(db: Reads, name: str) -> str | None:
    return next((row["id"] for row in db.read("ratings/work", name=name)), None)


def save(tx: Change, given: Sequence[Rating]) -> None:
    rows = [
        {"subject": each.subject, "rating": nodes.Rating.row(**each.model_dump(exclude={"subject"}))}
        for each in given
    ]
    tx.run("ratings/save", rows=rows)
    tx.about(*(each.subject for each in given), ratings={each.id: each.good for each in given})


def latest(db: Reads, kind: RatingKind, limit: int) -> list[Rating]:
    return [Rating(**row["rating"]) for row in db.read("ratings/list", kind=kind.value, limit=limit)]


def judged_claims(db: Reads, reader: str) -> list[JudgedClaim]:
    return [JudgedClaim(**row) for row in db.read("ratings/judged_claims", reader=reader)]


def followings(db: Reads, since: datetime | None, limit: int) -> list[Following]:
    return [Following(**row) for row in db.read("ratings/followings", since=since, limit=limit)]


def documents_of(db: Reads, version_ids: Collection[str]) -> dict[str, str]:
    rows = db.read("ratings/documents_of", versions=list(version_ids))
    return {row["version"]: row["document"] for row in rows}
