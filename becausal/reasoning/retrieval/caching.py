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

    The key holds Neo4j's last transaction, so even a write from outside Becausal ends what was kept.
    """
    settings = ws.settings.retrieval
    if not settings.search_cache_seconds or is_trying() or not (revision := ws.db.revision()):
        return find(), False
    engines = [ws.embedder.name, settings.reranker, settings.outlines, ws.llm.name if ws.llm else None]
    key = digest([revision, engines, request.model_dump(mode="json")])
    entry = CacheEntry(ws.redis, key, timedelta(seconds=settings.search_cache_seconds), "search")
    entry.count_lookup()
    if entry.reply is not None:
        return SearchResult.model_validate_json(entry.reply), True
    result = find()
    # A notice can tell of a fallback, which the next search may not need.
    if not result.notices:
        entry.keep(result.model_dump_json())
    return result, False
