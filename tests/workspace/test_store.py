from types import SimpleNamespace

import pytest

from becausal import cypher as queries
from becausal.graph.migrations import migrate
from becausal.schema.errors import IncompatibleStore
from tests.support import cypher


def test_migrating_again_does_nothing(ws):
    assert migrate(ws.db, ws.embedder) == []
    kinds = {
        row["type"] for row in cypher(ws, "SHOW INDEXES YIELD type, state WHERE state = 'ONLINE' RETURN type")
    }
    assert {"VECTOR", "FULLTEXT"} <= kinds


def test_a_migration_that_was_cut_short_is_finished(ws):
    last = queries.migrations()[-1].name
    cypher(ws, "MATCH (s:Store) SET s.migrations = [name IN s.migrations WHERE name <> $last]", last=last)
    assert migrate(ws.db, ws.embedder) == [last]


def test_a_store_from_newer_code_is_refused(ws):
    cypher(ws, "MATCH (s:Store) SET s.migrations = s.migrations + '9999_future'")
    try:
        with pytest.raises(IncompatibleStore, match="upgrade Becausal"):
            migrate(ws.db, ws.embedder)
    finally:
        cypher(ws, "MATCH (s:Store) SET s.migrations = s.migrations[..-1]")


def test_a_store_made_with_another_embedder_is_refused_with_the_remedy(ws):
    with pytest.raises(IncompatibleStore, match=f"BECAUSAL_EMBEDDER={ws.embedder.name}"):
        migrate(ws.db, SimpleNamespace(name="another/model"))
