"""Reads pairs of spans off the grid, whose cell (i, j) is the chance that word i causes word j.

A link is a rectangle of likely cells, so one sentence can hold coordinated causes, chains and nested links.
"""

from collections.abc import Collection, Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

_FAINTEST = 0.06
_EDGE = 0.5
_MOST_SEEDS = 24


class Role(IntEnum):
    """Where a word stands, seen from one pair of spans."""

    OUTSIDE = 0
    CAUSE = 1
    EFFECT = 2
    BETWEEN = 3


class Mark(IntEnum):
    """Which variable's name a word is part of."""

    NEITHER = 0
    CAUSE = 1
    EFFECT = 2
    UNKNOWN = 3


def name_marks(names: Sequence[Collection[int]], length: int) -> list[Mark]:
    cause, effect = names
    return [
        Mark.CAUSE if at in cause else Mark.EFFECT if at in effect else Mark.NEITHER for at in range(length)
    ]


class Pair(NamedTuple):
    """Two runs of words that do not overlap."""

    cause: range
    effect: range

    def overlaps(self, other: "Pair") -> bool:
        return all(a.start < b.stop and b.start < a.stop for a, b in zip(self, other, strict=True))

    def cells(self, grid: Floats) -> Floats:
        return grid[self.cause.start : self.cause.stop, self.effect.start : self.effect.stop]

    def roles(self, length: int) -> list[Role]:
        between = range(min(side.stop for side in self), max(side.start for side in self))
        zones = ((self.cause, Role.CAUSE), (self.effect, Role.EFFECT), (between, Role.BETWEEN))
        return [next((role for zone, role in zones if at in zone), Role.OUTSIDE) for at in range(length)]


def likely_pairs(grid: Floats) -> list[Pair]:
    """Candidates, strongest first. Faint ones are kept, because the link head has the last word."""
    unclaimed = grid * (1 - np.eye(len(grid), dtype=np.float32))
    pairs: list[Pair] = []
    for _ in range(_MOST_SEEDS):
        cause, effect = divmod(int(unclaimed.argmax()), len(grid))
        if unclaimed[cause, effect] < _FAINTEST:
            break
        pair = _grown(grid, cause, effect)
        pair.cells(unclaimed)[:] = 0
        if not any(pair.overlaps(stronger) for stronger in pairs):
            pairs.append(pair)
    return pairs


def _grown(grid: Floats, cause: int, effect: int) -> Pair:
    effects = range(effect, effect + 1)
    for _ in range(2):
        causes = _plateau(grid[:, effects].mean(axis=1), cause, effects)
        effects = _plateau(grid[causes, :].mean(axis=0), effect, causes)
    return Pair(causes, effects)


def _plateau(heights: Floats, peak: int, taken: range) -> range:
    """The run around `peak` that is nearly as high. A relative edge serves faint and sure links alike."""
    floor = heights[peak] * _EDGE
    start, stop = peak, peak + 1
    while start > 0 and start - 1 not in taken and heights[start - 1] >= floor:
        start -= 1
    while stop < len(heights) and stop not in taken and heights[stop] >= floor:
        stop += 1
    return range(start, stop)
