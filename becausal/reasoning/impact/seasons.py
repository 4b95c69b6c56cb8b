"""How often a series is measured, and the columns that stand for its seasons."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from becausal.reasoning.impact.noise import Array

_YEAR = 365.25
_USUAL_CYCLES = (4, 7, 12, 24, 52)
_MOST_PLACES = 24


@dataclass(frozen=True)
class Season:
    name: str
    columns: list[Array]
    """Empty where the history is too short to tell it from an effect."""


def days_of(times: Sequence[dt.datetime]) -> Array:
    return np.array([(at - times[0]).total_seconds() / 86_400 for at in times])


def usual_gap(days: Array) -> float:
    """The lower median, so that many missing values do not hide the rhythm."""
    return float(np.quantile(np.diff(days), 0.4, method="lower"))


def calendar_seasons(times: Sequence[dt.datetime], before: int) -> list[Season]:
    """Those that values at this rhythm can have. The first `before` of them precede the change."""
    days = days_of(times)
    gap = usual_gap(days)
    history = days[before - 1] + gap
    seasons = []
    if gap < 0.6:
        waves = _waves(days, 1, min(3, int((1 / gap - 1) / 2)) or 1)
        seasons.append(Season("daily", waves if history >= 2 else []))
    if gap < 4:
        enough = history >= 12 and before >= 10
        seasons.append(Season("weekly", _places([at.weekday() for at in times]) if enough else []))
    if gap < 200:
        seasons.append(Season("yearly", _yearly(times, gap, history / _YEAR)))
    return seasons


def counted_season(steps: Array, values: Array, before: int, length: int | None) -> list[Season]:
    """Numbered periods have no calendar, so without a `length` the usual ones are tried."""
    lengths = [length] if length else [each for each in _USUAL_CYCLES if before >= 2 * each]
    cycles = [Season(f"{each}-period", _cycle(steps, each) if before >= each else []) for each in lengths]
    if length:
        return cycles
    best = min([Season("", []), *cycles], key=lambda cycle: _bic(values, cycle.columns, before))
    return [best] if best.columns else []


def _yearly(times: Sequence[dt.datetime], gap: float, years: float) -> list[Array]:
    if years < 0.99:
        return []
    if gap > 80:
        return _places([(at.month - 1) // 3 for at in times])
    if gap > 25 and years >= 1.99:
        return _places([at.month for at in times])
    return _waves(days_of(times), _YEAR, 3 if years >= 1.99 else 2)


def _cycle(steps: Array, length: int) -> list[Array]:
    if length > _MOST_PLACES:
        return _waves(steps, length, 3)
    return _places([round(step) % length for step in steps])


def _places(places: Sequence[int]) -> list[Array]:
    return [(np.array(places) == place).astype(float) for place in sorted(set(places))[1:]]


def _waves(times: Array, period: float, count: int) -> list[Array]:
    angles = [2 * np.pi * times * harmonic / period for harmonic in range(1, count + 1)]
    return [wave(angle) for angle in angles for wave in (np.sin, np.cos)]


def _bic(values: Array, columns: list[Array], before: int) -> float:
    """Of the differences before the change, in which a trend or a slow drift does not count."""
    moves = np.diff(values[:before])
    design = np.column_stack([np.ones(len(moves)), *(np.diff(column[:before]) for column in columns)])
    left = moves - design @ np.linalg.lstsq(design, moves, rcond=None)[0]
    return float(len(moves) * np.log(left @ left + 1e-12) + 1.5 * len(columns) * np.log(len(moves)))
