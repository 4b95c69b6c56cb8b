"""The one way to Neo4j: named queries with parameters, in retried transactions."""

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import cache
from typing import Any, Protocol, TypeVar

import neo4j
import neo4j.exceptions
import neo4j.time

from becausal import cypher
from becausal.runtime import metrics, tracing
from becausal.runtime.bookmarks import SharedBookmarks
from becausal.schema.errors import InvalidInput, StoreDown, Unavailable
from becausal.schema.settings import Settings

Row = dict[str, Any]
T = TypeVar("T")

POOL_SIZE = 100
"""Connections that one process may hold."""

_RETRY_SECONDS = 15.0
_DOWN = (
    neo4j.exceptions.ConnectionAcquisitionTimeoutError,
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
        with _observed(name):
            result = self._transaction.run(cypher.query(name), parameters)
            return [{key: _native(value) for key, value in record.items()} for record in result]

    def stream(self, name: str, /, **parameters: object) -> Iterator[neo4j.Record]:
        """The driver's own records, fetched as they are needed."""
        return iter(self._transaction.run(cypher.query(name), parameters))

    def read(self, name: str, /, **parameters: object) -> list[Row]:
        return self.run(name, **parameters)


class Database:
    def __init__(
        self, driver: neo4j.Driver, name: str | None = None, shared: SharedBookmarks | None = None
    ) -> None:
        self.driver = driver
        self.name = name
        self._shared = shared

    @classmethod
    def connect(cls, settings: Settings, shared: SharedBookmarks | None = None) -> "Database":
        """Bookmarks are shared only for a `neo4j://` address: a single server never lags behind itself."""
        password = settings.neo4j_password.get_secret_value()
        driver = neo4j.GraphDatabase.driver(
            settings.neo4j_uri,
            auth=(settings.neo4j_username, password) if password else None,
            max_transaction_retry_time=_RETRY_SECONDS,
            initial_retry_delay=0.1,
            max_connection_pool_size=POOL_SIZE,
            notifications_min_severity="OFF",
            telemetry_disabled=True,
        )
        return cls(
            driver, settings.neo4j_database, shared if settings.neo4j_uri.startswith("neo4j") else None
        )

    def read(self, name: str, /, **parameters: object) -> list[Row]:
        with self._session() as session:
            return session.execute_read(lambda tx: Transaction(tx).run(name, **parameters))

    def read_at_once(self, name: str, /, **parameters: object) -> list[Row]:
        """One round trip where `read` takes three. The query must return only plain values, and no times."""
        with suppress(Unavailable), self._session(neo4j.READ_ACCESS) as session, _observed(name):
            return [dict(record) for record in session.run(cypher.query(name), parameters)]
        return self.read(name, **parameters)

    def write(self, work: Callable[[Transaction], T]) -> T:
        """Run `work` in one transaction. It is called again after a deadlock, so it must only write.

        This leaves no audit entry, which suits telemetry and caches. Commands use `Workspace.change`.
        """
        with self._session() as session:
            result = session.execute_write(lambda tx: work(Transaction(tx)))
            if self._shared:
                self._shared.share(session.last_bookmarks().raw_values)
            return result

    def revision(self) -> str | None:
        """Changes with every write to the graph, whoever makes it. None if the server does not say."""
        with suppress(Unavailable), self._session(neo4j.READ_ACCESS) as session:
            session.run(cypher.query("store/ping")).consume()
            return " ".join(sorted(session.last_bookmarks().raw_values)) or None
        return None

    def known_revision(self) -> str | None:
        """The latest that this process has heard of. It costs nothing, and may be behind."""
        return " ".join(sorted(self.driver.execute_query_bookmark_manager.get_bookmarks())) or None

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
        # Bookmarks let a read on any member of a cluster see this process's writes, and the others'.
        own = self.driver.execute_query_bookmark_manager
        others = neo4j.Bookmarks.from_raw_values(self._shared.latest()) if self._shared else None
        began = time.perf_counter()
        try:
            with self.driver.session(
                database=self.name, bookmark_manager=own, bookmarks=others, default_access_mode=access
            ) as session:
                yield session
        except _DOWN as error:
            raise StoreDown("Neo4j is not answering; try again, or run `becausal doctor`.") from error
        except neo4j.exceptions.AuthError as error:
            raise InvalidInput(
                "Neo4j refused the sign-in; check NEO4J_USERNAME and NEO4J_PASSWORD."
            ) from error
        except neo4j.exceptions.ClientError as error:
            if error.code == "Neo.ClientError.Database.DatabaseNotFound":
                raise InvalidInput(
                    f"Neo4j has no database called {self.name}; check NEO4J_DATABASE."
                ) from error
            raise
        finally:
            metrics.NEO4J_BUSY_SECONDS.add(amount=time.perf_counter() - began)


def _observed(name: str) -> AbstractContextManager[object]:
    """A trace names the query, and never holds its parameters."""
    if _asks_vector_index(name):
        metrics.VECTOR_QUERIES.add()
    return tracing.detail(f"cypher {name}", {"db.system.name": "neo4j", "db.query.summary": name})


@cache
def _asks_vector_index(name: str) -> bool:
    return "db.index.vector.query" in cypher.query(name)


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
