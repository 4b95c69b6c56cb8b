"""A table's columns as numbers, and the rows of it on which two variables can be compared."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Matrix: TypeAlias = NDArray[np.float64]

LEAST_ROWS = 20
_ROWS_A_TERM = 5
_LEAST_VARIED_ROWS = 5
_NO_VARIANCE_LEFT = 1e-9
_DRIFT_ROUNDS = 3
_PLAIN_DRIFT = 0.3


class Untestable(Exception):
    """The data cannot speak of this. The message says why, as a clause."""


class Kind(Enum):
    NUMBER = auto()
    YES_OR_NO = auto()
    CATEGORY = auto()
    CONSTANT = auto()


@dataclass(frozen=True)
class Measure:
    values: Matrix
    """One column; or for a category, one for each level but the first. A missing value is NaN."""
    kind: Kind
    unit: str | None = None


@dataclass(frozen=True)
class Comparison:
    """Its columns are standardised, so that no choice of units upsets the arithmetic."""

    first: Matrix
    second: Matrix
    held: Matrix
    rows: NDArray[np.bool_]
    """Which of the sample's rows it uses."""
    scale: float
    """Turns a slope between the standardised columns into one between the real ones."""

    @property
    def drifts(self) -> bool:
        """What the fit leaves unexplained in one row is much like that in the next."""
        errors = residuals(self.second, np.hstack([self.first, self.held]))
        carried = float((errors[1:] * errors[:-1]).sum()) / max(float((errors**2).sum()), _NO_VARIANCE_LEFT)
        return carried > max(_PLAIN_DRIFT, 3 / math.sqrt(len(errors)))


@dataclass(frozen=True)
class Sample:
    measures: Mapping[str, Measure]
    days: Matrix | None = None
    """Each row's date, whose trend is always held fixed."""
    is_series: bool = False
    """It has one row for each date, in order."""

    def compare(self, first: str, second: str, given: Sequence[str]) -> Comparison:
        """On the rows that have all of them."""
        blocks = [self.measures[name].values for name in (first, second, *given)]
        blocks += [] if self.days is None else [self.days]
        rows = np.asarray(np.isfinite(np.hstack(blocks)).all(axis=1))
        _require_rows(int(rows.sum()), LEAST_ROWS)
        one, other = _varying(first, blocks[0][rows]), _varying(second, blocks[1][rows])
        held = _standardised(np.hstack([np.empty((len(rows), 0)), *blocks[2:]])[rows])
        _require_rows(len(held), _ROWS_A_TERM * (one.shape[1] * other.shape[1] + held.shape[1]))
        scale = float(other.std() / one.std())
        one, other = _standardised(one), _standardised(other)
        for name, block in ((first, one), (second, other)):
            if residuals(block, held).var() < _NO_VARIANCE_LEFT:
                fixed = [*given, *(["the date"] if self.days is not None else [])]
                raise Untestable(f"{name} follows exactly from {', '.join(fixed)}")
        if self.is_series:
            one, other, held = _without_drift(one, other, held)
        return Comparison(one, other, held, rows, scale)


def residuals(values: Matrix, held: Matrix) -> Matrix:
    """What a straight-line fit on `held` leaves unexplained."""
    terms = np.hstack([np.ones((len(values), 1)), held])
    return np.asarray(values - terms @ np.linalg.lstsq(terms, values, rcond=None)[0], dtype=np.float64)


def _require_rows(rows: int, needed: int) -> None:
    if rows < needed:
        raise Untestable(f"it needs {needed} complete rows, and there are {rows}")


def _varying(name: str, block: Matrix) -> Matrix:
    varied = max(len(column) - np.unique(column, return_counts=True)[1].max() for column in block.T)
    if varied < _LEAST_VARIED_ROWS:
        raise Untestable(f"{name} {'hardly ever' if varied else 'never'} varies in the data")
    return block[:, np.ptp(block, axis=0) > 0]


def _standardised(block: Matrix) -> Matrix:
    block = block[:, np.ptp(block, axis=0) > 0]
    return np.asarray((block - block.mean(axis=0)) / block.std(axis=0), dtype=np.float64)


def _without_drift(first: Matrix, second: Matrix, held: Matrix) -> tuple[Matrix, Matrix, Matrix]:
    """Two series that wander look related. Cochrane and Orcutt's method keeps what is new in each row."""
    terms, carried = np.hstack([np.ones((len(first), 1)), first, held]), 0.0

    def new_in(block: Matrix) -> Matrix:
        return block[1:] - carried * block[:-1]

    for _ in range(_DRIFT_ROUNDS):
        errors = second - terms @ np.linalg.lstsq(new_in(terms), new_in(second), rcond=None)[0]
        errors = errors - errors.mean(axis=0)
        spread = max(float((errors[:-1] ** 2).sum()), _NO_VARIANCE_LEFT)
        carried = min(float((errors[1:] * errors[:-1]).sum()) / spread, 1.0)
    if carried < 1 / math.sqrt(len(first)):
        return first, second, held
    return new_in(first), new_in(second), new_in(held)
