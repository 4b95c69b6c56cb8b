"""Regression whose noise has a memory.

The noise is AR(1), perhaps on top of a level that wanders. How long the memory is cannot be told well from
one series, and intervals that trust a single estimate of it are too narrow. So the regression is fitted
under many kinds of noise, and each fit counts by its restricted likelihood.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

_MEMORIES = (0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.87, 0.93, 0.97, 0.99)
_KINDS = np.array(
    [*product(_MEMORIES, [0]), *product((0, 0.2, 0.4, 0.55, 0.7), (0.003, 0.01, 0.03, 0.1, 0.4))]
)
"""Each row: the correlation from one period to the next, and the variance of the level's step beside it."""
_PRIOR = np.log(np.where(_KINDS[:, 1] > 0, 0.5, np.where(_KINDS[:, 0] == 0, 3.0, 1.0)))
_NEGLIGIBLE = 0.002
_EXACT = 1e-18


@dataclass(frozen=True)
class Fit:
    """Of the design's last column."""

    value: float
    low: float
    high: float
    coefficients: Array
    autocorrelation: float
    shaped: bool
    """The data favour one of the optional columns."""


def fit(steps: Array, values: Array, design: Array, optional: Sequence[Array] = ()) -> Fit:
    """`steps` are times, in periods. Each of `optional` is tried, alone, as one more column."""
    from statsmodels.regression.linear_model import OLS

    width = design.shape[1]
    white, log_variance = _whitened(steps, np.column_stack([design, *optional, values]))
    weights = _weights(white, log_variance, width)
    kinds, shapes = np.nonzero(weights >= _NEGLIGIBLE)
    kept = weights[kinds, shapes] / weights[kinds, shapes].sum()
    columns = [[*range(width), *([width + shape - 1] if shape else [])] for shape in shapes]
    fits = [OLS(white[k, :, -1], white[k][:, used]).fit() for k, used in zip(kinds, columns, strict=True)]
    coefficients = np.array([each.params[:width] for each in fits])
    errors = np.array([each.bse[width - 1] for each in fits])
    freedom = np.array([each.df_resid for each in fits])
    low, value, high = _quantiles(kept, coefficients[:, -1], errors, freedom)
    memory = float(kept @ _KINDS[kinds, 0])
    return Fit(value, low, high, kept @ coefficients, memory, shaped=bool(kept[shapes > 0].sum() > 0.5))


def _whitened(steps: Array, table: Array) -> tuple[Array, Array]:
    """A Kalman filter under every kind of noise at once. Across a gap, the memory fades accordingly."""
    memory, wander = _KINDS.T
    white = np.empty((len(_KINDS), *table.shape))
    white[:, 0] = table[0]
    level = np.zeros((len(_KINDS), table.shape[1]))
    doubt, log_variance = np.zeros(len(_KINDS)), np.zeros(len(_KINDS))
    for index, gap in enumerate(np.diff(steps), 1):
        kept, moved = memory**gap, wander * gap
        surprise = table[index] - level - kept[:, None] * (table[index - 1] - level)
        variance = (1 - kept) ** 2 * doubt + moved + 1 - kept**2
        shared = (1 - kept) * doubt + moved
        white[:, index] = surprise / np.sqrt(variance)[:, None]
        level += (shared / variance)[:, None] * surprise
        doubt += moved - shared**2 / variance
        log_variance += np.log(variance)
    return white, log_variance


def _weights(white: Array, log_variance: Array, width: int) -> Array:
    """By kind of noise and optional column, the first being none. A column must earn its place, as by BIC."""
    count = white.shape[1]
    basis, triangle = np.linalg.qr(white[:, :, :width])
    rest = white[:, :, width:] - basis @ (basis.transpose(0, 2, 1) @ white[:, :, width:])
    extras, residuals = rest[:, :, :-1], rest[:, :, -1:]
    unexplained = (residuals**2).sum(axis=1)
    explained = (extras * residuals).sum(axis=1) ** 2 / np.maximum((extras**2).sum(axis=1), _EXACT)
    squares = np.maximum(np.hstack([unexplained, unexplained - explained]), _EXACT)
    volume = np.log(np.abs(np.diagonal(triangle, axis1=1, axis2=2))).sum(axis=1)
    scores = (_PRIOR - log_variance / 2 - volume)[:, None] - (count - width) / 2 * np.log(squares)
    scores[:, 1:] -= np.log(count) / 2 + np.log(max(extras.shape[2], 1))
    weights: Array = np.exp(scores - scores.max())
    return weights / float(weights.sum())


def _quantiles(weights: Array, centres: Array, errors: Array, freedom: Array) -> list[float]:
    """The 2.5%, 50% and 97.5% points of a mixture of t distributions."""
    from scipy.optimize import brentq
    from scipy.special import stdtr

    errors = np.maximum(errors, 1e-12)

    def past(point: float, share: float) -> float:
        return float(weights @ stdtr(freedom, (point - centres) / errors)) - share

    ends = (centres - 100 * errors).min(), (centres + 100 * errors).max()
    return [float(brentq(past, *ends, args=(share,))) for share in (0.025, 0.5, 0.975)]
