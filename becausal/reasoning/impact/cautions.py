"""What a reader should know before trusting an estimate."""

from collections.abc import Iterator

import numpy as np

from becausal.reasoning.impact.noise import Array
from becausal.reasoning.impact.sample import Sample

_SHORT = 12
_FEWEST_PLACEBOS = 5
_WILD = 8
"""Robust standard deviations."""


def about(sample: Sample, course: Array, shaped: bool, parallel: bool) -> Iterator[str]:
    if sample.before < _SHORT:
        yield f"Only {sample.before} values precede the change, so its earlier course is poorly known."
    if shaped:
        yield "The effect builds up or wears off; the figure is its mean over the values after the change."
    if missing := _missing(sample):
        yield f"About {missing:,} periods have no value; they were skipped, not filled in."
    if wild := _wild(sample, course):
        yield f"{wild} of the values lie far from the rest, and pull on the estimate; check them."
    if parallel and len(sample.controls) >= _FEWEST_PLACEBOS:
        yield _placebos(sample)


def _missing(sample: Sample) -> int:
    """Weekends off are a rhythm and not a gap, and the transition was left out on purpose."""
    gaps = np.delete(np.diff(sample.steps), sample.before - 1)
    if all(at.weekday() < 5 for at in sample.times):
        gaps = gaps[~np.isclose(gaps, 3)]
    missing = int(np.maximum(np.round(gaps) - 1, 0).sum())
    return missing if missing > 0.05 * len(sample.times) else 0


def _wild(sample: Sample, course: Array) -> int:
    """From the median of their neighbours, which follows an effect of any shape."""
    from scipy.ndimage import median_filter

    left = sample.values - course
    distances = np.abs(left - median_filter(left, size=11, mode="mirror"))
    spread = 1.48 * float(np.median(distances))
    is_measurable = len(left) >= _SHORT and spread > 1e-6 * float(sample.values.std())
    return int((distances > _WILD * spread).sum()) if is_measurable else 0


def _placebos(sample: Sample) -> str:
    """Each control in turn is treated as the one that changed."""
    table = np.array([sample.values, *sample.controls.values()])
    moves = table[:, sample.before :].mean(axis=1) - table[:, : sample.before].mean(axis=1)
    own, others = moves[0] - moves[1:].mean(), moves[1:]
    apart = (others - others.mean()) * len(others) / (len(others) - 1)
    as_far = int((np.abs(apart) >= abs(own)).sum())
    doubt = ", so a move of this size is not rare" if as_far > 0.05 * len(others) else ""
    return f"{as_far} of the {len(others)} controls moved as far from the rest with no such change{doubt}."
