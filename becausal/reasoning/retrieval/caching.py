"""Keeps search results in Redis, for exactly as long as the graph stays as it was."""

from collections.abc import Callable
from datetime import timedelta

from becausal.runtime.cache import CacheEntry
from becausal.runtime.trials import is_trying
from becausal.schema.audit import digest
from becausal.schema.retrieval import SearchRequest, SearchResult
from becausal.workspace import Workspace


def cached(
    ws: Workspace, request: SearchRequest, find: Callable[[], SearchResult]
) -> tuple[SearchResult, bool]:
    """The result, and whether it came from the cache.

    A result is kept with the last transaction known before it was found, and is served only while that is
    Neo4j's last, so even a write from outside Becausal ends it. A search that is new need not ask.
    """
    settings = ws.settings.retrieval
    if not settings.search_cache_seconds or is_trying():
        return find(), False
    engines = [ws.embedder.name, settings.reranker, settings.outlines, ws.llm.name if ws.llm else None]
    key = digest([engines, request.model_dump(mode="json")])
    entry = CacheEntry(ws.redis, key, timedelta(seconds=settings.search_cache_seconds), "search")
    kept_at, _, kept = (entry.reply or "").partition("\n")
    is_current = bool(kept) and kept_at == ws.db.revision()
    entry.count_lookup(is_current)
    if is_current:
        return SearchResult.model_validate_json(kept), True
    revision, result = ws.db.known_revision(), find()
    # A notice can tell of a fallback, which the next search may not need.
    if revision and not result.notices:
        entry.keep(f"{revision}\n{result.model_dump_json()}")
    return result, False
