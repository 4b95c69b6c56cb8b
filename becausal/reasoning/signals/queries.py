"""Readings from a SQL query. Its rows are read as a table is, so it may be long or wide."""

import datetime as dt
from decimal import Decimal
from itertools import islice

from becausal.ingest.tables import Table
from becausal.ingest.tables.grid import Grid, Row, StoredNumber, tidy
from becausal.ingest.tables.layout import Layout
from becausal.ingest.tables.series import read_readings
from becausal.schema.documents import ReadOptions
from becausal.schema.errors import InvalidInput
from becausal.schema.limits import Limits
from becausal.schema.signals import Reading, SignalSource
from becausal.schema.sources import Connection, SourceKind


def connection_of(source: SignalSource) -> Connection:
    return Connection(
        kind=SourceKind.SQL, location=source.location, query=source.query, secret_env=source.secret_env
    )


def readings_from(source: SignalSource, limits: Limits) -> list[Reading]:
    from becausal.ingest.sources.database import rows_of

    records = list(islice(rows_of(connection_of(source)), limits.rows + 1))
    if len(records) > limits.rows:
        raise InvalidInput(f"The query gives over {limits.rows:,} rows; select only the recent ones.")
    if not records:
        return []
    header = Row(1, [str(name) for name in records[0]])
    body = [Row(number, list(map(_cell, record.values()))) for number, record in enumerate(records, 2)]
    return read_readings(
        Table("The query's result", Grid([header, *body]), Layout(header, body), ReadOptions())
    )


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return StoredNumber(int(value))
    if isinstance(value, int | float | Decimal):
        return StoredNumber(value)
    if isinstance(value, dt.date):
        return value.isoformat()
    return "" if value is None else tidy(str(value))
