"""Brings a store up to this code's version, and refuses one that it cannot read."""

from becausal import cypher
from becausal.graph.database import Database
from becausal.schema.errors import IncompatibleStore
from becausal.schema.protocols import Embedder


def migrate(db: Database, embedder: Embedder) -> list[str]:
    """Apply what is missing, and return its names."""
    known = cypher.migrations()
    applied = _applied(db, embedder, {migration.name for migration in known})
    pending = [migration for migration in known if migration.name not in applied]
    for migration in pending:
        _apply(db, migration, embedder)
    if pending:
        db.read("store/await_indexes")
    return [migration.name for migration in pending]


def _applied(db: Database, embedder: Embedder, known: set[str]) -> set[str]:
    for store in db.read("store/describe"):
        if unknown := sorted(set(store["migrations"]) - known):
            raise IncompatibleStore(
                f"This store was written by a newer Becausal (it has migration {unknown[-1]}); "
                "upgrade Becausal, or set BECAUSAL_HOME to another folder."
            )
        if store["embedder"] != embedder.name:
            raise IncompatibleStore(
                f"This store was indexed with {store['embedder']}, not {embedder.name}; "
                f"set BECAUSAL_EMBEDDER={store['embedder']}, or ingest again into a new BECAUSAL_HOME."
            )
        return set(store["migrations"])
    return set()


def _apply(db: Database, migration: cypher.Migration, embedder: Embedder) -> None:
    for statement in migration.statements:
        db.migrate(statement, dimensions=embedder.dimensions)
    db.write(lambda tx: tx.run("store/record_migration", name=migration.name, embedder=embedder.name))
