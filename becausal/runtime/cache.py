"""The LLM's replies, kept in Redis. A cache that cannot be reached is just empty."""

from contextlib import suppress
from datetime import timedelta
from itertools import islice
from typing import cast

from redis import Redis, RedisError

from becausal.schema.errors import Unavailable

_REPLIES = "becausal:llm:reply:"
_PURGES = "becausal:llm:purges"
_KEYS_AT_ONCE = 1000
# A reply that was asked for before a purge may quote what has since been erased, so it is not kept.
_KEEP = """
if (redis.call('GET', KEYS[2]) or '0') == ARGV[1] then redis.call('SET', KEYS[1], ARGV[2], 'EX', ARGV[3]) end
"""


class CacheEntry:
    """The place of one reply, and what it held when it was looked at."""

    def __init__(self, redis: Redis, key: str, lifetime: timedelta) -> None:
        self._redis, self._keys = redis, [_REPLIES + key, _PURGES]
        self._seconds = int(lifetime.total_seconds())
        self.reply: str | None = None
        self._purges = b"0"
        if self._seconds:
            with suppress(RedisError):
                reply, purges = cast(list[bytes | None], redis.mget(self._keys))
                self.reply, self._purges = reply.decode() if reply else None, purges or b"0"

    def keep(self, reply: str) -> None:
        if self._seconds:
            with suppress(RedisError):
                self._redis.register_script(_KEEP)(self._keys, [self._purges, reply, self._seconds])


def purge_replies(redis: Redis) -> int:
    """Drop every cached reply, and return how many there were.

    Erasing a document must call this, with or without an LLM, since one may have been used before. All go,
    because any reply may quote any document that its request showed. Stored claims are not read again.
    """
    try:
        redis.incr(_PURGES)
        keys, purged = redis.scan_iter(f"{_REPLIES}*", count=_KEYS_AT_ONCE), 0
        while batch := list(islice(keys, _KEYS_AT_ONCE)):
            purged += cast(int, redis.delete(*batch))
    except RedisError as error:
        raise Unavailable("Redis may hold quotes, and is not answering; run `becausal doctor`.") from error
    return purged
