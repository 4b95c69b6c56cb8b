"""Sources: how each is reached, when it is next due, and what its files looked like at the last sync."""

from collections.abc import Mapping
from datetime import datetime

from becausal.graph import runs
from becausal.graph.database import Reads, Row, Transaction
from becausal.graph.nodes import evidence as nodes
from becausal.schema.documents import ReadOptions
from becausal.schema.ingest import file_id, source_id
from becausal.schema.runs import Run
from becausal.schema.sources import Connection, Source


def every(db: Reads) -> list[Source]:
    return [_source(row) for row in db.read("sources/list", id=None)]


def get(db: Reads, source: str) -> Source | None:
    return next((_source(row) for row in db.read("sources/list", id=source)), None)


def save(tx: Transaction, name: str, connection: Connection | None, next_sync_at: datetime | None) -> None:
    fields = connection.model_dump(mode="json") if connection else {}
    options = fields.pop("options", {})
    row = nodes.Source.row(id=source_id(name), name=name, next_sync_at=next_sync_at, **fields, **options)
    tx.run("sources/save", source=row)


def drop_if_empty(tx: Transaction, source: str) -> None:
    tx.run("sources/drop_if_empty", id=source)


def lock(tx: Transaction, source: str) -> tuple[datetime | None, str | None]:
    """When it is next due, and the id of the sync that is under way."""
    for row in tx.run("sources/lock", id=source):
        return row["next_sync_at"], next(iter(row["active"]), None)
    return None, None


def due(db: Reads, now: datetime) -> list[str]:
    return [row["id"] for row in db.read("sources/due", now=now)]


def set_next_sync(tx: Transaction, source: str, at: datetime) -> None:
    tx.run("sources/set_next_sync", id=source, at=at)


def link_run(tx: Transaction, source: str, run_id: str) -> None:
    tx.run("sources/link_run", id=source, run=run_id)


def history(db: Reads, source: str, limit: int) -> list[Run]:
    return runs.by_ids(db, [row["id"] for row in db.read("sources/history", id=source, limit=limit)])


def stamps(db: Reads, source: str) -> dict[str, tuple[str, str]]:
    """Each file's stamp, and the hash of the content that it then had."""
    return {row["name"]: (row["stamp"], row["hash"]) for row in db.read("sources/stamps", id=source)}


def set_stamps(tx: Transaction, source_name: str, stamped: Mapping[str, tuple[str, str]]) -> None:
    files = [
        {"id": file_id(source_name, name), "stamp": stamp, "hash": hash}
        for name, (stamp, hash) in stamped.items()
    ]
    tx.run("sources/set_stamps", files=files)


def current_documents(db: Reads, source: str) -> dict[str, list[str]]:
    """The names of the files that each has been read from, by its own name."""
    return {row["document"]: row["files"] for row in db.read("sources/current_documents", id=source)}


def _source(row: Row) -> Source:
    stored = row["source"]

    def part(names: Mapping[str, object]) -> Row:
        return {name: stored[name] for name in names if name in stored}

    options = ReadOptions(**part(ReadOptions.model_fields))
    return Source(
        id=stored["id"],
        name=stored["name"],
        document_count=row["documents"],
        next_sync_at=stored.get("next_sync_at"),
        connection=Connection(**part(Connection.model_fields), options=options) if "kind" in stored else None,
    )
