"""Small pieces of prose about outcomes and their metrics."""

from becausal.schema.engagements import Outcome
from becausal.schema.predictions import AccuracyRecord
from becausal.schema.wording import amount


def figure(value: float, unit: str | None = None, *, signed: bool = False) -> str:
    return amount(value, unit, signed=signed, figures=3)


def points(count: float) -> str:
    return f"{figure(round(count, 1), signed=True)} point{'' if abs(count) == 1 else 's'}"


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
