"""Finds the episodes in which a series was past a threshold. Only the values' own dates count."""

import datetime as dt
from collections.abc import Iterator

from becausal.schema.signals import Episode, Series, Threshold

_CALM_VALUES = 2
"""One good value among monthly ones does not end an episode, however many days have passed."""


def episodes(series: Series, threshold: Threshold) -> Iterator[Episode]:
    calm = dt.timedelta(days=threshold.calm_days)
    breaches: Series = []
    within = 0
    for at, value in series:
        if _excess(value, threshold) > 0:
            breaches.append((at, value))
            within = 0
        elif len(breaches) < threshold.in_a_row:
            breaches = []
        else:
            within += 1
            if not calm or (within >= _CALM_VALUES and at - breaches[-1][0] >= calm):
                yield _episode(breaches, threshold, at)
                breaches = []
    if len(breaches) >= threshold.in_a_row:
        yield _episode(breaches, threshold, None)


def _excess(value: float, threshold: Threshold) -> float:
    over = 0 if threshold.above is None else value - threshold.above
    under = 0 if threshold.below is None else threshold.below - value
    return max(over, under)


def _episode(breaches: Series, threshold: Threshold, ended_at: dt.datetime | None) -> Episode:
    fired_at, value = breaches[threshold.in_a_row - 1]
    is_above = threshold.above is not None and value > threshold.above
    return Episode(
        began_at=breaches[0][0],
        fired_at=fired_at,
        value=value,
        limit=(threshold.above if is_above else threshold.below) or 0,
        worst=max((each for _, each in breaches), key=lambda each: _excess(each, threshold)),
        breaches=len(breaches),
        last_breach_at=breaches[-1][0],
        ended_at=ended_at,
    )
