"""An interrupted time series: how far a metric left the course that it was on."""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from becausal.reasoning.impact import cautions, noise
from becausal.reasoning.impact.noise import Array
from becausal.reasoning.impact.sample import Sample, TooLittleData, sample_of
from becausal.reasoning.impact.seasons import Season, calendar_seasons, counted_season
from becausal.schema.errors import InvalidInput
from becausal.schema.impact import CurvePoint, Impact
from becausal.schema.signals import Series

__all__ = ["TooLittleData", "estimate"]

_SPARE = 3
"""Values that must be left over, to measure the noise, after each column has taken one."""
_FEWEST_FOR_DRIFT = 8
_FEWEST_FOR_SHAPE = 8
_VALUES_A_CONTROL = 8


@dataclass
class _Design:
    effect: Array
    columns: list[Array]
    allowed_for: list[str] = field(default_factory=list)

    def add(self, name: str, columns: Sequence[Array]) -> bool:
        """Columns that repeat others are dropped, and a term that the values cannot bear is refused."""
        grown = list(self.columns)
        for column in columns:
            trial = np.column_stack([*grown, column, self.effect])
            if np.linalg.matrix_rank(trial, tol=1e-6) == trial.shape[1]:
                grown.append(column)
        if len(grown) == len(self.columns) or len(grown) + 1 + _SPARE > len(self.effect):
            return False
        self.columns = grown
        self.allowed_for.append(name)
        return True


def estimate(
    series: Series,
    since: dt.datetime,
    *,
    settled: dt.datetime | None = None,
    controls: Mapping[str, Series] | None = None,
    parallel: bool = False,
    counted: bool = False,
    season: int | None = None,
) -> Impact:
    """Values from `since` to `settled` are a transition, and are left out.

    `parallel` controls are the same metric elsewhere: their mean is subtracted, which is a difference in
    differences. Other controls are regressed on. `counted` times stand for numbered periods, not dates.
    """
    sample = sample_of(series, since, max(since, settled or since), controls or {})
    parallel = bool(sample.controls) and (parallel or _must_subtract(sample))
    offset = np.mean(list(sample.controls.values()), axis=0) if parallel else np.zeros(len(sample.times))
    target = sample.values - offset
    seasons = (
        counted_season(sample.steps, target, sample.before, season)
        if counted or season
        else calendar_seasons(sample.times, sample.before)
    )
    design, left_out = _design(sample, seasons, parallel)
    centre, scale = float(target.mean()), float(target.std()) or 1.0
    matrix = np.column_stack([*design.columns, design.effect])
    fit = noise.fit(sample.steps, (target - centre) / scale, matrix, _shapes(sample, matrix))
    change, low, high = (round(each, 9) * scale + 0.0 for each in (fit.value, fit.low, fit.high))
    course = matrix[:, :-1] @ fit.coefficients[:-1] * scale + centre + offset
    observed = float(sample.values[sample.before :].mean())
    expected = observed - change
    course[sample.before :] += expected - course[sample.before :].mean()
    return Impact(
        change=change,
        low=low,
        high=high,
        relative=_relative(change, expected, sample),
        observed=observed,
        expected=expected,
        since=since,
        before=sample.before,
        after=sample.after,
        autocorrelation=round(fit.autocorrelation, 2),
        method=_method(design.allowed_for, sample, parallel),
        notes=(*sample.notes, *left_out, *cautions.about(sample, course, fit.shaped, parallel)),
        curve=tuple(
            CurvePoint(at=at, observed=value, expected=without)
            for at, value, without in zip(sample.times, sample.values, course, strict=True)
        ),
    )


def _must_subtract(sample: Sample) -> bool:
    """Too few values to learn a weight for each control. Their mean will do if it is of the metric's size."""
    if sample.before >= _VALUES_A_CONTROL * len(sample.controls):
        return False
    own = float(sample.values[: sample.before].mean())
    theirs = float(np.mean([control[: sample.before] for control in sample.controls.values()]))
    if own and 1 / 3 <= theirs / own <= 3:
        return True
    if sample.before < len(sample.controls) + _SPARE + 1:
        raise InvalidInput(
            f"{sample.before} values before the change are too few to weigh controls of another size; "
            "give fewer controls, or more history."
        )
    return False


def _design(sample: Sample, seasons: Sequence[Season], parallel: bool) -> tuple[_Design, list[str]]:
    count = len(sample.times)
    design = _Design((np.arange(count) >= sample.before).astype(float), [np.ones(count)])
    notes = []
    if not parallel or sample.before >= _FEWEST_FOR_DRIFT:
        design.add("trend", [_standard(sample.steps)])
    for name, control in () if parallel else sample.controls.items():
        if not design.add(name, [_standard(control)]):
            notes.append(f"The control {name} adds nothing to the other terms, and was left out.")
    for season in seasons:
        if not design.add(f"{season.name} season", season.columns) and not sample.controls:
            notes.append(f"The history is too short to allow for a {season.name} season.")
    return design, notes


def _shapes(sample: Sample, matrix: Array) -> list[Array]:
    """An effect may build up or wear off. Each shape averages zero, so the step stays the mean effect."""
    if sample.after < _FEWEST_FOR_SHAPE or len(matrix) - matrix.shape[1] <= 2 * _SPARE:
        return []
    elapsed = sample.steps[sample.before :] - sample.steps[sample.before]
    elapsed /= elapsed[-1]
    curves = (elapsed, np.exp(-4 * elapsed), np.exp(-12 * elapsed))
    return [np.concatenate([np.zeros(sample.before), curve - curve.mean()]) for curve in curves]


def _standard(column: Array) -> Array:
    return (column - float(column.mean())) / (float(column.std()) or 1.0)


def _relative(change: float, expected: float, sample: Sample) -> float | None:
    usual_size = float(np.abs(sample.values[: sample.before]).mean())
    return change / abs(expected) if abs(expected) > 0.1 * usual_size > 0 else None


def _method(terms: list[str], sample: Sample, parallel: bool) -> str:
    names = list(sample.controls)
    against = names[0] if len(names) == 1 else f"the mean of {len(names)} controls"
    kind = f"Difference in differences against {against}" if parallel else "Interrupted time series"
    listed = f"{', '.join(terms)} and " if terms else ""
    return f"{kind}, allowing for {listed}autocorrelation"
