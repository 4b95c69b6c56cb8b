"""The estimated effect of a change on a metric."""

import datetime as dt
from enum import StrEnum

from becausal.schema.base import Value
from becausal.schema.claims import Movement
from becausal.schema.signals import TableRequest
from becausal.schema.wording import amount


class CurvePoint(Value):
    at: dt.datetime
    observed: float
    expected: float
    """What the metric would have been without the change."""


class Impact(Value):
    change: float
    """The mean effect over the values after the change, in the metric's unit."""
    low: float
    high: float
    """With `low`, its 95% interval."""
    relative: float | None
    """As a fraction of `expected`; None where that is near zero."""
    observed: float
    expected: float
    since: dt.datetime
    before: int
    after: int
    """With `before`, how many values there were on each side."""
    autocorrelation: float
    method: str
    notes: tuple[str, ...] = ()
    curve: tuple[CurvePoint, ...] = ()

    @property
    def direction(self) -> Movement | None:
        """None when the interval includes zero."""
        return Movement.UP if self.low > 0 else Movement.DOWN if self.high < 0 else None


class PlotFormat(StrEnum):
    PNG = "png"
    SVG = "svg"
    PDF = "pdf"


class ImpactRequest(Value):
    table: TableRequest
    since: str
    """As it was typed: a date, or a period's number."""
    metric: str | None = None
    """A column, or a name in the column of metrics. It may be left out where there is only one."""
    settled: str | None = None
    controls: tuple[str, ...] = ()
    group: str | None = None
    """A column that tells places or groups apart. All but `treated` are controls."""
    treated: str | None = None
    season: int | None = None


class MetricImpact(Impact):
    """An estimate, with the names that a reader needs."""

    metric: str
    unit: str | None = None
    numbers: tuple[float, ...] = ()
    """Where periods are numbered, the number of each point of the curve. Its dates then mean nothing."""

    @property
    def summary(self) -> str:
        # A change in a percentage is in points, or it would be read as a relative one.
        unit = "points" if self.unit == "%" else self.unit
        interval = " to ".join(amount(each, unit, signed=True) for each in (self.low, self.high))
        if self.direction is None:
            change = amount(self.change, unit, signed=True)
            return f"No clear effect on {self.metric}: {change} (95% interval {interval})."
        share = "" if self.relative is None else f", or {abs(self.relative):.1%}"
        way = "rose above" if self.direction is Movement.UP else "fell below"
        change = amount(abs(self.change), unit)
        return f"{self.metric} {way} its course by {change}{share} (95% interval {interval})."
