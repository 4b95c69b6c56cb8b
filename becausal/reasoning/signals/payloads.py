"""Readings from the JSON that another system sends."""

import datetime as dt

from becausal.ingest.decoding.faults import excerpt
from becausal.ingest.tables import parse_moment
from becausal.ingest.tables.numbers import is_missing, written_number
from becausal.schema.documents import ReadOptions
from becausal.schema.errors import InvalidInput
from becausal.schema.signals import Reading

_FIELDS = ("metric", "at", "value", "unit")


def readings_in_json(body: object, now: dt.datetime) -> list[Reading]:
    """One signal, or a list of them. One without a time is dated now."""
    readings = []
    for number, given in enumerate(body if isinstance(body, list) else [body], 1):
        try:
            readings.append(_reading(given, now))
        except InvalidInput as error:
            raise InvalidInput(f"Signal {number}: {str(error).rstrip('.')}. Nothing was stored.") from None
    return readings


def moment_of(given: object, now: dt.datetime) -> dt.datetime:
    return now if given is None else parse_moment(str(given), ReadOptions())


def _reading(given: object, now: dt.datetime) -> Reading:
    if not isinstance(given, dict) or not isinstance(given.get("metric"), str) or "value" not in given:
        raise InvalidInput('it needs a metric and a value; send {"metric": …, "at": …, "value": …}')
    # A time under another name would be passed over, and the signal dated now.
    if unknown := [key for key in given if key not in _FIELDS]:
        raise InvalidInput(f"{excerpt(unknown[0])} is not a field; use {', '.join(_FIELDS)}")
    value, written_unit = _quantity(given["value"])
    unit = written_unit or given.get("unit")
    return Reading(
        given["metric"], moment_of(given.get("at"), now), value, None if unit is None else str(unit)
    )


def _quantity(given: object) -> tuple[float | None, str | None]:
    if given is None or (isinstance(given, str) and is_missing(given.strip())):
        return None, None
    if isinstance(given, int | float) and not isinstance(given, bool) and not abs(given) > 1e300:
        return float(given), None
    number = written_number(given.strip()) if isinstance(given, str) else None
    if number is None or number.with_point is None:
        raise InvalidInput(
            f"{excerpt(str(given))} is not a number; write it like 1234.5, or null if it is missing"
        )
    return number.with_point, number.unit or None
