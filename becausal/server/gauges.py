"""All that `/metrics` reports. It is read from Redis and the graph, so every API process says the same."""

import time
from collections.abc import Iterator, Mapping
from datetime import timedelta

from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector
from redis import RedisError

from becausal.graph.database import POOL_SIZE
from becausal.runtime import counters, metrics, presence
from becausal.runtime.budgets import DailyBudget
from becausal.schema.llm import LlmFailure
from becausal.schema.runs import RunState
from becausal.schema.worldmodel import ModelStatus, Strength
from becausal.workspace import Workspace

_SECONDS_BETWEEN_WEIGHINGS = 600
"""Listing a bucket is slow, and is paid for."""

Reading = float | Mapping[str, float] | None


class Everything(Collector):
    """While one store is down, the other's metrics are still reported."""

    def __init__(self, ws: Workspace) -> None:
        self._ws = ws
        self._weighed: tuple[float, int] | None = None

    def collect(self) -> Iterator[Metric]:
        up = {"neo4j": self._ws.db.is_answering(), "redis": True}
        try:
            yield from list(self._shared())
        except (RedisError, LlmFailure):
            up["redis"] = False
        if up["neo4j"]:
            yield from (*self._activity(), *self._models())
        yield _gauge("store_up", "Whether each store answers.", up, "store")
        yield _gauge("original_bytes", "The size of the original files.", self._original_bytes())

    def _shared(self) -> Iterator[Metric]:
        ws = self._ws
        totals, alive = counters.totals(ws.redis), presence.alive(ws.redis)
        yield from (metric.family(totals) for metric in metrics.EVERY)
        yield _gauge("processes", "Live server processes.", {"api": 0, "worker": 0, **alive}, "service")
        yield _gauge("neo4j_pool_size", "Connections that they may hold.", POOL_SIZE * max(alive.total(), 1))
        tokens, cost = DailyBudget(ws.redis, ws.clock, ws.settings.llm).spent_today()
        yield _gauge("llm_tokens_today", "Tokens used since midnight, UTC.", tokens)
        yield _gauge("llm_cost_today", "Their cost; 0 unless prices are set.", cost or 0)
        limit = ws.settings.llm.requests_per_minute
        yield _gauge("llm_request_limit", "LLM requests allowed in a minute.", limit)

    def _activity(self) -> Iterator[Metric]:
        now = self._ws.clock.now()
        [row] = self._ws.db.read("gauges/activity", day=now - timedelta(days=1), week=now - timedelta(days=7))
        waiting = dict.fromkeys((RunState.QUEUED, RunState.RUNNING), 0) | dict(row["unfinished"])
        yield _gauge("runs_unfinished", "Runs that have not ended.", waiting, "state")
        yield _gauge("reward", "The mean reward of the last seven days' runs.", dict(row["rewards"]), "kind")
        yield _gauge("answers_last_day", "Questions answered in the last 24 hours.", row["answers"])
        yield _gauge("answer_citations", "Their mean number of citations.", row["citations"])
        yield _gauge("models_last_week", "Models in the last seven days.", row["models"], "event")
        yield _gauge("graph_elements", "The size of the graph.", row["elements"], "kind")

    def _models(self) -> Iterator[Metric]:
        [row] = self._ws.db.read("gauges/models")
        statuses = dict.fromkeys(ModelStatus, 0) | dict(row["statuses"])
        approved = statuses[ModelStatus.ACTIVE] + statuses[ModelStatus.RETIRED]
        judged = approved + statuses[ModelStatus.REJECTED] + statuses[ModelStatus.CHANGES_REQUESTED]
        ages = {domain: (self._ws.clock.now() - at).total_seconds() for domain, at in row["approvals"]}
        strengths = dict.fromkeys(Strength, 0) | dict(row["strengths"])
        yield _gauge("models", "Versions of world models.", statuses, "status")
        share = approved / judged if judged else None
        yield _gauge("model_approval_ratio", "The share of reviewed versions that were approved.", share)
        yield _gauge("model_age_seconds", "Time since the active version was approved.", ages, "domain")
        yield _gauge("edges", "Edges of the active models.", strengths, "strength")
        yield _gauge(
            "edge_confidence", "Their mean confidence: the quality of the evidence.", row["confidence"]
        )
        yield _gauge("edge_provenance_ratio", "The share with a quote from a current document.", row["cited"])

    def _original_bytes(self) -> int:
        if not self._weighed or time.monotonic() - self._weighed[0] > _SECONDS_BETWEEN_WEIGHINGS:
            self._weighed = time.monotonic(), sum(size for _, size in self._ws.files.every())
        return self._weighed[1]


def _gauge(name: str, help: str, reading: Reading, label: str | None = None) -> Metric:
    """A mean of nothing has no sample, and is not zero."""
    gauge = GaugeMetricFamily(f"becausal_{name}", help, labels=[label] if label else [])
    if isinstance(reading, Mapping):
        for key, value in reading.items():
            gauge.add_metric([str(key)], float(value))
    elif reading is not None:
        gauge.add_metric([], reading)
    return gauge
