"""Carries a change through the edges whose sizes are known, with the bounds that their intervals allow.

An elasticity is applied in its linear form: 8% at −1.5 is −12%. Relative changes that meet multiply, and
changes in units add.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product

from becausal.reasoning.worldmodel.paths import in_causal_order
from becausal.schema.advice import PERCENT
from becausal.schema.advice_answer import Estimate
from becausal.schema.worldmodel import Edge, Ends, Identity, Operator, Origin, Size, SizeKind

_CURRENCIES = {"$": "dollar", "€": "euro", "£": "pound"}
_WIPED_OUT = -100.0
_HALVINGS = 70


@dataclass(frozen=True)
class Projection:
    changes: dict[str, Estimate]
    used: frozenset[Ends]
    """The edges that carried a number."""


def exactly(value: float, unit: str | None) -> Estimate:
    return Estimate(value=value, low=value, high=value, unit=unit)


class Mechanics:
    """The sized part of a slice."""

    def __init__(
        self, edges: Iterable[Edge], identities: Iterable[Identity], *, compounding: bool = False
    ) -> None:
        """`compounding` applies elasticities in their constant form: 8% at −1.5 is 1.08^−1.5."""
        self.identities = {identity.result: identity for identity in identities}
        self._compounding = compounding
        self._into: dict[str, list[Edge]] = defaultdict(list)
        for edge in in_causal_order(edges):
            self._into[edge.effect].append(edge)
        for name in self.identities.keys() & self._into.keys():
            # A term that no lever moves is outside the slice, but a break-even may still ask about it.
            identity, held = self.identities[name], {edge.cause for edge in self._into[name]}
            still = (term for term in (*identity.terms, *identity.inverse) if term not in held)
            self._into[name] += [Edge(cause=term, effect=name, origin=Origin.IDENTITY) for term in still]

    def project(self, fixed: Mapping[str, Estimate]) -> Projection:
        changes = dict(fixed)
        used: set[Ends] = set()
        for name, edges in self._into.items():
            moved = (
                (edge, self._passed_on(edge, changes[edge.cause])) for edge in edges if edge.cause in changes
            )
            parts = [(edge, part) for edge, part in moved if part]
            # Per cents and units cannot be added without knowing the level, so the first kind stands.
            alike = [
                (edge, part)
                for edge, part in parts
                if (part.unit == PERCENT) == (parts[0][1].unit == PERCENT)
            ]
            if alike and name not in fixed:
                changes[name] = _met([part for _, part in alike])
                used.update(edge.ends for edge, _ in alike)
        return Projection(changes, frozenset(used))

    def _passed_on(self, edge: Edge, change: Estimate) -> Estimate | None:
        identity, relative = self.identities.get(edge.effect), change.unit == PERCENT
        if identity and edge.cause in (*identity.terms, *identity.inverse):
            if relative != (identity.operator is Operator.PRODUCT):
                return None
            return _inverted(change) if edge.cause in identity.inverse else change
        if edge.size is None or relative != (edge.size.kind is SizeKind.ELASTICITY):
            return None
        if not relative and not _is_per(edge.size, change.unit):
            return None
        if not relative:
            return _scaled(change, edge.size, lambda amount, slope: amount * slope, _unit_of(edge.size))
        return _scaled(change, edge.size, _compounded if self._compounding else _linear, PERCENT)


def _linear(percent: float, elasticity: float) -> float:
    return max(percent * elasticity, _WIPED_OUT)


def _compounded(percent: float, elasticity: float) -> float:
    growth = math.log(max(1 + percent / 100, 1e-9)) * elasticity
    return math.expm1(min(growth, 50)) * 100


def _scaled(change: Estimate, size: Size, apply: Callable[[float, float], float], unit: str) -> Estimate:
    corners = [apply(*corner) for corner in product((change.low, change.high), size.interval)]
    return Estimate(value=apply(change.value, size.value), low=min(corners), high=max(corners), unit=unit)


def _is_per(size: Size, unit: str | None) -> bool:
    """A slope in "orders per day" cannot take a change in dollars. One that names no unit takes any."""
    per = (size.unit or "").partition(" per ")[2].strip().lower()
    named = {_CURRENCIES.get(name, name) for name in (per.removesuffix("s"), (unit or "").removesuffix("s"))}
    return not per or unit in (None, "unit", "units") or len(named) == 1


def _unit_of(size: Size) -> str:
    """A slope in "%" moves a rate, so it counts points."""
    unit = (size.unit or "units").split(" per ")[0].strip()
    return "points" if unit == PERCENT else unit


def _inverted(change: Estimate) -> Estimate:
    def turned(amount: float) -> float:
        return _compounded(amount, -1) if change.unit == PERCENT else -amount

    return Estimate(
        value=turned(change.value), low=turned(change.high), high=turned(change.low), unit=change.unit
    )


def _met(parts: Sequence[Estimate]) -> Estimate:
    def total(amounts: Iterable[float]) -> float:
        if parts[0].unit != PERCENT:
            return sum(amounts)
        return (math.prod(1 + amount / 100 for amount in amounts) - 1) * 100

    value, low, high = (total(getattr(part, bound) for part in parts) for bound in ("value", "low", "high"))
    return Estimate(value=value, low=low, high=high, unit=parts[0].unit)


def zero_of(net: Callable[[float], float], low: float, high: float) -> float | None:
    """Where `net` changes sign between the two, if it does."""
    falls_short = net(low) < 0
    if falls_short == (net(high) < 0):
        return None
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        low, high = (middle, high) if (net(middle) < 0) == falls_short else (low, middle)
    return high
