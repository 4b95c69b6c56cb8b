"""Each server process says every few seconds that it is alive, and hands in its counts."""

import threading
import time
from collections import Counter
from contextlib import suppress
from typing import cast

from redis import Redis, RedisError

from becausal.runtime import counters
from becausal.schema.base import new_id

_SEEN = "becausal:processes"
_SECONDS_BETWEEN_SIGNS = 2
_SECONDS_UNTIL_GONE = 30


def announce(redis: Redis, service: str) -> None:
    """For as long as this process lives."""
    name = new_id(service)

    def keep_announcing() -> None:
        while True:
            with suppress(RedisError):
                redis.zadd(_SEEN, {name: _now(redis)})
            counters.flush(redis)
            time.sleep(_SECONDS_BETWEEN_SIGNS)

    threading.Thread(target=keep_announcing, name="presence", daemon=True).start()


def alive(redis: Redis) -> Counter[str]:
    """How many processes of each service there are."""
    redis.zremrangebyscore(_SEEN, "-inf", _now(redis) - _SECONDS_UNTIL_GONE)
    names = cast(list[bytes], redis.zrange(_SEEN, 0, -1))
    return Counter(name.decode().partition("_")[0] for name in names)


def _now(redis: Redis) -> int:
    """Redis's clock is the one that all machines share."""
    return cast(tuple[int, int], redis.time())[0]
