"""The one way to Neo4j: named queries with parameters, in retried transactions."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, Protocol, TypeVar

import neo4j
import neo4j.exceptions
import neo4j.time

from becausal import cypher
from becausal.schema.errors import InvalidInput, Unavailable
from becausal.schema.settings import Settings

Row = dict[str, Any]
T = TypeVar("T")

_RETRY_SECONDS = 15.0
_DOWN = (
    neo4j.exceptions.ServiceUnavailable,
    neo4j.exceptions.SessionExpired,
    neo4j.exceptions.TransientError,
)


class Reads(Protocol):
    """A database or an open transaction: a repository's reads work on either."""

    def read(self, name: str, /, **parameters: object) -> list[Row]: ...


class Transaction:
    def __init__(self, transaction: neo4j.ManagedTransaction) -> None:
        self._transaction = transaction

    def run(self, name: str, /, **parameters: object) -> list[Row]:
        result = self._transaction.run(cypher.query(name), parameters)
        return [{key: _native(value) for key, value in record.items()} for record in result]

    def read(self, name: str, /, **parameters: object) -> list[Row]:
        return self.run(name, **parameters)


class Database:
    def __init__(self, driver: neo4j.Driver, name: str | None = None) -> None:
        self.driver = driver
        self.name = name

    @classmethod
    def connect(cls, settings: Settings) -> "Database":
        password = settings.neo4j_password.get_secret_value()
        driver = neo4j.GraphDatabase.driver(
            settings.neo4j_uri,
            auth=(settings.neo4j_username, password) if password else None,
            max_transaction_retry_time=_RETRY_SECONDS,
            initial_retry_delay=0.1,
            notifications_min_severity="OFF",
            telemetry_disabled=True,
        )
        return cls(driver, settings.neo4j_database)

    def read(self, name: str, /, **parameters: object) -> list[Row]:
        with self._session() as session:
            return session.execute_read(lambda tx: Transaction(tx).run(name, **parameters))

    def read_at_once(self, name: str, /, **parameters: object) -> list[Row]:
        """One round trip where `read` takes three. The query must return only plain values, and no times."""
        with suppress(Unavailable), self._session(neo4j.READ_ACCESS) as session:
            return [dict(record) for record in session.run(cypher.query(name), parameters)]
        return self.read(name, **parameters)

    def write(self, work: Callable[[Transaction], T]) -> T:
        """Run `work` in one transaction. It is called again after a deadlock, so it must only write.

        This leaves no audit entry, which suits telemetry and caches. Commands use `Workspace.change`.
        """
        with self._session() as session:
            return session.execute_write(lambda tx: work(Transaction(tx)))

    def is_answering(self) -> bool:
        """One try, with no retry."""
        try:
            with self._session() as session:
                session.run(cypher.query("store/ping")).consume()
        except Unavailable:
            return False
        return True

    def migrate(self, statement: str, **parameters: object) -> None:
        with self._session() as session:
            session.run(statement, parameters).consume()

    @contextmanager
    def _session(self, access: str = neo4j.WRITE_ACCESS) -> Iterator[neo4j.Session]:
        # Shared bookmarks let a read on any member of a cluster see this process's writes.
        bookmarks = self.driver.execute_query_bookmark_manager
        try:
            with self.driver.session(
                database=self.name, bookmark_manager=bookmarks, default_access_mode=access
            ) as session:
                yield session
        except _DOWN as error:
            raise Unavailable("Neo4j is not answering; try again, or run `becausal doctor`.") from error
        except neo4j.exceptions.AuthError as error:
            raise InvalidInput(
                "Neo4j refused the sign-in; check NEO4J_USERNAME and NEO4J_PASSWORD."
            ) from error


def _native(value: Any) -> Any:
    """Turn the driver's times into Python's, and nodes into their properties."""
    if isinstance(value, list):
        is_vector = bool(value) and isinstance(value[0], float)
        return value if is_vector else [_native(item) for item in value]
    if isinstance(value, dict | neo4j.graph.Entity):
        return {key: _native(item) for key, item in value.items()}
    if isinstance(value, neo4j.time.DateTime | neo4j.time.Date):
        return value.to_native()
    return value
