"""The one test that policies use. It is exact, so it holds for rare events and small counts."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

SIGNIFICANT = 0.001
"""Strict, because a policy is examined again every day."""


def chance_of_at_least(hits: Any, size: Any, all_hits: Any, population: Any) -> NDArray[np.float64]:
    """Fisher's one-sided test: that `size` cases drawn at random would hold so many of all the hits."""
    from scipy.stats import hypergeom

    return np.asarray(hypergeom.sf(np.asarray(hits) - 1, population, all_hits, size), dtype=np.float64)
