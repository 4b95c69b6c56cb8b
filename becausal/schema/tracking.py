"""An answer's prediction, checked against a metric."""

import datetime as dt

from becausal.schema.base import Value
from becausal.schema.claims import Movement
from becausal.schema.predictions import PredictionVerdict
from becausal.schema.signals import TableRequest


class TrackRequest(Value):
    answer: str
    since: str
    """When the change was made, as it was typed."""
    table: TableRequest | None = None
    metric: str | None = None
    """With a table, its column, if that cannot be told. Without one, a stored metric."""
    outcome: str | None = None
    inverse: bool = False
    """The metric falls when the outcome rises, as retention does with churn."""
    settled: str | None = None
    controls: tuple[str, ...] = ()


class Tracking(Value):
    id: str
    answer: str
    outcome: str
    metric: str
    since: dt.datetime
    predicted: Movement
    """Of the outcome."""
    verdict: PredictionVerdict
    summary: str
    change: float
    low: float
    high: float
    relative: float | None = None
    method: str
    notes: tuple[str, ...] = ()
    edges: tuple[str, ...] = ()
    """Those that the result is evidence on, drawn as `price → churn`."""
    draft: str | None = None
    """The version of the model that a wrong prediction put up for review."""
    tracked_by: str
    tracked_at: dt.datetime
