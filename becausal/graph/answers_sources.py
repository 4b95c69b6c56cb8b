"""What answering reads of the corpus: the documents that a model may not have seen."""

import datetime as dt
from collections.abc import Collection, Sequence

from becausal.graph.database import Reads
from becausal.schema.evidence import Evidence


def last_change(db: Reads) -> str | None:
    """Differs whenever documents, claims or variables may have changed."""
    return next((row["id"] for row in db.read("advice/last_change")), None)


def fresh_versions(db: Reads, dated_since: dt.date, ingested_after: dt.datetime) -> list[str]:
    rows = db.read("advice/fresh_versions", dated_since=dated_since, ingested_after=ingested_after)
    return [row["id"] for row in rows]


def linked_in(db: Reads, versions: Collection[str]) -> set[tuple[str, str]]:
    """The ids of each cause and effect that these versions' claims join."""
    return {(row["cause"], row["effect"]) for row in db.read("advice/fresh_claims", versions=list(versions))}


def passages_with(
    db: Reads, versions: Collection[str], wordings: Sequence[Sequence[str]], limit: int
) -> list[Evidence]:
    """The newest passages that hold every lower-case word of any one wording."""
    rows = db.read("advice/fresh_passages", versions=list(versions), wordings=wordings, limit=limit)
    return [Evidence(**row["passage"]) for row in rows]
