"""The types of metrics, trends, alerts and receipts."""

import datetime as dt

import strawberry

from becausal.gql.context import described, expose
from becausal.gql.registry import node_type
from becausal.reasoning.signals import service
from becausal.schema.claims import Movement
from becausal.schema.signals import AlertState, TrendKind

expose(TrendKind, "What a metric has done. Until its better way is stated, the names give only a direction.")
expose(AlertState, "Whether an episode goes on. It is withdrawn when corrections show that there was none.")


@node_type(description="Something that is measured over time, in one unit.", load=service.get_metrics)
class Metric:
    name: str = described("Its name. Case, hyphens and underscores do not tell metrics apart.")
    unit: str | None = described("The unit that its values are kept in.")
    better: Movement | None = described("Which way is an improvement.")
    signal_count: int = described("How many values it has.")
    first_at: dt.datetime | None = described("The time of the earliest.")
    latest_at: dt.datetime | None = described("The time of the latest.")
    latest_value: float | None = described("The latest.")


@node_type(description="One episode in which a metric was past a watch's limit.", load=service.get_alerts)
class Alert:
    summary: str = described("What happened, in a line.")
    state: AlertState = described("Whether it goes on.")
    metric: str = described("The metric's name.")
    began_at: dt.datetime = described("The time of the first value past the limit.")
    fired_at: dt.datetime = described("The time of the value that made it an episode.")
    value: float = described("That value.")
    limit: float = described("The limit that it passed.")
    worst: float = described("The value furthest past the limit.")
    breaches: int = described("How many values were past it.")
    last_breach_at: dt.datetime = described("The time of the last of those.")
    ended_at: dt.datetime | None = described("When the metric had been calm for long enough.")


@strawberry.type(description="What became of one metric's values.")
class MetricReceipt:
    metric: str = described("Its name.")
    unit: str | None = described("The unit that it is kept in.")
    added: int = described("Values for times that had none.")
    late: int = described("Of those, the ones older than a value that it already had.")
    repeated: int = described("Values that it already had.")
    corrected: int = described("Values that replaced another. The signal keeps its earlier ones.")
    missing: int = described("Empty values, which were skipped.")
    notes: list[str] = described("Conversions, gaps, and values that seem to be in another unit.")


@strawberry.type(description="What became of some signals.")
class SignalReceipt:
    metrics: list[MetricReceipt] = described("By metric.")
    alerts: list[Alert] = described("The alerts that they raised.")


@strawberry.type(description="A week of a metric; or one value, where they come less often.")
class PeriodMean:
    start: dt.datetime = described("When it begins.")
    mean: float = described("The mean of its values.")
    count: int = described("How many there are.")


@strawberry.type(description="What a metric has done over a stretch of time.")
class Trend:
    kind: TrendKind = described("Its class.")
    baseline: float | None = described("The level that it is compared with.")
    level: float | None = described("Where it stands now.")
    settled_at: dt.datetime | None = described("Since when it has held that level.")
    periods: list[PeriodMean] = described("The means that were judged.")
