"""Reads the whole graph out, and writes it back in. A node is known by a key that means nothing elsewhere."""

from collections.abc import Iterator, Sequence
from typing import Any

from becausal.graph import portable
from becausal.graph.database import Database, Reads, Row, Transaction
from becausal.schema.audit import GENESIS
from becausal.schema.errors import Conflict, Restoring

_HOUSEKEEPING = ["Store", "Token", "AuditHead", "AuditEntry", "PromptVersion", "Vocabulary"]
_HOUSEKEEPING += ["Run", "RunItem", "Span"]
"""Labels that a store can have though nobody has put anything into it."""
_LEASE_SECONDS = 60
_DELETED_AT_ONCE = 10_000


def hold_still(tx: Transaction) -> Row:
    """No command can commit until `tx` ends. Returns the ledger's head."""
    [head] = tx.run("audit/lock_head", genesis=GENESIS)
    if head["restoring"]:
        raise Restoring
    return head


def nodes(tx: Transaction) -> Iterator[list[Any]]:
    for key, labels, properties in tx.stream("backup/nodes"):
        yield [key, sorted(labels), portable.encode(properties)]


def relationships(tx: Transaction) -> Iterator[list[Any]]:
    for start, kind, end, properties in tx.stream("backup/relationships"):
        yield [start, kind, end, portable.encode(properties)]


def is_restoring(db: Reads) -> bool:
    return bool(db.read("backup/restoring"))


def refuse_unless_free(db: Reads) -> None:
    """What a restore that was cut short left behind is no user's data."""
    if state := db.read("backup/restoring"):
        if state[0]["at_work"]:
            raise Conflict("Another restore is under way; if it was cut short, try again in a minute.")
    elif found := db.read("backup/users_data", housekeeping=_HOUSEKEEPING):
        raise Conflict(
            f"This store already holds data (such as a {found[0]['label']}), and a restore would not merge "
            "with it; restore into a new BECAUSAL_HOME or an empty database."
        )


class Restoration:
    """From `begin` until `finish`, the store refuses other callers. Each write checks that it is ours."""

    def __init__(self, db: Database, owner: str) -> None:
        self._db, self._owner = db, owner

    def begin(self) -> None:
        def take_over(tx: Transaction) -> None:
            tx.run("audit/lock_head", genesis=GENESIS)
            refuse_unless_free(tx)
            tx.run("backup/begin", owner=self._owner, lease=_LEASE_SECONDS)

        self._db.write(take_over)

    def clear(self) -> None:
        """Only the tokens that the store had at first remain, so that whoever restores is not locked out."""
        for query in ("backup/clear_relationships", "backup/clear_nodes"):
            while self._write(query, limit=_DELETED_AT_ONCE)[0]["deleted"]:
                pass

    def add_nodes(self, batch: Sequence[list[Any]]) -> list[tuple[str, str]]:
        """Each one's key, with the id that it has here."""
        rows = [_node(*line) for line in batch]
        hashes = [row["properties"]["hash"] for row in rows if "Token" in row["labels"]]
        return [(row["key"], row["id"]) for row in self._write("backup/add_nodes", rows=rows, tokens=hashes)]

    def add_relationships(self, batch: Sequence[list[Any]]) -> None:
        rows = [[start, kind, end, portable.decode(values)] for start, kind, end, values in batch]
        self._write("backup/add_relationships", rows=rows)

    def keep_alive(self) -> None:
        self._write("store/ping")

    def finish(self, migrations: Sequence[str] | None) -> None:
        self._write("backup/mend_runs")
        self._write("backup/finish", migrations=migrations)

    def _write(self, query: str, **parameters: object) -> list[Row]:
        def fenced(tx: Transaction) -> list[Row]:
            if not tx.run("backup/hold", owner=self._owner, lease=_LEASE_SECONDS):
                raise Conflict("Another restore has taken over from this one.")
            return tx.run(query, **parameters)

        return self._db.write(fenced)


def _node(key: str, labels: list[str], written: Row) -> Row:
    properties = portable.decode(written)
    vectors = [name for name, value in properties.items() if isinstance(value, portable.Vector)]
    singles = [[name, list(properties.pop(name))] for name in vectors]
    return {"key": key, "labels": labels, "properties": properties, "vectors": singles}
