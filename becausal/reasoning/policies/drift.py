"""Finds the days from which a measure has been different, by binary segmentation with an exact test."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise

import numpy as np

from becausal.reasoning.policies.chance import SIGNIFICANT, chance_of_at_least
from becausal.reasoning.policies.conduct import Judged, hours_to_answer
from becausal.reasoning.policies.expressions import NUMERIC, typed
from becausal.reasoning.policies.segments import Mask, Numbers
from becausal.schema.approvals import Approval
from becausal.schema.decisions import Verdict
from becausal.schema.policies import FieldType
from becausal.schema.policy_learning import Deviation, DeviationKind
from becausal.schema.wording import amount

EXAMPLES = 10
_FEWEST_A_SIDE = 10
_MOST_SPLITS = 60
_LEAST_SHIFT_OF_RATE = 0.05
_LEAST_SHIFT_OF_AMOUNT = 0.2
"""In the share of values that lie above the median."""

Point = tuple[datetime, float, str | None]
"""When, how much, and the id of the decision."""


@dataclass(frozen=True)
class _Series:
    measure: str
    phrase: str
    points: list[Point]
    is_rate: bool = True


def find_drift(
    judged: Sequence[Judged], approvals: Sequence[Approval], fields: Mapping[str, FieldType]
) -> list[Deviation]:
    measured = [series for series in _series(judged, approvals, fields) if series.points]
    return [deviation for series in measured for deviation in _drift(series, len(measured))]


def _series(
    judged: Sequence[Judged], approvals: Sequence[Approval], fields: Mapping[str, FieldType]
) -> Iterator[_Series]:
    def points(values: Sequence[float | None]) -> list[Point]:
        pairs = zip(judged, values, strict=True)
        return [(each.past.decided_at, value, each.past.id) for each, value in pairs if value is not None]

    yield _Series("exception_rate", "The exception rate", points([each.is_exception for each in judged]))
    yield _Series("breach_rate", "The rate of unmarked breaches", points([each.is_breach for each in judged]))
    bad = [None if each.past.verdict is None else each.past.verdict == Verdict.BAD for each in judged]
    yield _Series("bad_outcome_rate", "The share that turned out badly", points(bad))
    waits = sorted(
        (each.requested_at, hours) for each in approvals if (hours := hours_to_answer(each)) is not None
    )
    yield _Series(
        "approval_hours", "The median wait for approval, in hours,", [(*wait, None) for wait in waits], False
    )
    for name, kind in fields.items():
        if kind in NUMERIC:
            values = [typed(each.past.case.get(name), FieldType.NUMBER) for each in judged]
            yield _Series(f"field:{name}", f"The median {name}", points(values), False)


def _drift(series: _Series, measures: int) -> Iterator[Deviation]:
    values = np.array([value for _, value, _ in series.points], dtype=np.float64)
    days = np.array([int(moment.timestamp() // 86400) for moment, _, _ in series.points])
    splits = dict(_splits(series, values, days, 0, measures))
    for (start, split), (_, end) in pairwise(pairwise([0, *sorted(splits), len(values)])):
        level = np.mean if series.is_rate else np.median
        before, after = float(level(values[start:split])), float(level(values[split:end]))
        shown = [f"{value:.0%}" if series.is_rate else _figure(value) for value in (before, after)]
        if shown[0] == shown[1]:
            continue
        since = series.points[split][0]
        later = series.points[split:end]
        yield Deviation(
            kind=DeviationKind.DRIFT,
            measure=series.measure,
            text=(
                f"{series.phrase} {'rose' if after > before else 'fell'} from {shown[0]} to {shown[1]} "
                f"around {since:%Y-%m-%d} ({split - start} cases before, {end - split} after)."
            ),
            since=since,
            rising=after > before,
            p_value=splits[split],
            decisions=[name for _, value, name in later if name and (value or not series.is_rate)][
                -EXAMPLES:
            ],
        )


def _splits(
    series: _Series, values: Numbers, days: Numbers, offset: int, measures: int
) -> Iterator[tuple[int, float]]:
    """Splits fall between days, so one odd day is left to the search for anomalies."""
    count = len(values)
    places = np.nonzero(np.diff(days))[0] + 1
    places = places[(places >= _FEWEST_A_SIDE) & (places <= count - _FEWEST_A_SIDE)]
    places = places[(days[places - 1] - days[0] >= 2) & (days[-1] - days[places] >= 2)]
    if not len(places):
        return
    places = places[np.unique(np.linspace(0, len(places) - 1, _MOST_SPLITS).round().astype(int))]
    high = values > 0 if series.is_rate else _upper_half(values)
    total, early = high.sum(), np.cumsum(high)[places - 1]
    chances = np.minimum(
        chance_of_at_least(early, places, total, count),
        chance_of_at_least(total - early, count - places, total, count),
    )
    shifts = np.abs(early / places - (total - early) / (count - places))
    chances[shifts < (_LEAST_SHIFT_OF_RATE if series.is_rate else _LEAST_SHIFT_OF_AMOUNT)] = 1
    p_value, split = float(chances.min()) * 2 * len(places) * measures, int(places[chances.argmin()])
    if p_value <= SIGNIFICANT:
        yield offset + split, p_value
        yield from _splits(series, values[:split], days[:split], offset, measures)
        yield from _splits(series, values[split:], days[split:], offset + split, measures)


def _upper_half(values: Numbers) -> Mask:
    """Values equal to the median go to whichever side makes the halves more even."""
    above, from_median = values > np.median(values), values >= np.median(values)
    return np.asarray(above if abs(above.mean() - 0.5) <= abs(from_median.mean() - 0.5) else from_median)


def _figure(value: float) -> str:
    return amount(value, figures=3)
