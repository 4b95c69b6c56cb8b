"""Counters and histograms that all processes add to, so that any one of them can report the totals.

Each process counts in memory, and now and then adds what it has to one Redis hash.
"""

import json
import math
import threading
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import cast

from prometheus_client.core import CounterMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.utils import floatToGoString
from redis import Redis, RedisError

_TOTALS = "becausal:metrics"
_SUM = "sum"

Key = tuple[str, tuple[str, ...], str]
"""A metric's name, its labels' values, and a histogram's bucket or sum."""
Totals = dict[Key, float]

_pending: Totals = defaultdict(float)
_lock = threading.Lock()


@dataclass(frozen=True)
class Counter:
    name: str
    help: str
    labels: tuple[str, ...] = ()
    known: tuple[str, ...] = ()
    """Values of its one label that start at zero: Prometheus misses the first rise of a new series."""

    def add(self, *labels: str, amount: float = 1) -> None:
        _add({(self.name, labels, ""): amount})

    def family(self, totals: Totals) -> Metric:
        family = CounterMetricFamily(self.name, self.help, labels=self.labels)
        for labels in _series(self, totals):
            family.add_metric(labels, totals.get((self.name, labels, ""), 0))
        return family


@dataclass(frozen=True)
class Histogram:
    name: str
    help: str
    bounds: Sequence[float]
    labels: tuple[str, ...] = ()
    known: tuple[str, ...] = ()

    def observe(self, value: float, *labels: str) -> None:
        bound = next((bound for bound in self.bounds if value <= bound), math.inf)
        _add({(self.name, labels, floatToGoString(bound)): 1, (self.name, labels, _SUM): value})

    def family(self, totals: Totals) -> Metric:
        family = HistogramMetricFamily(self.name, self.help, labels=self.labels)
        for labels in _series(self, totals):
            buckets = list(self._buckets(totals, labels))
            family.add_metric(labels, buckets, totals.get((self.name, labels, _SUM), 0))
        return family

    def _buckets(self, totals: Totals, labels: tuple[str, ...]) -> Iterator[tuple[str, float]]:
        count = 0.0
        for bound in map(floatToGoString, (*self.bounds, math.inf)):
            count += totals.get((self.name, labels, bound), 0)
            yield bound, count


def _series(metric: Counter | Histogram, totals: Totals) -> list[tuple[str, ...]]:
    if not metric.labels:
        return [()]
    seen = {labels for name, labels, _ in totals if name == metric.name and len(labels) == len(metric.labels)}
    return sorted(seen | {(value,) for value in metric.known})


def _add(amounts: Totals) -> None:
    with _lock:
        for key, amount in amounts.items():
            _pending[key] += amount


def flush(redis: Redis) -> None:
    """While Redis is down, the counts wait here."""
    with _lock:
        amounts = dict(_pending)
        _pending.clear()
    try:
        with redis.pipeline() as pipeline:
            for key, amount in amounts.items():
                pipeline.hincrbyfloat(_TOTALS, json.dumps(key), amount)
            pipeline.execute()
    except RedisError:
        _add(amounts)


def totals(redis: Redis) -> Totals:
    flush(redis)
    stored = cast(dict[bytes, bytes], redis.hgetall(_TOTALS))
    keyed = ((json.loads(key), float(value)) for key, value in stored.items())
    return {(name, tuple(labels), part): value for (name, labels, part), value in keyed}
