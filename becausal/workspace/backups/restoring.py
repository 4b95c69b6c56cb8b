"""Restores a backup into a store that holds nobody's data. All is checked before anything changes."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from becausal import cypher
from becausal.graph import backups, portable
from becausal.graph.migrations import migrate
from becausal.schema.access import Caller, Role
from becausal.schema.backups import Manifest
from becausal.schema.base import content_hash, new_id
from becausal.schema.errors import BecausalError, Conflict, InvalidInput
from becausal.workspace import Workspace
from becausal.workspace.backups import archive

_LINES_AT_ONCE = 5000
_BYTES_AT_ONCE = 4_000_000
_FILES_BETWEEN_SIGNS_OF_LIFE = 20


def check_target(ws: Workspace, caller: Caller) -> None:
    """For a refusal before a long upload."""
    caller.require(Role.ADMIN)
    backups.refuse_unless_free(ws.db)


def restore(ws: Workspace, caller: Caller, path: Path) -> Manifest:
    """It leaves no audit entry: the ledger's head is the backup's. `path` is never a caller's choice."""
    check_target(ws, caller)
    with archive.opened(path) as (zipped, manifest):
        _check_fit(ws, manifest)
        _check_content(zipped, manifest)
        restoration = backups.Restoration(ws.db, new_id("restore"))
        restoration.begin()
        added: list[str] = []
        try:
            restoration.clear()
            _load_files(ws, zipped, restoration, added)
            _load_graph(zipped, restoration)
            restoration.finish(manifest.migrations)
        except Conflict:
            raise  # The restore that took over needs the files.
        except Exception:
            _undo(ws, restoration, added)
            raise
    migrate(ws.db, ws.embedder)
    return manifest


def _check_fit(ws: Workspace, manifest: Manifest) -> None:
    if set(manifest.migrations) - {migration.name for migration in cypher.migrations()}:
        raise InvalidInput(
            f"This backup was made by a newer Becausal ({manifest.release}); upgrade Becausal."
        )
    if manifest.embedder != ws.embedder.name:
        raise InvalidInput(
            f"This backup was indexed with {manifest.embedder}, not {ws.embedder.name}; "
            f"restore it into a new store with BECAUSAL_EMBEDDER={manifest.embedder}."
        )


def _check_content(zipped: ZipFile, manifest: Manifest) -> None:
    with archive.well_formed():
        found = (
            sum(portable.decode(values) is not None for (_, _, values), _ in _lines(zipped, nodes=True)),
            sum(portable.decode(values) is not None for (_, _, _, values), _ in _lines(zipped, nodes=False)),
            sum(content_hash(data) == name for name, data in archive.read_files(zipped)),
        )
    if found != (manifest.nodes, manifest.relationships, manifest.files):
        raise InvalidInput("This backup does not hold what its manifest lists. Use another copy.")


def _lines(zipped: ZipFile, *, nodes: bool) -> Iterator[tuple[list[Any], int]]:
    return archive.read_lines(zipped, archive.NODES if nodes else archive.RELATIONSHIPS)


def _load_files(ws: Workspace, zipped: ZipFile, restoration: backups.Restoration, added: list[str]) -> None:
    for count, (file_hash, data) in enumerate(archive.read_files(zipped)):
        if not ws.files.has(file_hash):
            added.append(ws.files.put(data))
        if not count % _FILES_BETWEEN_SIGNS_OF_LIFE:
            restoration.keep_alive()


def _load_graph(zipped: ZipFile, restoration: backups.Restoration) -> None:
    # With no name, SQLite keeps its table in a temporary file, so memory does not grow with the graph.
    with closing(sqlite3.connect("")) as ids:
        ids.execute("CREATE TABLE ids (key TEXT PRIMARY KEY, id TEXT) WITHOUT ROWID")

        def here(key: str) -> str | None:
            return next((found for (found,) in ids.execute("SELECT id FROM ids WHERE key = ?", (key,))), None)

        for batch in _batches(_lines(zipped, nodes=True)):
            ids.executemany("INSERT INTO ids VALUES (?, ?)", restoration.add_nodes(batch))
        for batch in _batches(_lines(zipped, nodes=False)):
            joined = [[here(start), kind, here(end), values] for start, kind, end, values in batch]
            restoration.add_relationships([line for line in joined if line[0] and line[2]])


def _batches(lines: Iterable[tuple[list[Any], int]]) -> Iterator[list[list[Any]]]:
    batch, size = [], 0
    for line, length in lines:
        batch.append(line)
        size += length
        if len(batch) >= _LINES_AT_ONCE or size >= _BYTES_AT_ONCE:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _undo(ws: Workspace, restoration: backups.Restoration, added: list[str]) -> None:
    """If Neo4j has gone, the store stays closed to callers until a restore is run again.

    The files go only after the graph: a restore whose last reply was lost is whole, and needs them.
    """
    with suppress(BecausalError):
        restoration.clear()
        restoration.finish(None)
        for file_hash in added:
            ws.files.remove(file_hash)
