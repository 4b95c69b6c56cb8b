"""Naming, finding and creating metrics."""

from becausal.graph import signals
from becausal.graph.database import Reads
from becausal.graph.ledger import Change
from becausal.ingest.decoding.faults import excerpt
from becausal.reasoning.signals import units
from becausal.schema.claims import Movement
from becausal.schema.errors import InvalidInput, NotFound
from becausal.schema.signals import LONGEST_METRIC, LONGEST_UNIT, Metric, metric_id

_JOINERS = dict.fromkeys((0x200C, 0x200D))
"""Unprintable, but part of emoji and of some scripts' words."""


def ensure_metric(tx: Change, name: str, unit: str | None = None, better: Movement | None = None) -> Metric:
    """Also locks it until the transaction ends. A unit or a direction that it already has is kept."""
    name, in_name = units.name_and_unit(checked_name(name))
    unit = checked_unit(unit) or in_name
    metric = signals.lock_metric(tx, Metric(id=metric_id(name), name=name, unit=unit, better=better))
    if unit and metric.unit and units.ratio(unit, metric.unit) != 1:
        raise wrong_unit(metric.name, metric.unit, unit)
    return metric


def find_metric(db: Reads, name: str) -> Metric:
    """By its name or its id."""
    found = signals.metrics(db, [name, metric_id(units.name_and_unit(checked_name(name))[0])])
    if not found:
        raise NotFound(f"No metric is named {excerpt(name)}; see `becausal metrics list`.")
    return next(iter(found.values()))


def checked_name(name: str) -> str:
    tidy = " ".join(name.split())
    if not tidy.strip("_- ") or len(tidy) > LONGEST_METRIC or not tidy.translate(_JOINERS).isprintable():
        raise InvalidInput(
            f"A metric's name has 1 to {LONGEST_METRIC} printable characters; mend {excerpt(name)}."
        )
    return tidy


def checked_unit(unit: str | None) -> str | None:
    tidy = " ".join((unit or "").split())
    if len(tidy) > LONGEST_UNIT or not tidy.isprintable():
        raise InvalidInput(f"A unit has at most {LONGEST_UNIT} printable characters; mend {excerpt(tidy)}.")
    return tidy or None


def wrong_unit(name: str, kept_in: str, given: str) -> InvalidInput:
    return InvalidInput(
        f"{excerpt(name)} is kept in {kept_in}, not {given}; give it in {kept_in}, or under another name."
    )
