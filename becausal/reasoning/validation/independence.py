"""Tests whether the data keeps apart the variables that the model keeps apart."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from becausal.reasoning.validation.sample import Kind, Sample, Untestable, residuals
from becausal.reasoning.validation.structure import Structure
from becausal.schema.validation import Independence

SIGNIFICANCE = 0.05
_FAINTEST = 0.05
"""With enough rows any slight curve is significant, so a weaker correlation is no violation."""


class Association(NamedTuple):
    rows: int
    correlation: float | None
    p_value: float


def association(sample: Sample, first: str, second: str, given: Sequence[str]) -> Association:
    """A score test on the products of the two variables' residuals.

    Unlike Fisher's z it needs no constant variance, and it takes categories.
    """
    from scipy.stats import chi2

    seen = sample.compare(first, second, given)
    one, other = residuals(seen.first, seen.held), residuals(seen.second, seen.held)
    rows = len(one)
    products = (one[:, :, None] * other[:, None, :]).reshape(rows, -1)
    weights, _, freedom, _ = np.linalg.lstsq(products, np.ones(rows), rcond=1e-8)
    score = float(products.sum(axis=0) @ weights) * (rows - seen.held.shape[1] - 1) / rows
    is_ordered = all(sample.measures[name].kind is not Kind.CATEGORY for name in (first, second))
    correlation = float(np.corrcoef(one[:, 0], other[:, 0])[0, 1]) if is_ordered else None
    return Association(int(seen.rows.sum()), correlation, float(chi2.sf(score, max(freedom, 1))))


def check_independencies(
    sample: Sample, structure: Structure, tick: Callable[[], None]
) -> tuple[list[Independence], int]:
    """Those that could be tested, the plainest violation first; and how many could not."""
    from statsmodels.stats.multitest import multipletests

    tested, implied = [], 0
    for first, second, given in structure.implied_independencies():
        tick()
        implied += 1
        with suppress(Untestable):
            tested.append(((first, second), given, association(sample, first, second, given)))
    if not tested:
        return [], implied
    tested.sort(key=lambda test: test[2].p_value)
    allowed = multipletests([found.p_value for _, _, found in tested], method="holm")[1]
    results = [
        Independence(
            variables=pair,
            given=tuple(given),
            rows=found.rows,
            correlation=found.correlation and round(found.correlation, 3),
            p_value=p_value,
            violated=p_value < SIGNIFICANCE
            and (found.correlation is None or abs(found.correlation) >= _FAINTEST),
        )
        for (pair, given, found), p_value in zip(tested, map(float, allowed), strict=True)
    ]
    return results, implied - len(results)
