"""Writes a backup. Commands wait while the graph is read; reading and searching go on."""

from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from zipfile import ZipFile

from becausal.graph import backups
from becausal.graph.database import Row, Transaction
from becausal.schema.access import Caller, Role
from becausal.schema.backups import FORMAT, Manifest
from becausal.schema.base import content_hash
from becausal.schema.errors import BecausalError, NotFound
from becausal.workspace import Workspace
from becausal.workspace.backups import archive


def back_up(ws: Workspace, caller: Caller, path: Path) -> Manifest:
    """`path` is the server's own choice, never a caller's."""
    caller.require(Role.ADMIN)
    graph = ws.db.write(lambda tx: _write_graph(tx, path))
    with archive.writing(path, "a") as zipped:
        files = _write_files(ws, zipped)
    manifest = Manifest(
        format=FORMAT, release=version("becausal"), made_at=ws.clock.now(), files=files, **graph
    )
    archive.seal(path, manifest)
    return manifest


def _write_graph(tx: Transaction, path: Path) -> Row:
    head = backups.hold_still(tx)
    [store] = tx.read("store/describe")
    # Runs go on reporting meanwhile. In this order, whatever a relationship joins is read after it.
    with archive.writing(path, "w") as zipped:
        relationships = archive.write_lines(zipped, archive.RELATIONSHIPS, backups.relationships(tx))
        nodes = archive.write_lines(zipped, archive.NODES, backups.nodes(tx))
    return {**store, "head": head["hash"], "nodes": nodes, "relationships": relationships}


def _write_files(ws: Workspace, zipped: ZipFile) -> int:
    """A file is stored before the graph names it, so none is missed but one that is being erased."""
    count = 0
    for file_hash, _ in ws.files.every():
        with suppress(NotFound):
            data = ws.files.get(file_hash)
            if content_hash(data) != file_hash:
                raise BecausalError(
                    f"The stored original {file_hash} is damaged; put back a copy, or delete it."
                )
            archive.add_file(zipped, file_hash, data)
            count += 1
    return count
