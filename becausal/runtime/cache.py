"""The LLM's replies and search results, kept in Redis. A cache that cannot be reached is just empty."""

from contextlib import suppress
from datetime import timedelta
from itertools import islice
from typing import Literal, cast

from redis import Redis, RedisError

from becausal.runtime import metrics
from becausal.schema.errors import Unavailable

_ENTRIES = "becausal:cache:"
_PURGES = "becausal:purges"
_KEYS_AT_ONCE = 1000
# What was asked for before a purge may quote what has since been erased, so it is not kept.
_KEEP = """
if (redis.call('GET', KEYS[2]) or '0') == ARGV[1] then redis.call('SET', KEYS[1], ARGV[2], 'EX', ARGV[3]) end
"""


class CacheEntry:
    """The place of one reply, and what it held when it was looked at."""

    def __init__(self, redis: Redis, key: str, lifetime: timedelta, cache: Literal["llm", "search"]) -> None:
        self._redis, self._keys, self._cache = redis, [f"{_ENTRIES}{cache}:{key}", _PURGES], cache
        self._seconds = int(lifetime.total_seconds())
        self.reply: str | None = None
        self._purges = b"0"
        if self._seconds:
            with suppress(RedisError):
                reply, purges = cast(list[bytes | None], redis.mget(self._keys))
                self.reply, self._purges = reply.decode() if reply else None, purges or b"0"

    def count_lookup(self, is_hit: bool) -> None:
        (metrics.CACHE_HITS if is_hit else metrics.CACHE_MISSES).add(self._cache)

    def keep(self, reply: str) -> None:
        if self._seconds:
            with suppress(RedisError):
                self._redis.eval(_KEEP, 2, *self._keys, self._purges.decode(), reply, str(self._seconds))


def purge_replies(redis: Redis) -> int:
    """Drop all that is cached, and return how many entries there were.

    Erasing a document must call this. All go, because any reply may quote any document that its request
    showed. Stored claims are not read again.
    """
    try:
        redis.incr(_PURGES)
        keys, purged = redis.scan_iter(f"{_ENTRIES}*", count=_KEYS_AT_ONCE), 0
        while batch := list(islice(keys, _KEYS_AT_ONCE)):
            purged += cast(int, redis.delete(*batch))
    except RedisError as error:
        raise Unavailable("Redis may hold quotes, and is not answering; run `becausal doctor`.") from error
    return purged
