"""Property values as JSON that suits any version of Neo4j. A property is never a map, so a map is a tag."""

import base64
import math
import struct
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

import pytz
from neo4j.spatial import CartesianPoint, WGS84Point
from neo4j.time import Date, DateTime, Duration, Time

from becausal.schema.errors import InvalidInput

_SHORTEST_VECTOR = 32


class Vector(list[float]):
    """A list that Neo4j held in single precision, and should again: it takes half the room."""


def encode(properties: Mapping[str, Any]) -> dict[str, Any]:
    return {name: _encode(value) for name, value in properties.items()}


def decode(properties: Mapping[str, Any]) -> dict[str, Any]:
    return {name: _decode(value) for name, value in properties.items()}


def _encode(value: Any) -> Any:
    if isinstance(value, list):
        return _as_vector(value) or [_encode(item) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        return {"float": str(value)}
    if isinstance(value, str | int | float):
        return value
    return _tagged(value)


def _tagged(value: Any) -> dict[str, Any]:
    if isinstance(value, DateTime):
        zone = getattr(value.tzinfo, "zone", None) or getattr(value.tzinfo, "key", None)
        return {"datetime": [value.iso_format(), zone]}
    if isinstance(value, Date | Time):
        return {type(value).__name__.lower(): value.iso_format()}
    if isinstance(value, Duration):
        return {"duration": [value.months, value.days, value.seconds, value.nanoseconds]}
    if isinstance(value, bytes | bytearray):
        return {"bytes": base64.b64encode(value).decode()}
    if isinstance(value, CartesianPoint | WGS84Point):
        return {"place" if isinstance(value, WGS84Point) else "point": list(value)}
    raise InvalidInput(f"The graph holds a {type(value).__name__}, which Becausal cannot back up; remove it.")


def _as_vector(values: list[Any]) -> dict[str, str] | None:
    if len(values) >= _SHORTEST_VECTOR and isinstance(values[0], float) and math.isfinite(sum(values)):
        with suppress(OverflowError):
            packed = struct.pack(f"<{len(values)}f", *values)
            if _unpacked(packed) == values:
                return {"float32": base64.b64encode(packed).decode()}
    return None


def _unpacked(packed: bytes) -> Vector:
    return Vector(struct.unpack(f"<{len(packed) // 4}f", packed))


def _moment(written: list[Any]) -> DateTime:
    moment, zone = DateTime.from_iso_format(written[0]), written[1]
    # The driver's times are not Python's, and zoneinfo would read them wrongly.
    return moment.as_timezone(pytz.timezone(zone)) if zone else moment


_READERS: dict[str, Callable[[Any], Any]] = {
    "float": float,
    "float32": lambda text: _unpacked(base64.b64decode(text)),
    "bytes": base64.b64decode,
    "date": Date.from_iso_format,
    "time": Time.from_iso_format,
    "datetime": _moment,
    "duration": lambda parts: Duration(
        months=parts[0], days=parts[1], seconds=parts[2], nanoseconds=parts[3]
    ),
    "point": CartesianPoint,
    "place": WGS84Point,
}


def _decode(value: Any) -> Any:
    if isinstance(value, list):
        return [_decode(item) for item in value]
    if isinstance(value, dict):
        [(tag, written)] = value.items()
        return _READERS[tag](written)
    return value
