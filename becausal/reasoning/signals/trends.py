"""Says what a series has done: moved or not, for better or worse, and whether it has settled."""

import datetime as dt
from collections import defaultdict
from itertools import pairwise
from statistics import fmean, linear_regression, median

from becausal.schema.claims import Movement
from becausal.schema.signals import PeriodMean, Series, Trend, TrendKind, in_utc

_FEWEST_PERIODS = 3
_CLEAR = 3.0
"""Standard errors. More than the usual two, since neighbouring values are seldom independent."""
_SETTLED = 0.35
"""The pace of the last periods, as a share of the pace over all of them."""
_WEEK = dt.timedelta(weeks=1)
_KINDS = {
    "good": (TrendKind.IMPROVING, TrendKind.IMPROVED_AND_STABILIZED),
    "bad": (TrendKind.DEGRADING, TrendKind.DEGRADED_AND_STABILIZED),
    Movement.UP: (TrendKind.RISING, TrendKind.ROSE_AND_STABILIZED),
    Movement.DOWN: (TrendKind.FALLING, TrendKind.FELL_AND_STABILIZED),
}


def classify(
    series: Series,
    baseline: float | None = None,
    better: Movement | None = None,
    start: dt.date | dt.datetime | None = None,
) -> Trend:
    """Of the values from `start` on. Without a `baseline`, the first period is one."""
    series = [point for point in series if start is None or point[0] >= in_utc(start)]
    periods = _periods(series, in_utc(start) if start else None) if series else []
    # A part of a week holds only some of its days, which may be its best or its worst.
    fullest = max((period.count for period in periods), default=0)
    whole = [period for period in periods if period.count > fullest / 2]
    if len(whole) < _FEWEST_PERIODS:
        level = fmean(value for _, value in series) if series else None
        return Trend(kind=TrendKind.TOO_LITTLE_DATA, baseline=baseline, level=level, periods=tuple(periods))
    means = [period.mean for period in whole]
    origin = means[0] if baseline is None else baseline
    tail = means[-max(_FEWEST_PERIODS, len(means) // 3) :]
    noise = _noise(series, whole)
    pace = linear_regression(range(len(tail)), tail).slope
    moved = fmean(tail) - origin
    doubt = max(
        _CLEAR * noise * (1 / len(tail) + (1 if baseline is None else 0.25)) ** 0.5, abs(origin) / 100
    )
    found = Trend(kind=TrendKind.STEADY, baseline=origin, level=fmean(tail), periods=tuple(periods))
    if abs(moved) <= doubt and abs(means[-1] - origin) <= 2 * doubt:
        away = any(min(abs(a - origin), abs(b - origin)) > 2 * doubt for a, b in pairwise(means))
        return found.model_copy(update={"kind": TrendKind.REVERTED}) if away else found
    usual_pace = abs(moved) / len(means)
    pace_doubt = 2 * noise * (12 / (len(tail) ** 3 - len(tail))) ** 0.5
    settled = abs(pace) <= max(_SETTLED * usual_pace, min(pace_doubt, 2 * _SETTLED * usual_pace))
    way = Movement.UP if (moved if settled else means[-1] - origin) > 0 else Movement.DOWN
    moving, stable = _KINDS[way if better is None else "good" if way is better else "bad"]
    if not settled:
        return found.model_copy(update={"kind": moving, "level": means[-1]})
    near = max(_CLEAR * noise, abs(moved) / 10)
    settled_at = _settled_at(whole, len(tail), fmean(tail), near)
    return found.model_copy(update={"kind": stable, "settled_at": settled_at})


def _periods(series: Series, start: dt.datetime | None) -> list[PeriodMean]:
    gaps = [later - first for (first, _), (later, _) in pairwise(series)]
    if gaps and sorted(gaps)[len(gaps) // 2] > _WEEK / 2:
        return [PeriodMean(start=at, mean=value, count=1) for at, value in series]
    first = start or in_utc(series[0][0].date())
    weeks: dict[int, list[float]] = defaultdict(list)
    for at, value in series:
        weeks[(at - first) // _WEEK].append(value)
    return [
        PeriodMean(start=first + n * _WEEK, mean=fmean(found), count=len(found)) for n, found in weeks.items()
    ]


def _noise(series: Series, periods: list[PeriodMean]) -> float:
    """Of a period's mean. It is taken from second differences, in which a steady pace does not count."""
    means = [period.mean for period in periods]
    bends = [abs(a - 2 * b + c) for a, b, c in zip(means, means[1:], means[2:], strict=False)]
    between = 1.48 * median(bends) / 6**0.5
    count = int(median(period.count for period in periods))
    if count == 1:
        return between
    # Over a few weeks, real movement passes for noise. The scatter from day to day, with the weekly
    # season differenced away, sets bounds: autocorrelation seldom more than trebles a mean's error.
    moves = [later - first for (_, first), (_, later) in zip(series, series[count:], strict=False)]
    within = 1.48 * median(abs(b - a) for a, b in pairwise(moves)) / 2 / count**0.5
    return float(min(max(between, 1.5 * within), 3 * within))


def _settled_at(periods: list[PeriodMean], tail: int, level: float, near: float) -> dt.datetime:
    index = len(periods) - tail
    while index and abs(periods[index - 1].mean - level) <= near:
        index -= 1
    return periods[index].start
