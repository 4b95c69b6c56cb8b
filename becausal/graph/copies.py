"""COPY_OF links between documents, and the independent source that each group of copies counts as."""

import datetime as dt
from collections.abc import Collection, Iterable

from becausal.graph.database import Reads, Row, Transaction

_NEAREST = 10


def uncompared(db: Reads, limit: int) -> list[Row]:
    return db.read("copies/candidates", limit=limit, nearest=_NEAREST)


def text_of(db: Reads, version_id: str) -> str:
    return str(db.read("copies/text", id=version_id)[0]["text"])


def mark_compared(tx: Transaction, version_ids: Collection[str]) -> None:
    tx.run("copies/compared", versions=list(version_ids))


def relink(tx: Transaction, changed: Collection[str], pairs: Collection[tuple[str, str]]) -> None:
    """Replace the changed documents' links by `pairs`."""
    if changed or pairs:
        parted = [row["id"] for row in tx.run("copies/unlink", documents=list(changed))]
        tx.run("copies/link", pairs=[list(pair) for pair in pairs])
        _regroup(tx, {*changed, *parted, *(document for pair in pairs for document in pair)})


def mark_summary(tx: Transaction, document_id: str, is_summary: bool) -> None:
    tx.run("copies/mark_summary", id=document_id, is_summary=is_summary)
    _regroup(tx, {document_id})


def group_of(db: Reads, document_id: str) -> list[Row]:
    """The document and all its copies, the original first."""
    members: dict[str, Row] = {}
    wanted = {document_id}
    while wanted:
        rows = db.read("copies/members", documents=list(wanted))
        members |= {row["id"]: row for row in rows}
        wanted = {other for row in rows for other in row["copies"]} - members.keys()
    return sorted(members.values(), key=lambda row: (row["date"] or dt.date.max, len(row["name"]), row["id"]))


def _regroup(tx: Transaction, touched: Iterable[str]) -> None:
    sources: dict[str, str | None] = {}
    for document in touched:
        if document not in sources:
            original, *_ = group = group_of(tx, document)
            for member in group:
                sources[member["id"]] = (
                    None if original["is_summary"] or member["is_summary"] else original["id"]
                )
    tx.run(
        "copies/set_sources",
        rows=[{"id": document, "source": source} for document, source in sources.items()],
    )
