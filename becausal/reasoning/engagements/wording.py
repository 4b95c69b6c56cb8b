"""Small pieces of prose about outcomes and their metrics."""

from collections.abc import Iterable

from becausal.schema.engagements import Outcome
from becausal.schema.predictions import AccuracyRecord


def figure(value: float, unit: str | None = None, *, signed: bool = False) -> str:
    sign = "−" if value < 0 else "+" if signed and value else ""
    digits = f"{abs(value):,.0f}" if abs(value) >= 100 else f"{abs(value):.3g}"
    if unit in ("$", "€", "£"):
        return f"{sign}{unit}{digits}"
    return f"{sign}{digits}{'%' if unit in ('%', 'percent') else f' {unit}' if unit else ''}"


def points(count: float) -> str:
    return f"{figure(round(count, 1), signed=True)} point{'' if abs(count) == 1 else 's'}"


def listed(words: Iterable[str]) -> str:
    *others, last = [*words] or [""]
    return f"{', '.join(others)} and {last}" if others else last


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", "!")) else ".")


def movement(record: AccuracyRecord, outcome: Outcome) -> str:
    """Such as "wait fell 26%, from 14.2 to 10.5 minutes"."""
    if record.observed is None or record.change is None:
        return f"{outcome.name} was judged to have moved by {points(record.points or 0)}"
    without = record.observed - record.change
    level = figure(record.observed, outcome.unit)
    if record.moved is None:
        return f"{outcome.name} stands at {level}"
    share = f" {abs(record.change / without):.0%}" if without > 0 else ""
    verb = "rose" if record.change > 0 else "fell"
    if record.low is None:
        return f"{outcome.name} {verb}{share}, from {figure(without, outcome.unit)} to {level}"
    return f"{outcome.name} {verb}{share}, to {level} from an expected {figure(without, outcome.unit)}"
