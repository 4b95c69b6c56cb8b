"""Scales a series over time, with the levels and the dates that it is read against."""

import datetime as dt
import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from becausal.schema.signals import Series, in_utc
from becausal.web import wording

MOST_VALUES = 20_000
"""The latest, of a longer series."""
WIDTH, HEIGHT = 760, 250
LEFT, TOP, BOTTOM = 58, 34, 222
_FOR_LABELS, _FOR_A_DATE = 138, 48
_COLUMNS = 280
_MOST_DOTS = 60
_LABEL_HEIGHT = 16


class Level(NamedTuple):
    label: str
    value: float | None
    looks: str = ""


class Event(NamedTuple):
    label: str
    on: dt.date | None


class Chart(NamedTuple):
    observed: str
    expected: str
    dots: list[tuple[float, float]]
    rows: list[tuple[float, str]]
    """The value axis: each line's height and label."""
    dates: list[tuple[float, str]]
    levels: list[tuple[Level, float, float]]
    """With the height of its line, and of its label."""
    events: list[tuple[float, str]]
    frame: tuple[int, int, int, int, int, int]


def chart(
    series: Series, levels: Sequence[Level] = (), events: Sequence[Event] = (), expected: Series | None = None
) -> Chart | None:
    if not series:
        return None
    known = [(level, level.value) for level in levels if level.value is not None]
    dated = sorted((in_utc(event.on), event.label) for event in events if event.on)
    ticks = round_ticks([value for _, value in (*series, *(expected or ()), *known)])
    times = [series[0][0], series[-1][0], *(at for at, _ in dated)]
    first, last = min(times), max(times)
    right = WIDTH - (_FOR_LABELS if known else _FOR_A_DATE)
    across = _scale(first.timestamp(), last.timestamp(), LEFT, right)
    up = _scale(ticks[0], ticks[-1], BOTTOM, TOP)

    def points(values: Series) -> list[tuple[float, float]]:
        return [(across(at.timestamp()), up(value)) for at, value in thinned(values)]

    known.sort(key=lambda pair: -pair[1])
    heights = [up(value) for _, value in known]
    days = {
        wording.day(at): across(at.timestamp()) for at in (first + (last - first) * n / 4 for n in range(5))
    }
    return Chart(
        observed=_line(points(series)),
        expected=_line(points(expected or [])),
        dots=points(series) if len(series) <= _MOST_DOTS else [],
        rows=[(up(tick), wording.figure(tick)) for tick in ticks],
        dates=[(x, text) for text, x in days.items()],
        levels=list(zip((level for level, _ in known), heights, _apart(heights), strict=True)),
        events=[(across(at.timestamp()), label) for at, label in dated],
        frame=(WIDTH, HEIGHT, LEFT, right, TOP, BOTTOM),
    )


def round_ticks(values: Sequence[float]) -> list[float]:
    """Round numbers that enclose the values."""
    low, high = min(values), max(values)
    if math.isclose(low, high, rel_tol=1e-3):
        low, high = low - (abs(low) / 10 or 1), high + (abs(high) / 10 or 1)
    power = 10.0 ** math.floor(math.log10((high - low) / 5))
    step = next(size * power for size in (1, 2, 5, 10, 20) if size * power * 5 >= high - low)
    return [count * step for count in range(math.floor(low / step), math.ceil(high / step) + 1)]


def thinned(series: Series) -> Series:
    """The lowest and the highest of each stretch, so that no spike is lost."""
    size = math.ceil(len(series) / _COLUMNS)
    if size <= 2:
        return series
    stretches = (series[start : start + size] for start in range(0, len(series), size))
    kept = {pick(each, key=lambda point: point[1]) for each in stretches for pick in (min, max)}
    return sorted(kept | {series[0], series[-1]})


def _scale(low: float, high: float, start: float, end: float) -> Callable[[float], float]:
    return lambda value: round(
        start + (end - start) * ((value - low) / (high - low) if high > low else 0.5), 1
    )


def _line(points: Sequence[tuple[float, float]]) -> str:
    return " ".join(f"{x},{y}" for x, y in points)


def _apart(heights: Sequence[float]) -> list[float]:
    placed: list[float] = []
    for height in heights:
        placed.append(max(height, placed[-1] + _LABEL_HEIGHT) if placed else height)
    return placed
