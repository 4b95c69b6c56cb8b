"""Metrics over time, from a table of any of the usual shapes."""

import datetime as dt
from collections.abc import Iterable, Iterator

from becausal.ingest.decoding.dates import order_shown_by, written_date
from becausal.ingest.decoding.faults import excerpt
from becausal.ingest.tables.moments import order_by_rhythm, why_ambiguous
from becausal.ingest.tables.table import Table
from becausal.schema.errors import InvalidInput

Series = list[tuple[dt.datetime, float]]
_TIME = (
    "time",
    "date",
    "timestamp",
    "datetime",
    "observed at",
    "day",
    "week",
    "month",
    "quarter",
    "period",
    "year",
)
_METRIC = ("metric", "name", "series", "variable", "indicator", "kpi", "measure")
_Reading = tuple[str, dt.datetime | None, float | None, tuple[str, int]]


def read_series(table: Table, time: str | None = None) -> dict[str, Series]:
    """Each metric's values in order of time, from a row a value, a column a metric, or a row a metric."""
    time = table.require(time) if time else _time_column(table)
    metric, value = table.find(*_METRIC), table.find("value")
    if time is None:
        return _collected(table, _row_a_metric(table))
    if metric and value:
        return _collected(table, _readings(table, table.texts(metric), table.moments(time), value))
    moments = table.moments(time)
    metrics = [column for column in table.columns if column != time and table.is_numeric(column)]
    return _collected(table, (r for m in metrics for r in _readings(table, [m] * len(table), moments, m)))


def _time_column(table: Table) -> str | None:
    dated = [column for column in table.columns if table.is_dated(column)]
    named = [column for name in _TIME if (column := table.find(name))]
    return next((column for column in [*named, *dated] if column in dated), next(iter(named), None))


def _readings(
    table: Table, names: list[str], moments: list[dt.datetime | None], column: str
) -> Iterator[_Reading]:
    for index, (name, moment, value) in enumerate(zip(names, moments, table.numbers(column), strict=True)):
        yield name, moment, value, (column, index)


def _row_a_metric(table: Table) -> Iterator[_Reading]:
    periods = {column: date for column in table.columns if (date := written_date(column))}
    labels = [column for column in table.columns if column not in periods]
    if not periods or not labels:
        raise InvalidInput(f"{table.name} has no column of dates; add one named date")
    dates = list(periods.values())
    order = table.options.date_order or order_shown_by(dates) or order_by_rhythm(dates)
    names = table.texts(table.find(*_METRIC) or labels[0])
    for column, date in periods.items():
        moment = date.under(order)
        if moment is None:
            raise InvalidInput(f"{table.name}, header: {why_ambiguous(column, date)}")
        for index, value in enumerate(table.numbers(column)):
            yield names[index], moment.astimezone(dt.UTC), value, (column, index)


def _collected(table: Table, readings: Iterable[_Reading]) -> dict[str, Series]:
    values: dict[str, dict[dt.datetime, float]] = {}
    for name, moment, value, place in readings:
        if value is None:
            continue
        if moment is None or not name:
            raise InvalidInput(
                f"{table.cell(*place)} has a value but no {'date' if name else 'metric'}; fill it in"
            )
        if values.setdefault(name, {}).setdefault(moment, value) != value:
            raise InvalidInput(
                f"{table.cell(*place)} is a second, different value of {excerpt(name)} "
                f"for {moment:%Y-%m-%d}; keep one"
            )
    if not values:
        raise InvalidInput(
            f"{table.name} has no numbers; give a column for each metric, or metric and value columns"
        )
    return {name: sorted(series.items()) for name, series in values.items()}
