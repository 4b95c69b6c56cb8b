import dataclasses

import pytest

from becausal.ingest.forgetting import forget
from becausal.reasoning.retrieval.search import search
from becausal.runtime.telemetry import collecting_spans
from becausal.schema.retrieval import SearchRequest
from tests.support import ADMIN, READER, cypher

REQUEST = SearchRequest(text="freight costs")


def searched(ws, request=REQUEST):
    """The documents found, and whether the cache answered."""
    with collecting_spans() as spans:
        result = search(ws, READER, request)
    return sorted(evidence.document for evidence in result.evidence), spans[-1].attributes["cached"]


@pytest.fixture(autouse=True)
def _memo(corpus):
    corpus.add({"a.md": "Freight costs rose in May."}, claims=False)


def test_a_repeated_search_is_answered_from_the_cache_and_another_is_not(ws):
    first = search(ws, READER, REQUEST)

    assert searched(ws) == (["a.md"], True)
    assert search(ws, READER, REQUEST) == first
    assert searched(ws, SearchRequest(text="freight costs", top=1)) == (["a.md"], False)


def test_no_result_outlives_a_change_to_the_graph_even_from_outside(ws, corpus):
    searched(ws)
    corpus.add({"b.md": "Shipping by sea got dearer."}, claims=False)
    assert searched(ws) == (["a.md", "b.md"], False)

    forget(ws, ADMIN, "b.md")
    assert searched(ws) == (["a.md"], False)

    cypher(ws, "MATCH (passage:CurrentPassage) REMOVE passage:CurrentPassage")
    assert searched(ws) == ([], False)


def test_erasing_takes_a_documents_words_out_of_redis(ws):
    searched(ws)
    assert ws.redis.keys("becausal:cache:search:*")

    forget(ws, ADMIN, "a.md", erase=True)

    assert ws.redis.keys("becausal:cache:*") == []


def test_search_goes_on_without_redis(ws):
    from redis import Redis

    alone = dataclasses.replace(ws, redis=Redis(unix_socket_path=str(ws.settings.files_url) + "/no.sock"))

    assert searched(alone) == searched(alone) == (["a.md"], False)
