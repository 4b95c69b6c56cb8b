"""Finds in a table the series, the controls and the date that an estimate needs."""

import datetime as dt
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_low

from becausal.ingest.decoding.faults import excerpt
from becausal.ingest.tables import Table, parse_moment
from becausal.ingest.tables.grid import column_key
from becausal.ingest.tables.moments import cell_date
from becausal.ingest.tables.numbers import is_missing
from becausal.ingest.tables.series import Moments, read_readings
from becausal.reasoning.signals import files
from becausal.reasoning.signals.gathering import Column, columns_of, grouped
from becausal.schema.errors import InvalidInput
from becausal.schema.impact import ImpactRequest
from becausal.schema.signals import Series

_FIRST_PERIOD = dt.datetime(2000, 1, 1, tzinfo=dt.UTC)
_PERIOD = dt.timedelta(days=1)
_MOST_PERIODS = 1_000_000
_MOST_GROUPS = 1000


@dataclass(frozen=True)
class Numbering:
    """Numbered periods, laid out as if they were days."""

    first: float
    step: float

    def moment(self, number: float) -> dt.datetime:
        periods = (number - self.first) / self.step
        if not abs(periods) < _MOST_PERIODS / 2:
            raise InvalidInput(f"The period {number:g} lies far from the others; correct it.")
        return _FIRST_PERIOD + round(periods, 1) * _PERIOD

    def number(self, moment: dt.datetime) -> float:
        return self.first + (moment - _FIRST_PERIOD) / _PERIOD * self.step


@dataclass(frozen=True)
class Study:
    metric: Column
    controls: dict[str, Series]
    since: dt.datetime
    settled: dt.datetime | None
    numbering: Numbering | None = None
    notes: tuple[str, ...] = ()


def study_of(
    table: Table, request: ImpactRequest, choose: Callable[[list[str]], str | None] | None = None
) -> Study:
    """Where the request names no metric and there are several, `choose` may pick one."""
    if bool(request.group) != bool(request.treated) or (request.group and request.controls):
        raise InvalidInput("Give --group and --treated together, or else --control.")
    numbering = _numbering(table, request.table.time)
    parts = _parts(table, request)
    columns = _columns(parts.pop(""), request, numbering)
    chosen = _chosen(table, columns, request, choose)
    controls = {columns[key].name: columns[key].series for key in map(files.key_of, request.controls)}
    if chosen.name in controls:
        raise InvalidInput(f"{excerpt(chosen.name)} cannot be its own control; name another.")
    notes = list(table.notes)
    for name, part in parts.items():
        other = _columns(part, request, numbering).get(chosen.id)
        # A control with holes would take those periods away from every group.
        if other and {at for at, _ in other.series} >= {at for at, _ in chosen.series}:
            controls[name] = other.series
    if len(controls) < len(parts):
        if not controls:
            raise InvalidInput("No other group has a value in every period of the treated one; fill them in.")
        notes.append(f"{len(parts) - len(controls)} groups lack some periods, and were left out.")
    since = _moment(request.since, table, numbering)
    settled = _moment(request.settled, table, numbering) if request.settled else None
    return Study(chosen, controls, since, settled, numbering, (*notes, *chosen.notes))


def _parts(table: Table, request: ImpactRequest) -> dict[str, Table]:
    """The rows of each group. Those that were treated have no name."""
    if not request.group:
        return {"": table}
    parts = {name: part for name, part in table.split_by(request.group).items() if name}
    treated = next((name for name in parts if column_key(name) == column_key(request.treated or "")), None)
    if treated is None or not 1 < len(parts) <= _MOST_GROUPS:
        raise InvalidInput(
            f"The column {excerpt(request.group)} must hold {excerpt(request.treated or '')} and 1 to "
            f"{_MOST_GROUPS - 1} other groups; it holds {files.listed(list(parts))}."
        )
    return {"" if name == treated else name: part for name, part in parts.items()}


def _columns(table: Table, request: ImpactRequest, numbering: Numbering | None) -> dict[str, Column]:
    time, moments = request.table.time, None
    if time and numbering:
        moments = _numbered(table, time, numbering)
    only = [request.metric, *request.controls] if request.metric else []
    readings = files.picked(table.name, read_readings(table, time, only, moments), only)
    files.picked(table.name, readings, request.controls)
    return {column.id: column for column in columns_of(grouped(readings), {})}


def _chosen(
    table: Table,
    columns: dict[str, Column],
    request: ImpactRequest,
    choose: Callable[[list[str]], str | None] | None,
) -> Column:
    if request.metric:
        return columns[files.key_of(request.metric)]
    others = {files.key_of(name) for name in (*request.controls, request.group) if name}
    names = [column.name for column in columns.values() if column.id not in others]
    name = names[0] if len(names) == 1 else choose(names) if choose else None
    if name is None:
        flag = "--column" if choose else "--metric"
        raise InvalidInput(f"{table.name} has {files.listed(names)}; say which with {flag}.")
    return columns[files.key_of(name)]


def _numbering(table: Table, time: str | None) -> Numbering | None:
    if not time or not table.is_numeric(time):
        return None
    cells = {cell for cell in table.texts(time) if not is_missing(cell)}
    # Nearly all, so that one mistyped year is named as a bad date and does not turn the rest into numbers.
    if sum(cell_date(cell) is not None for cell in cells) >= 0.9 * len(cells):
        return None
    numbers = sorted({number for number in table.numbers(time) if number is not None})
    return Numbering(numbers[0], median_low([b - a for a, b in pairwise(numbers)] or [1]))


def _numbered(table: Table, time: str, numbering: Numbering) -> Moments:
    return [None if number is None else numbering.moment(number) for number in table.numbers(time)]


def _moment(text: str, table: Table, numbering: Numbering | None) -> dt.datetime:
    if numbering is None:
        return parse_moment(text, table.options)
    try:
        return numbering.moment(float(text))
    except ValueError:
        raise InvalidInput(
            f"The periods of {table.name} are numbered; give a number, not {excerpt(text)}."
        ) from None
