"""Metrics over time, from a table of any of the usual shapes."""

import datetime as dt
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from becausal.ingest.decoding.dates import order_shown_by, written_date
from becausal.ingest.decoding.faults import excerpt
from becausal.ingest.tables.moments import order_by_rhythm, why_ambiguous
from becausal.ingest.tables.table import Table
from becausal.schema.errors import InvalidInput
from becausal.schema.signals import Reading

_TIME = (
    *("time", "date", "timestamp", "datetime", "at", "observed at"),
    *("day", "week", "month", "quarter", "period", "year"),
)
_METRIC = ("metric", "metric name", "name", "series", "variable", "indicator", "kpi", "measure")
_VALUE = ("value", "observed value")
_UNIT = ("unit", "units")
_Found = tuple[str, dt.datetime | None, float | None, str | None, str, int]
"""A reading's parts, then its column and its row's index."""
Moments = Sequence[dt.datetime | None]


def read_readings(
    table: Table, time: str | None = None, columns: Sequence[str] = (), moments: Moments | None = None
) -> list[Reading]:
    """From a row a value, a column a metric, or a row a metric. An empty cell is a reading of None.

    Where there is a column a metric, `columns` spares the others. `moments` stand in for the column of dates.
    """
    time = table.require(time) if time else _time_column(table)
    if time is None:
        return _checked(table, _row_a_metric(table))
    moments = table.moments(time) if moments is None else moments
    named = [column for name in columns if (column := table.find(name))]
    is_wide = bool(named) and len(named) == len(columns)
    metric, value = table.find(*_METRIC), table.find(*_VALUE)
    if metric and value and not is_wide:
        return _checked(table, _row_a_value(table, metric, value, moments))
    wanted = named if is_wide else [c for c in table.columns if c != time and table.is_numeric(c)]
    return _checked(table, (found for column in wanted for found in _column(table, column, moments, wanted)))


def _time_column(table: Table) -> str | None:
    dated = [column for column in table.columns if table.is_dated(column)]
    named = [column for name in _TIME if (column := table.find(name))]
    return next((column for column in [*named, *dated] if column in dated), next(iter(named), None))


def _column(table: Table, column: str, moments: Moments, metrics: Sequence[str]) -> Iterator[_Found]:
    values, unit = table.quantities(column)
    stated = _stated_units(table) if len(metrics) == 1 else [""] * len(table)
    for index, (moment, value) in enumerate(zip(moments, values, strict=True)):
        yield column, moment, value, unit or stated[index] or None, column, index


def _row_a_value(table: Table, metric: str, column: str, moments: Moments) -> Iterator[_Found]:
    rows = zip(table.texts(metric), moments, _mixed(table, metric, column), _stated_units(table), strict=True)
    for index, (name, moment, (value, unit), stated) in enumerate(rows):
        yield name, moment, value, unit or stated or None, column, index


def _row_a_metric(table: Table) -> Iterator[_Found]:
    periods = {column: date for column in table.columns if (date := written_date(column))}
    labels = [column for column in table.columns if column not in periods]
    if not periods or not labels:
        raise InvalidInput(f"{table.name} has no column of dates; add one named date")
    dates = list(periods.values())
    order = table.options.date_order or order_shown_by(dates) or order_by_rhythm(dates)
    label = table.find(*_METRIC) or labels[0]
    for column, date in periods.items():
        moment = date.under(order)
        if moment is None:
            raise InvalidInput(f"{table.name}, header: {why_ambiguous(column, date)}")
        yield from _row_a_value(table, label, column, [moment.astimezone(dt.UTC)] * len(table))


def _mixed(table: Table, metric: str, column: str) -> list[tuple[float | None, str | None]]:
    """A column that several metrics share. Each may write its own unit, as in 3.1% above $420."""
    with suppress(InvalidInput):
        values, unit = table.quantities(column)
        if unit is None:
            return [(value, None) for value in values]
    parts = {name: part.quantities(column) for name, part in table.split_by(metric).items()}
    waiting = {name: iter(values) for name, (values, _) in parts.items()}
    return [(next(waiting[name]), parts[name][1]) for name in table.texts(metric)]


def _stated_units(table: Table) -> list[str]:
    column = table.find(*_UNIT)
    return table.texts(column) if column and not table.is_numeric(column) else [""] * len(table)


def _checked(table: Table, found: Iterable[_Found]) -> list[Reading]:
    readings = []
    seen: dict[tuple[str, dt.datetime, str | None], float] = {}
    for name, moment, value, unit, column, index in found:
        if moment is None or not name:
            if value is None:
                continue
            lacking = "date" if name else "metric"
            raise InvalidInput(f"{table.cell(column, index)} has a value but no {lacking}; fill it in")
        if value is not None and seen.setdefault((name, moment, unit), value) != value:
            raise InvalidInput(
                f"{table.cell(column, index)} is a second, different value of {excerpt(name)} "
                f"for {moment:%Y-%m-%d}; keep one, or tell them apart by metric or group"
            )
        readings.append(Reading(name, moment, value, unit))
    if not seen:
        raise InvalidInput(
            f"{table.name} has no numbers; give a column for each metric, or metric and value columns"
        )
    return readings
