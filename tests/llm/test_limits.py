"""Backoff, the rate limit, the budget and the cache. Two attached workspaces stand for two workers."""

import dataclasses
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from redis import Redis

from becausal.runtime.cache import purge_replies
from becausal.schema.llm import Fault, LlmFailure, Usage
from tests.llm.examples import GREEN, colour_of, span_of
from tests.llm.fake_service import Status

RETRY_INFO = {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": "37.5s"}


def test_pauses_grow_between_tries(ws, service, provider):
    service.script(Status(500), Status(503), GREEN)
    assert colour_of(service.attach(ws, provider)) == "green"
    first, second = service.pauses
    assert 1 <= first <= 1.5 and 2 <= second <= 3


@pytest.mark.parametrize(
    ("kind", "refusal", "seconds"),
    [
        ("openai", Status(429, headers={"Retry-After": "17"}), 17),
        ("openai", Status(429, headers={"retry-after-ms": "9500"}), 9.5),
        ("openai", Status(503, headers={"Retry-After": "Mon, 01 Jun 2026 09:00:45 GMT"}), 45),
        ("gemini", Status(429, headers={"Retry-After": "17"}), 17),
        ("gemini", Status(429, details=(RETRY_INFO,)), 37.5),
    ],
)
def test_the_servers_hint_sets_the_pause(ws, service, kind, refusal, seconds):
    service.script(refusal, GREEN)
    assert colour_of(service.attach(ws, kind)) == "green"
    assert sum(service.pauses) == pytest.approx(seconds, abs=0.1)


@pytest.mark.parametrize("hint", ["soon", "-5", "nan", "inf"])
def test_a_senseless_hint_is_ignored(ws, service, hint):
    service.script(Status(429, headers={"Retry-After": hint}), GREEN)
    assert colour_of(service.attach(ws)) == "green"
    assert sum(service.pauses) <= 1.5


def test_a_long_hint_holds_every_worker_back_and_keeps_none_waiting(ws, service, clock):
    service.script(Status(429, headers={"Retry-After": "1800"}), GREEN)
    one, other = service.attach(ws), service.attach(ws)
    assert [colour_of(one), colour_of(other)] == [Fault.RATE_LIMITED] * 2
    assert (len(service.requests), service.pauses) == (1, [])
    clock.advance(seconds=1801)
    assert colour_of(other) == "green"


def test_a_service_that_is_down_is_left_alone_and_then_tried_again(ws, service, clock):
    ws = service.attach(ws)
    assert {colour_of(ws, f"thing {n}") for n in range(30)} == {Fault.UNREACHABLE}
    assert len(service.requests) == 6
    clock.advance(seconds=61)
    assert (colour_of(ws), len(service.requests)) == (Fault.UNREACHABLE, 9)
    service.otherwise = GREEN
    clock.advance(seconds=61)
    assert colour_of(ws) == Fault.UNREACHABLE, "the second rest is longer"
    clock.advance(seconds=60)
    assert colour_of(ws) == "green"


def test_workers_share_one_rate_limit(ws, service, clock):
    moments = []
    service.otherwise = lambda _: moments.append(clock.now()) or GREEN
    workers = [service.attach(ws, requests_per_minute=3) for _ in range(2)]
    assert {colour_of(workers[n % 2], f"thing {n}") for n in range(7)} == {"green"}
    assert all(
        (later - earlier).total_seconds() > 59.9 for earlier, later in zip(moments, moments[3:], strict=False)
    )
    assert sum(service.pauses) == pytest.approx(120, abs=1)


@pytest.mark.parametrize(
    "budget", [{"daily_tokens": 500}, {"daily_cost": 0.5, "input_price": 1000, "output_price": 1000}]
)
def test_workers_share_one_budget_which_is_new_each_day(ws, service, clock, budget):
    service.otherwise = GREEN
    workers = [service.attach(ws, **budget) for _ in range(2)]
    outcomes = [colour_of(workers[n % 2], f"thing {n}") for n in range(5)]
    assert outcomes == ["green"] * 3 + [Fault.OVER_BUDGET] * 2
    assert workers[0].llm.line.budget.spent_today()[0] == 360
    assert colour_of(workers[1], "thing 0") == "green", "a cached reply is free"
    clock.advance(days=1)
    assert colour_of(workers[0], "thing 9") == "green"


def test_calls_in_flight_cannot_overspend_together(ws, service):
    budget = service.attach(ws, daily_tokens=1000).llm.line.budget

    def spend(_):
        try:
            with budget.reserve(Usage(input_tokens=300)) as reserved:
                reserved.used = Usage(input_tokens=300)
        except LlmFailure:
            return False
        return True

    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(spend, range(16))) == 3


def test_a_refused_request_costs_nothing(ws, service):
    ws = service.attach(ws, input_price=1, output_price=1)
    colour_of(ws)
    assert ws.llm.line.budget.spent_today() == (0, 0)


def test_nothing_is_spent_while_it_cannot_be_counted(ws, service):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        cut_off = dataclasses.replace(ws, redis=Redis(*deaf.getsockname()))
        assert colour_of(service.attach(cut_off)) == Fault.NO_BUDGET_RECORD
    assert service.requests == []


def test_a_reply_is_cached_by_content_and_model(ws, service):
    service.otherwise = GREEN
    small = service.attach(ws)
    colour_of(small)
    span = span_of(lambda: colour_of(service.attach(ws)))
    assert (span["cached"], span["input_tokens"], len(service.requests)) == (True, 0, 1)
    colour_of(small, "moss")
    colour_of(service.attach(ws, model="large"))
    assert len(service.requests) == 3


def test_a_failure_is_not_cached(ws, service):
    service.script("no", "no", GREEN)
    ws = service.attach(ws)
    assert [colour_of(ws), colour_of(ws)] == [Fault.MALFORMED, "green"]


def test_the_cache_can_be_turned_off(ws, service):
    service.otherwise = GREEN
    colour_of(service.attach(ws, cache_days=0))
    assert purge_replies(ws.redis) == 0


def test_a_reply_that_arrives_after_a_purge_is_not_kept(ws, service):
    service.script(GREEN, lambda _: (purge_replies(ws.redis), GREEN)[1])
    ws = service.attach(ws)
    assert [colour_of(ws), colour_of(ws, "moss")] == ["green", "green"]
    assert ws.redis.keys("becausal:cache:llm:*") == []
    assert ws.llm.line.budget.spent_today()[0] == 240
