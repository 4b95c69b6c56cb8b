"""Lets one process at a time do something, however long it takes."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from redis import Redis, RedisError

_LEASE_SECONDS = 15


@contextmanager
def taking_turns(redis: Redis, name: str) -> Iterator[None]:
    """A holder that is killed, or a loss of Redis, frees the turn. So the work must be harmless to repeat."""
    lock = redis.lock(f"becausal:{name}", timeout=_LEASE_SECONDS, thread_local=False)
    ended = threading.Event()

    def renew() -> None:
        while not ended.wait(_LEASE_SECONDS / 5):
            with suppress(RedisError):
                lock.reacquire()

    lock.acquire()
    threading.Thread(target=renew, name=f"turn at {name}", daemon=True).start()
    try:
        yield
    finally:
        ended.set()
        with suppress(RedisError):
            lock.release()
