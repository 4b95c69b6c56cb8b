"""Picks the values that an estimate rests on, and says which it left out."""

import datetime as dt
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from becausal.reasoning.impact.noise import Array
from becausal.reasoning.impact.seasons import days_of, usual_gap
from becausal.schema.errors import InvalidInput
from becausal.schema.signals import Series

FEWEST_BEFORE = 4
FEWEST_BEFORE_WITH_CONTROL = 3
FEWEST_AFTER = 2
MOST_A_SIDE = 1500
_DAY = dt.timedelta(days=1)


class TooLittleData(InvalidInput):
    """There are too few values on one side of the change."""


@dataclass(frozen=True)
class Sample:
    times: list[dt.datetime]
    values: Array
    controls: dict[str, Array]
    before: int
    notes: list[str]

    @property
    def after(self) -> int:
        return len(self.times) - self.before

    @property
    def steps(self) -> Array:
        days = days_of(self.times)
        return days / usual_gap(days)


def sample_of(
    series: Series, since: dt.datetime, settled: dt.datetime, controls: Mapping[str, Series]
) -> Sample:
    notes: list[str] = []
    if _is_finer_than_needed(series, since):
        series = _daily(series, since)
        controls = {name: _daily(control, since) for name, control in controls.items()}
        notes.append("Values were averaged by day.")
    known = {name: dict(control) for name, control in controls.items()}
    shared = [point for point in series if all(point[0] in control for control in known.values())]
    if len(shared) < len(series):
        notes.append(f"{len(series) - len(shared)} values have no control value, and were left out.")
    earlier = [point for point in shared if point[0] < since]
    later = [point for point in shared if point[0] >= settled]
    _require_enough(len(earlier), len(later), FEWEST_BEFORE_WITH_CONTROL if known else FEWEST_BEFORE)
    if max(len(earlier), len(later)) > MOST_A_SIDE:
        notes.append(f"Only the {MOST_A_SIDE:,} values nearest to the change, on each side, were used.")
    earlier, later = earlier[-MOST_A_SIDE:], later[:MOST_A_SIDE]
    times = [at for at, _ in earlier + later]
    return Sample(
        times,
        np.array([value for _, value in earlier + later], dtype=float),
        {name: np.array([control[at] for at in times], dtype=float) for name, control in known.items()},
        len(earlier),
        notes,
    )


def _is_finer_than_needed(series: Series, since: dt.datetime) -> bool:
    if len(series) < 3 or since - series[0][0] < 14 * _DAY or series[-1][0] - since < 2 * _DAY:
        return False
    return usual_gap(days_of([at for at, _ in series])) < 0.6


def _daily(series: Series, since: dt.datetime) -> Series:
    """Days are counted from the change, so that none lies on both sides of it."""
    days: dict[int, list[float]] = defaultdict(list)
    for at, value in series:
        days[(at - since) // _DAY].append(value)
    return [(since + day * _DAY, fmean(values)) for day, values in days.items()]


def _require_enough(before: int, after: int, fewest_before: int) -> None:
    if before < fewest_before:
        raise TooLittleData(
            f"An estimate needs {fewest_before} values before the change, and there are {before}; "
            "add earlier values, or check the date."
        )
    if after < FEWEST_AFTER:
        raise TooLittleData(
            f"An estimate needs {FEWEST_AFTER} values after the change, and there are {after}; "
            "wait for more, or check the date."
        )
