"""Runs one query straight on Neo4j, in a transaction that cannot write."""

import math
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import neo4j
import neo4j.exceptions
import neo4j.graph
import neo4j.time

from becausal.schema.errors import InvalidInput, Unavailable

_DOWN = (neo4j.exceptions.ServiceUnavailable, neo4j.exceptions.SessionExpired)
_WRITES = (
    "This query would change the store, and `becausal cypher` only reads; use the other commands for that."
)


@contextmanager
def reading(
    query: str, parameters: Mapping[str, Any], seconds: float
) -> Iterator[tuple[list[str], Iterator[list[Any]]]]:
    """The columns, and the rows as they arrive, in values that JSON can hold."""
    given = _connection()
    password = given.get("NEO4J_PASSWORD")
    auth = (given.get("NEO4J_USERNAME") or "neo4j", password) if password else None
    with (
        _explained(seconds),
        neo4j.GraphDatabase.driver(
            given["NEO4J_URI"], auth=auth, notifications_min_severity="OFF", telemetry_disabled=True
        ) as driver,
        driver.session(
            database=given.get("NEO4J_DATABASE") or None, default_access_mode=neo4j.READ_ACCESS
        ) as session,
    ):
        # The server refuses a write in this mode; and the transaction is rolled back, never committed.
        transaction = session.begin_transaction(timeout=seconds)
        try:
            result = transaction.run(query, dict(parameters))
            yield list(result.keys()), ([_plain(value) for value in record] for record in result)
        finally:
            transaction.close()


def _connection() -> Mapping[str, str]:
    if os.environ.get("NEO4J_URI"):
        return os.environ
    if os.environ.get("BECAUSAL_URL"):
        raise InvalidInput(
            "Cypher goes straight to Neo4j, not through BECAUSAL_URL; "
            "set NEO4J_URI, NEO4J_USERNAME and NEO4J_PASSWORD for that server's database."
        )
    from becausal import stack
    from becausal.stack.home import Home

    return stack.start_stores(Home.from_environment())


@contextmanager
def _explained(seconds: float) -> Iterator[None]:
    try:
        yield
    except neo4j.exceptions.AuthError:
        raise InvalidInput("Neo4j refused the sign-in; check NEO4J_USERNAME and NEO4J_PASSWORD.") from None
    except neo4j.exceptions.ConfigurationError:
        raise InvalidInput("NEO4J_URI is not an address of Neo4j; write it like bolt://HOST:7687.") from None
    except neo4j.exceptions.Neo4jError as error:
        code, message = error.code or "", " ".join((error.message or "").splitlines()[:1])
        if "AccessMode" in code or "read access mode" in message:
            raise InvalidInput(_WRITES) from None
        if "TransactionTimedOut" in code:
            raise InvalidInput(
                f"The query ran for over {seconds:g} s; narrow it, or raise --timeout."
            ) from None
        kind = InvalidInput if isinstance(error, neo4j.exceptions.ClientError) else Unavailable
        raise kind(f"Neo4j refused the query: {message[:400]}") from None
    except _DOWN:
        raise Unavailable("Neo4j is not answering; try again, or run `becausal doctor`.") from None


def _plain(value: Any) -> Any:
    if isinstance(value, neo4j.graph.Path):
        return {
            "nodes": _plain(list(value.nodes)),
            "relationships": [link.type for link in value.relationships],
        }
    if isinstance(value, neo4j.graph.Node):
        return {"labels": sorted(value.labels), "properties": _plain(dict(value))}
    if isinstance(value, neo4j.graph.Relationship):
        return {"type": value.type, "properties": _plain(dict(value))}
    if isinstance(value, neo4j.time.Duration):
        return value.iso_format()
    if isinstance(value, neo4j.time.DateTime | neo4j.time.Date | neo4j.time.Time):
        return value.to_native().isoformat()
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    return value if value is None or isinstance(value, str | int) else str(value)
