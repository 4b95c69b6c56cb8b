"""Gets one request through to a provider: in its turn, within the budget, and again after a passing fault."""

import random
import threading
from collections.abc import Callable
from datetime import datetime, timedelta

from redis import Redis

from becausal.language.llm.provider import Provider, Request, Response, message_tokens
from becausal.runtime.budgets import DailyBudget, RateLimit
from becausal.runtime.telemetry import Span
from becausal.schema.llm import Fault, LlmFailure, LlmSettings, Usage
from becausal.schema.protocols import Clock

_MOST_TRIES = {Fault.UNREACHABLE: 3, Fault.TIMEOUT: 2, Fault.RATE_LIMITED: 5}
_FIRST_PAUSE = 1.0
_LONGEST_PAUSE = 120.0
"""A server that asks for a longer one has run out of quota, and nobody should be kept waiting for that."""
_LONGEST_HOLD = 3600.0
_FAILURES_TO_BE_DOWN = {
    Fault.DENIED: 1,
    Fault.NO_SUCH_MODEL: 1,
    Fault.RATE_LIMITED: 1,
    Fault.UNREACHABLE: 2,
    Fault.TIMEOUT: 2,
}
_FIRST_REST = timedelta(minutes=1)
_LONGEST_REST = timedelta(minutes=8)


class Meter:
    """Keeps a span's tokens and cost up to date, over all its tries."""

    def __init__(self, step: Span, settings: LlmSettings) -> None:
        self._step, self._settings = step, settings
        self._usage, self._requests = Usage(), 0
        self._note()

    def add(self, usage: Usage, *, estimated: bool = False) -> None:
        self._usage += usage
        self._requests += 1
        self._note()
        if estimated:
            self._step.note(tokens_estimated=True)

    def _note(self) -> None:
        cost = self._settings.cost(self._usage)
        self._step.note(requests=self._requests, cost=cost, **self._usage.model_dump())


class Outage:
    """Once calls keep failing, the next ones fail at once, until the service has had a rest.

    Each rest is twice the last, since finding out that a hung server is still hung takes minutes too.
    """

    def __init__(self, clock: Clock) -> None:
        self._clock, self._lock = clock, threading.Lock()
        self._failures, self._rest = 0, _FIRST_REST
        self._known: tuple[Fault, datetime] | None = None

    def refuse_if_down(self) -> None:
        if fault := self._resting_from():
            raise LlmFailure(fault)

    def _resting_from(self) -> Fault | None:
        known = self._known
        return known[0] if known and self._clock.now() < known[1] else None

    def note(self, fault: Fault | None) -> None:
        with self._lock:
            if fault is None:
                self._failures, self._rest, self._known = 0, _FIRST_REST, None
            elif fault in _FAILURES_TO_BE_DOWN and not self._resting_from():
                self._failures += 1
                if self._failures >= _FAILURES_TO_BE_DOWN[fault]:
                    self._known = fault, self._clock.now() + self._rest
                    self._rest = min(2 * self._rest, _LONGEST_REST)


class Line:
    def __init__(
        self, settings: LlmSettings, redis: Redis, clock: Clock, sleep: Callable[[float], None]
    ) -> None:
        self.budget = DailyBudget(redis, clock, settings)
        self._rate = RateLimit(redis, clock, settings.requests_per_minute)
        self._settings, self._clock, self._sleep = settings, clock, sleep
        self._outage = Outage(clock)
        self._connecting = threading.Lock()
        self._provider: Provider | None = None

    def send(self, request: Request, meter: Meter, deadline: datetime | None = None) -> Response:
        tries = 0
        while True:
            self._wait_for_turn(deadline)
            tries += 1
            try:
                response = self._try(request, meter, deadline)
            except LlmFailure as failure:
                self._back_off(failure, tries, deadline)
            else:
                self._outage.note(None)
                return response

    def _wait_for_turn(self, deadline: datetime | None) -> None:
        self._outage.refuse_if_down()
        if self._seconds_left(deadline) <= 0:
            raise LlmFailure(Fault.TIMEOUT)
        while pause := self._rate.take_turn():
            if pause > min(_LONGEST_PAUSE, self._seconds_left(deadline)):
                raise LlmFailure(Fault.RATE_LIMITED, pause)
            self._sleep(pause)
            self._outage.refuse_if_down()

    def _try(self, request: Request, meter: Meter, deadline: datetime | None) -> Response:
        asked = Usage(input_tokens=request.input_tokens)
        timeout = min(self._settings.timeout_seconds, max(self._seconds_left(deadline), 1.0))
        with self.budget.reserve(asked + Usage(output_tokens=request.most_tokens)) as reserved:
            try:
                response = self._connected().send(request, timeout)
            except LlmFailure as failure:
                # A request that we stopped waiting for was probably read, and billed.
                abandoned = failure.fault is Fault.TIMEOUT
                reserved.used = asked if abandoned else Usage()
                meter.add(reserved.used, estimated=abandoned)
                raise
            reserved.used = response.usage or asked + Usage(output_tokens=message_tokens(response.message))
            meter.add(reserved.used, estimated=response.usage is None)
        return response

    def _back_off(self, failure: LlmFailure, tries: int, deadline: datetime | None) -> None:
        """Wait before the next try, or raise the failure if there will be none."""
        # Jitter keeps workers that failed together from returning together.
        pause = max(failure.retry_after or 0, _FIRST_PAUSE * 2 ** (tries - 1) * random.uniform(1, 1.5))
        if failure.retry_after:
            self._rate.hold(min(failure.retry_after, _LONGEST_HOLD))
        if tries >= _MOST_TRIES.get(failure.fault, 1):
            self._outage.note(failure.fault)
            raise failure
        if pause > min(_LONGEST_PAUSE, self._seconds_left(deadline)):
            raise failure
        self._sleep(pause)

    def _seconds_left(self, deadline: datetime | None) -> float:
        return (deadline - self._clock.now()).total_seconds() if deadline else float("inf")

    def _connected(self) -> Provider:
        with self._connecting:
            self._provider = self._provider or _connect(self._settings, self._clock)
            return self._provider


def _connect(settings: LlmSettings, clock: Clock) -> Provider:
    """Each SDK takes seconds to import, so only the one in use is, and not before it is needed."""
    if settings.provider == "gemini":
        from becausal.language.llm.gemini import Gemini

        return Gemini(settings, clock)
    from becausal.language.llm.openai import OpenAiCompatible

    return OpenAiCompatible(settings, clock)
