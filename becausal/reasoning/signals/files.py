"""Readings from a CSV or Excel file."""

from collections.abc import Sequence
from pathlib import PurePath

from becausal.ingest.decoding.faults import excerpt
from becausal.ingest.tables import Table, read_table
from becausal.ingest.tables.series import read_readings
from becausal.reasoning.signals.units import name_and_unit
from becausal.schema.errors import InvalidInput
from becausal.schema.signals import Reading, TableRequest, metric_id
from becausal.workspace import Workspace

_SAYS_NOTHING = {metric_id(name) for name in ("value", "values", "observed value", "y", "metric", "count")}


def table_of(ws: Workspace, request: TableRequest, data: bytes) -> Table:
    time = [request.time] if request.time else []
    return read_table(request.name, data, request.options, ws.settings.limits, time)


def readings_in(table: Table, request: TableRequest, only: Sequence[str] = ()) -> list[Reading]:
    """A column that is just called `value` is named for its file."""
    found = picked(table.name, read_readings(table, request.time, only), only)
    nameless = {name for name in {reading.metric for reading in found} if says_nothing(name)}
    if len(nameless) != 1:
        return found
    [header] = nameless
    stem, unit = PurePath(request.name).stem, name_and_unit(header)[1]
    return [r._replace(metric=stem, unit=r.unit or unit) if r.metric == header else r for r in found]


def picked(table: str, readings: list[Reading], only: Sequence[str]) -> list[Reading]:
    if not only:
        return readings
    keys = {name: key_of(name) for name in dict.fromkeys(reading.metric for reading in readings)}
    for name in only:
        if key_of(name) not in keys.values():
            raise InvalidInput(f"{table} has no numbers for {excerpt(name)}; it has {listed(list(keys))}.")
    wanted = set(map(key_of, only))
    return [reading for reading in readings if keys[reading.metric] in wanted]


def key_of(header: str) -> str:
    return metric_id(name_and_unit(header)[0])


def says_nothing(header: str) -> bool:
    return key_of(header) in _SAYS_NOTHING


def listed(names: Sequence[str]) -> str:
    return ", ".join(map(excerpt, names[:12])) + (", …" if len(names) > 12 else "")
