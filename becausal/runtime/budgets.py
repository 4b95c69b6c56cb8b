"""How fast and how much all workers together may ask of the LLM. Redis counts; our clock tells the time."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import cast

from redis import Redis, RedisError

from becausal.schema.base import new_id
from becausal.schema.llm import Fault, LlmFailure, LlmSettings, Usage
from becausal.schema.protocols import Clock

_RECENT = "becausal:llm:recent"
_HELD_UNTIL = "becausal:llm:held"
_SPENT = "becausal:llm:spent:"
_SECONDS_TO_KEEP_A_DAY = 3 * 24 * 3600

_TAKE_TURN = """
local now = tonumber(ARGV[1])
local wait = tonumber(redis.call('GET', KEYS[2]) or now) - now
if wait > 0 then return wait end
redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', now - 60000)
if redis.call('ZCARD', KEYS[1]) >= tonumber(ARGV[2]) then
  return tonumber(redis.call('ZRANGE', KEYS[1], 0, 0, 'WITHSCORES')[2]) + 60000 - now
end
redis.call('ZADD', KEYS[1], ARGV[1], ARGV[3])
redis.call('EXPIRE', KEYS[1], 120)
return 0
"""
_HOLD = """
if tonumber(redis.call('GET', KEYS[1]) or 0) < tonumber(ARGV[1]) then
  redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])
end
"""
# An empty limit is no limit.
_SPEND = """
for index, field in ipairs({'tokens', 'cost'}) do
  local limit = tonumber(ARGV[index + 2])
  if limit and tonumber(redis.call('HGET', KEYS[1], field) or 0) + tonumber(ARGV[index]) > limit then
    return 0
  end
end
redis.call('HINCRBY', KEYS[1], 'tokens', ARGV[1])
redis.call('HINCRBYFLOAT', KEYS[1], 'cost', ARGV[2])
redis.call('EXPIRE', KEYS[1], ARGV[5])
return 1
"""


@dataclass(frozen=True)
class RateLimit:
    redis: Redis
    clock: Clock
    requests_per_minute: int

    def take_turn(self) -> float:
        """Zero if a request may go now, which then counts; else the seconds until it is worth asking."""
        arguments: list[int | str] = [self._milliseconds(), self.requests_per_minute, new_id("request")]
        with _failing_closed():
            return int(self.redis.register_script(_TAKE_TURN)([_RECENT, _HELD_UNTIL], arguments)) / 1000

    def hold(self, seconds: float) -> None:
        """A server that tells one worker to wait means all of them."""
        length = int(seconds * 1000) + 1
        with suppress(RedisError):
            self.redis.register_script(_HOLD)([_HELD_UNTIL], [self._milliseconds() + length, length])

    def _milliseconds(self) -> int:
        return int(self.clock.now().timestamp() * 1000)


@dataclass
class Reservation:
    used: Usage


@dataclass(frozen=True)
class DailyBudget:
    """Days are UTC's."""

    redis: Redis
    clock: Clock
    settings: LlmSettings

    @contextmanager
    def reserve(self, most: Usage) -> Iterator[Reservation]:
        """Set aside the most that a call can use, so that calls in flight cannot overspend together.

        The caller sets `used`, and the rest is given back.
        """
        day, limit = self._today(), self.settings.daily_cost
        limits = [self.settings.daily_tokens, "" if limit is None else limit]
        with _failing_closed():
            if not self._spend(day, most.tokens, self._cost(most), limits):
                raise LlmFailure(Fault.OVER_BUDGET)
        reservation = Reservation(used=Usage())
        try:
            yield reservation
        finally:
            used = reservation.used
            with suppress(RedisError):
                self._spend(day, used.tokens - most.tokens, self._cost(used) - self._cost(most), ["", ""])

    def spent_today(self) -> tuple[int, float | None]:
        """Tokens, and their cost if prices are set."""
        with _failing_closed():
            tokens, cost = cast(list[bytes | None], self.redis.hmget(self._today(), ["tokens", "cost"]))
        priced = self.settings.cost(Usage()) is not None
        return max(int(tokens or 0), 0), max(round(float(cost or 0), 8), 0.0) if priced else None

    def _spend(self, day: str, tokens: int, cost: float, limits: list[float | str]) -> bool:
        arguments = [tokens, f"{cost:.12f}", *limits, _SECONDS_TO_KEEP_A_DAY]
        return bool(self.redis.register_script(_SPEND)([day], arguments))

    def _cost(self, usage: Usage) -> float:
        return self.settings.cost(usage) or 0.0

    def _today(self) -> str:
        return f"{_SPENT}{self.clock.now():%Y-%m-%d}"


@contextmanager
def _failing_closed() -> Iterator[None]:
    """Spending that cannot be counted is not allowed."""
    try:
        yield
    except RedisError as error:
        raise LlmFailure(Fault.NO_BUDGET_RECORD) from error
