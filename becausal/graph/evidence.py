"""Quotes. Whatever cites a document points at one of these nodes, so erasing it erases every copy."""

from collections.abc import Iterable

from becausal.graph.database import Reads
from becausal.graph.ledger import Change
from becausal.graph.nodes import evidence as nodes
from becausal.schema.evidence import Evidence


def add(tx: Change, quotes: Iterable[Evidence]) -> None:
    """Store those that are new."""
    rows = {quote.id: {"version": quote.version_id, "evidence": _row(quote)} for quote in quotes}
    if rows:
        tx.seal(nodes.Evidence, [row["id"] for row in tx.run("evidence/add", rows=list(rows.values()))])


def by_ids(db: Reads, ids: Iterable[str]) -> dict[str, Evidence]:
    found = (Evidence(**row["evidence"]) for row in db.read("evidence/by_ids", ids=list(dict.fromkeys(ids))))
    return {evidence.id: evidence for evidence in found}


def _row(quote: Evidence) -> dict[str, object]:
    return nodes.Evidence.row(
        id=quote.id, **quote.model_dump(include={"start", "end", "quote", "page", "section"})
    )
