"""The claims that stand in one stretch of a document."""

from becausal.graph import claims
from becausal.graph.database import Reads
from becausal.schema.claims import Claim


def between(db: Reads, version_id: str, start: int, end: int) -> list[Claim]:
    rows = db.read("documents/statements", id=version_id, start=start, end=end)
    return [claims.from_row(row["claim"]) for row in rows]
