"""A prediction as it was frozen, how it turned out, and how well confidence has matched results."""

import datetime as dt
from enum import StrEnum

from pydantic import Field

from becausal.schema.base import Value
from becausal.schema.claims import Movement
from becausal.schema.worldmodel import Ends


class AccuracyRating(StrEnum):
    """How near a prediction's size came."""

    EXACT = "exact"
    CLOSE = "close"
    PARTIAL = "partial"
    MISS = "miss"


class PredictionVerdict(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    INCONCLUSIVE = "inconclusive"


class Prediction(Value):
    id: str
    source: str
    """The id of the hypothesis or answer that made it."""
    outcome: str
    made_on: dt.date
    direction: Movement | None = None
    """Of the metric. None predicts no change."""
    confidence: float | None = Field(None, ge=0, le=1)
    """None for an outcome that nobody expected to move, which calibration leaves out."""
    points: int | None = None
    """The change in satisfaction. None where only a direction is predicted."""
    targeted: bool = True
    metric: str | None = None
    baseline: float | None = None
    baseline_on: dt.date | None = None
    stale: bool = False
    threshold: float | None = None
    satisfaction: int | None = None
    anchor_values: tuple[float, ...] = ()
    anchor_scores: tuple[float, ...] = ()
    model: str | None = None
    edges: tuple[Ends, ...] = ()
    """The edges of `model` that it rests on."""


class AccuracyRecord(Value):
    """One check of one prediction. Only a prediction's latest counts."""

    id: str
    prediction: Prediction
    assessed_on: dt.date
    verdict: PredictionVerdict
    note: str
    rating: AccuracyRating | None = None
    moved: Movement | None = None
    """Which way the metric went, where the data shows that it did."""
    change: float | None = None
    """In the metric's unit."""
    low: float | None = None
    high: float | None = None
    observed: float | None = None
    """The metric's level."""
    points: int | None = None
    side_effect: bool = False
    trend: str | None = None


class EdgeResult(Value):
    """What a result said of one edge."""

    version: str
    cause: str
    effect: str
    agrees: bool
    record: AccuracyRecord


class Trial(Value):
    """A prediction's stated confidence, and its latest verdict."""

    confidence: float
    verdict: PredictionVerdict
    assessed_on: dt.date
    source: str


class CalibrationGroup(Value):
    label: str
    count: int
    confidence: float
    """The mean that was stated."""
    right: float
    """The share that came true."""
    brier: float


class Calibration(Value):
    overall: CalibrationGroup | None
    by_confidence: tuple[CalibrationGroup, ...]
    by_period: tuple[CalibrationGroup, ...]
    by_source: tuple[CalibrationGroup, ...]
    inconclusive: int
    summary: str
