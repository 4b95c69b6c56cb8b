"""Metrics, the signals that measure them, and the alerts that they raise."""

import datetime as dt
import unicodedata
from enum import StrEnum
from typing import NamedTuple

from pydantic import Field, FiniteFloat

from becausal.schema.base import Value, stable_id
from becausal.schema.claims import Movement
from becausal.schema.documents import ReadOptions

LONGEST_METRIC = 200
LONGEST_UNIT = 40
LONGEST_OBSERVATION = 5000
MOST_SIGNALS_A_CALL = 10_000
MOST_METRICS_A_LOAD = 1000
MOST_IN_A_ROW = 1000
MOST_CALM_DAYS = 3660

Series = list[tuple[dt.datetime, float]]
"""In order of time, in UTC."""


def metric_id(name: str) -> str:
    """Alike for `Error rate`, `error_rate` and `error-rate`."""
    words = unicodedata.normalize("NFKC", name).replace("_", " ").replace("-", " ").casefold().split()
    return stable_id("metric", " ".join(words))


def in_utc(moment: dt.date | dt.datetime) -> dt.datetime:
    """A day is its first moment, and a time without a zone is taken to be in UTC."""
    if not isinstance(moment, dt.datetime):
        return dt.datetime(moment.year, moment.month, moment.day, tzinfo=dt.UTC)
    return moment.astimezone(dt.UTC) if moment.tzinfo else moment.replace(tzinfo=dt.UTC)


class Metric(Value):
    id: str
    name: str
    unit: str | None = None
    better: Movement | None = None
    """Which way is an improvement."""
    signal_count: int = 0
    first_at: dt.datetime | None = None
    latest_at: dt.datetime | None = None
    latest_value: float | None = None


class Reading(NamedTuple):
    """A value on its way in. It is a tuple, as a file may hold a million."""

    metric: str
    at: dt.datetime
    value: float | None
    unit: str | None = None


class TableRequest(Value):
    """How to read a table of signals."""

    name: str
    time: str | None = None
    """The column of dates, where it cannot be told."""
    options: ReadOptions = ReadOptions()


class MetricReceipt(Value):
    """What became of one metric's values in a load."""

    metric: str
    unit: str | None = None
    added: int = 0
    late: int = 0
    """Of those added, the ones older than a value that the metric already had."""
    repeated: int = 0
    corrected: int = 0
    missing: int = 0
    notes: tuple[str, ...] = ()


class Threshold(Value):
    above: FiniteFloat | None = None
    below: FiniteFloat | None = None
    in_a_row: int = Field(1, ge=1, le=MOST_IN_A_ROW)
    """How many values in a row must be past it before an episode begins."""
    calm_days: int = Field(7, ge=0, le=MOST_CALM_DAYS)
    """How long the metric must stay within it before the episode ends."""


class Watch(Value):
    id: str
    metric: Metric
    threshold: Threshold
    since: dt.datetime
    until: dt.datetime | None = None
    owner: str | None = None
    """The id of the implementation that it guards, if any."""


class AlertState(StrEnum):
    OPEN = "open"
    ENDED = "ended"
    WITHDRAWN = "withdrawn"
    """Corrected or late values showed that there was no such episode."""


class Episode(Value):
    began_at: dt.datetime
    fired_at: dt.datetime
    """The time of the value that made it an episode."""
    value: float
    limit: float
    worst: float
    breaches: int
    last_breach_at: dt.datetime
    ended_at: dt.datetime | None = None


class Alert(Episode):
    id: str
    summary: str
    state: AlertState
    metric: str
    metric_id: str
    watch_id: str
    owner: str | None = None


class SignalReceipt(Value):
    metrics: tuple[MetricReceipt, ...]
    alerts: tuple[Alert, ...] = ()
    """Those that it raised."""
    notes: tuple[str, ...] = ()


class Observation(Value):
    """What a person saw, in their own words."""

    id: str
    text: str
    at: dt.datetime
    observed_by: str
    about: str
    """The id of a metric, an implementation or the like."""


class TrendKind(StrEnum):
    """Where it is not known which way is better, a trend is named by its direction."""

    TOO_LITTLE_DATA = "too_little_data"
    STEADY = "steady"
    IMPROVING = "improving"
    IMPROVED_AND_STABILIZED = "improved_and_stabilized"
    DEGRADING = "degrading"
    DEGRADED_AND_STABILIZED = "degraded_and_stabilized"
    RISING = "rising"
    ROSE_AND_STABILIZED = "rose_and_stabilized"
    FALLING = "falling"
    FELL_AND_STABILIZED = "fell_and_stabilized"
    REVERTED = "reverted"


class PeriodMean(Value):
    start: dt.datetime
    mean: float
    count: int


class Trend(Value):
    kind: TrendKind
    baseline: float | None = None
    level: float | None = None
    """Where it stands now: the mean since it settled, or else of the last period."""
    settled_at: dt.datetime | None = None
    periods: tuple[PeriodMean, ...] = ()
    """Weeks, counted from the start, for values that come daily or more often; else each value."""


class SignalSource(Value):
    """A SQL query whose rows are signals. It never holds a credential."""

    id: str
    name: str
    location: str
    query: str
    secret_env: str | None = None
    schedule: str | None = None
    next_sync_at: dt.datetime | None = None
    synced_at: dt.datetime | None = None
    error: str | None = None
    """Why the last sync failed, if it did."""
