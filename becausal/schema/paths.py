"""What the arithmetic on a model's graph gives: paths, their totals, and loops."""

import math
from collections.abc import Iterable
from enum import StrEnum

from becausal.schema.base import Value
from becausal.schema.claims import Sign
from becausal.schema.worldmodel import Edge, arrow


def chained(signs: Iterable[Sign | None]) -> Sign | None:
    """The sign of a chain of effects. One unsigned step leaves the whole unsigned."""
    total = Sign.POSITIVE
    for sign in signs:
        if sign is None:
            return None
        if sign is Sign.NEGATIVE:
            total = total.flipped()
    return total


class CausalPath(Value):
    edges: tuple[Edge, ...]

    @property
    def variables(self) -> tuple[str, ...]:
        return (self.edges[0].cause, *(edge.effect for edge in self.edges))

    @property
    def sign(self) -> Sign | None:
        return chained(edge.sign for edge in self.edges)

    @property
    def confidence(self) -> float:
        return math.prod(edge.confidence for edge in self.edges)

    def __str__(self) -> str:
        return " ".join([self.edges[0].cause, *(f"{arrow(edge.sign)} {edge.effect}" for edge in self.edges)])


class Tally(Value):
    """All the paths of one sign. A path weighs the product of its edges' weights."""

    count: int = 0
    total: float = 0.0
    best: float = 0.0


class PathTotals(Value):
    positive: Tally = Tally()
    negative: Tally = Tally()
    unsigned: Tally = Tally()

    @property
    def count(self) -> int:
        return self.positive.count + self.negative.count + self.unsigned.count

    @property
    def net(self) -> float:
        return self.positive.total - self.negative.total


class LoopKind(StrEnum):
    REINFORCING = "reinforcing"
    BALANCING = "balancing"
    UNSIGNED = "unsigned"


class Loop(CausalPath):
    """A path that ends where it began. Its last edge is the delayed one."""

    name: str
    """R1, R2, B1 and so on, as system dynamics labels loops."""
    kind: LoopKind
