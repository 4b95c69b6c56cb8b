"""Sorts readings by metric, and brings each metric's into one unit. What cannot be stored is refused here."""

import datetime as dt
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from becausal.ingest.decoding.faults import excerpt
from becausal.reasoning.signals import units
from becausal.reasoning.signals.metrics import checked_name, checked_unit, wrong_unit
from becausal.schema.errors import InvalidInput
from becausal.schema.signals import MOST_METRICS_A_LOAD, Metric, Reading, Series, metric_id

_LARGEST = 1e100


@dataclass
class Column:
    """One metric's values, in order of time and in one unit."""

    name: str
    unit: str | None
    series: Series
    missing: list[dt.datetime] = field(default_factory=list)
    repeated: int = 0
    notes: list[str] = field(default_factory=list)

    @property
    def id(self) -> str:
        return metric_id(self.name)


Grouped = dict[str, list[tuple[str, str | None, list[Reading]]]]
"""By metric's id: a spelling of its name, a unit, and the readings that came with those."""


def grouped(readings: Iterable[Reading]) -> Grouped:
    spelt: dict[tuple[str, str | None], list[Reading]] = defaultdict(list)
    for reading in readings:
        spelt[reading.metric, reading.unit].append(reading)
    groups: Grouped = defaultdict(list)
    for (header, unit), found in spelt.items():
        name, in_header = units.name_and_unit(checked_name(header))
        groups[metric_id(name)].append((name, checked_unit(unit) or in_header, found))
    if len(groups) > MOST_METRICS_A_LOAD:
        raise InvalidInput(
            f"There are {len(groups):,} metrics, and one load takes {MOST_METRICS_A_LOAD:,}; split it up."
        )
    return groups


def columns_of(groups: Grouped, stored: Mapping[str, Metric]) -> list[Column]:
    return [_column(parts, stored.get(key)) for key, parts in groups.items()]


def _column(parts: Sequence[tuple[str, str | None, list[Reading]]], stored: Metric | None) -> Column:
    stated: Counter[str] = Counter()
    for _, unit, found in parts:
        stated.update({unit: len(found)} if unit else {})
    usual = max(stated, key=stated.__getitem__, default=None)
    column = Column(stored.name if stored else parts[0][0], (stored.unit if stored else None) or usual, [])
    if stored and stored.signal_count and usual and not stored.unit:
        column.notes.append(f"Its earlier values had no unit, and are now taken to be in {usual}.")
    values: dict[dt.datetime, float] = {}
    for _, unit, found in parts:
        _add(column, values, found, _ratio(column, unit, len(found)))
    column.series = sorted(values.items())
    column.missing = sorted(set(column.missing) - values.keys())
    return column


def _ratio(column: Column, unit: str | None, count: int) -> float:
    if unit is None or column.unit is None:
        return 1
    ratio = units.ratio(unit, column.unit)
    if ratio is None:
        raise wrong_unit(column.name, column.unit, unit)
    if ratio != 1:
        column.notes.append(f"Converted {count:,} from {unit} to {column.unit}.")
    return ratio


def _add(column: Column, values: dict[dt.datetime, float], readings: list[Reading], ratio: float) -> None:
    for _, at, value, _ in readings:
        if at.microsecond:
            at = at.replace(microsecond=at.microsecond // 1000 * 1000)
        if value is None or math.isnan(value):
            column.missing.append(at)
            continue
        if abs(value) > _LARGEST:
            raise InvalidInput(f"{excerpt(column.name)} is too large on {at:%Y-%m-%d}; correct that value.")
        # Rounded, so that 0.043 as a fraction and 4.3% are a repeat and not a correction.
        value = float(value) if ratio == 1 else float(f"{value * ratio:.13g}")
        if at not in values:
            values[at] = value
        elif values[at] == value:
            column.repeated += 1
        else:
            raise InvalidInput(
                f"{excerpt(column.name)} has two values for {at:%Y-%m-%d %H:%M}, "
                f"{values[at]:g} and {value:g}; keep one, and send a correction on its own."
            )
