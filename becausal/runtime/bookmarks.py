"""Shares Neo4j's bookmarks between processes, so that on a cluster each sees what another has just written.

Without this, an API process could read from a member that lags behind the write which its neighbour
acknowledged. While Redis is down, a process is sure to see only its own writes.
"""

from collections.abc import Iterable
from contextlib import suppress
from typing import cast

from redis import Redis, RedisError

_LATEST = "becausal:bookmarks"
_MOST = 32
"""Writers hand theirs in slightly out of order, so the very last is not always the newest."""
_SECONDS_TO_KEEP = 120
"""Longer than a healthy member lags."""


class SharedBookmarks:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def share(self, bookmarks: Iterable[str]) -> None:
        with suppress(RedisError), self._redis.pipeline() as pipeline:
            for bookmark in bookmarks:
                pipeline.lpush(_LATEST, bookmark)
            pipeline.ltrim(_LATEST, 0, _MOST - 1)
            pipeline.expire(_LATEST, _SECONDS_TO_KEEP)
            pipeline.execute()

    def latest(self) -> list[str]:
        with suppress(RedisError):
            return [one.decode() for one in set(cast(list[bytes], self._redis.lrange(_LATEST, 0, -1)))]
        return []
