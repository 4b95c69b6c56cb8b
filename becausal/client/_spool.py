"""What is yet to be delivered, in a SQLite file. Threads and processes may share one."""

import json
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from becausal.schema.errors import BecausalError, InvalidInput

Kind = Literal["decision", "outcome"]

_OURS = int.from_bytes(b"BCSP")
_SECONDS_TO_WAIT_FOR_A_LOCK = 30
# A number is never used twice, so a late acknowledgement cannot remove a newer entry.
_TABLE = """CREATE TABLE IF NOT EXISTS entries (
  number INTEGER PRIMARY KEY AUTOINCREMENT,
  kind TEXT, decision TEXT, content TEXT, spooled_at TEXT, error TEXT
)"""


@dataclass(frozen=True)
class Undelivered:
    """A decision or an outcome in the spool."""

    number: int
    kind: Kind
    decision: str
    """The id of the decision."""
    content: dict[str, Any]
    spooled_at: str
    error: str | None
    """Why the server refused it. None while it only waits."""


class Spool:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.Lock()
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(mode=0o600)
            self._db = sqlite3.connect(path, timeout=_SECONDS_TO_WAIT_FOR_A_LOCK, check_same_thread=False)
            self._prepare()
        except (OSError, sqlite3.Error) as error:
            raise InvalidInput(
                f"{path} cannot be a spool ({error}); name a new file that you may write."
            ) from None

    def add(self, kind: Kind, decision: str, content: dict[str, Any], spooled_at: str) -> None:
        """It is on the disk when this returns."""
        with self._transaction() as db:
            values = (kind, decision, json.dumps(content), spooled_at)
            db.execute(
                "INSERT INTO entries (kind, decision, content, spooled_at) VALUES (?, ?, ?, ?)", values
            )

    def waiting(self, limit: int) -> list[Undelivered]:
        return self._select("SELECT * FROM entries WHERE error IS NULL ORDER BY number LIMIT ?", limit)

    def every(self) -> list[Undelivered]:
        return self._select("SELECT * FROM entries ORDER BY number")

    def remove(self, entries: Sequence[Undelivered]) -> None:
        with self._transaction() as db:
            db.executemany("DELETE FROM entries WHERE number = ?", [(entry.number,) for entry in entries])

    def set_aside(self, entry: Undelivered, error: str) -> None:
        with self._transaction() as db:
            db.execute("UPDATE entries SET error = ? WHERE number = ?", (error, entry.number))

    def try_all_again(self) -> None:
        with self._transaction() as db:
            db.execute("UPDATE entries SET error = NULL")

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def _prepare(self) -> None:
        with self._db as db:
            db.execute("BEGIN IMMEDIATE")
            [(owner,)] = db.execute("PRAGMA application_id")
            if owner != _OURS and db.execute("SELECT 1 FROM sqlite_master").fetchone():
                raise sqlite3.DatabaseError("it is another program's database")
            db.execute(f"PRAGMA application_id = {_OURS}")
            db.execute(_TABLE)
        self._db.execute("PRAGMA journal_mode = TRUNCATE")
        self._db.execute("PRAGMA synchronous = FULL")
        self._db.execute("PRAGMA secure_delete = ON")

    def _select(self, query: str, *values: object) -> list[Undelivered]:
        with self._transaction() as db:
            rows = db.execute(query, values).fetchall()
        return [
            Undelivered(number, kind, decision, json.loads(content), spooled_at, error)
            for number, kind, decision, content, spooled_at, error in rows
        ]

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock, self._db:
                yield self._db
        except sqlite3.Error as error:
            raise BecausalError(f"The spool {self.path} cannot be used: {error}") from error
