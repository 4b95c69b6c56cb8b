"""Satisfaction from a metric's level: straight lines between anchor points, continued past the ends."""

import math
from bisect import bisect
from dataclasses import dataclass

from becausal.schema.engagement_drafts import HIGHEST, LOWEST, OutcomeDraft
from becausal.schema.predictions import Prediction

AT_BENCHMARK = 9
_SHARE_A_POINT = 0.1
"""Of the baseline, where nothing else says how steep the scale is."""


@dataclass(frozen=True)
class Scale:
    """Two or more anchors, the least satisfying first."""

    values: tuple[float, ...]
    scores: tuple[float, ...]

    @property
    def sense(self) -> int:
        return 1 if self.values[-1] > self.values[0] else -1

    def score(self, value: float) -> float:
        """It may lie outside 1 to 10."""
        return _along(tuple(each * self.sense for each in self.values), self.scores, value * self.sense)

    def level(self, score: float) -> float:
        """Never below zero if no anchor is."""
        level = _along(self.scores, self.values, score)
        return max(level, 0.0) if min(self.values) >= 0 else level

    def satisfaction(self, value: float) -> int:
        return bounded(self.score(value))

    def points(self, before: float, after: float) -> float:
        """Nothing is gained past 10, but a harm counts even to an outcome that stands at 1."""
        gained = min(self.score(after), HIGHEST) - min(self.score(before), HIGHEST)
        return max(LOWEST - HIGHEST, min(HIGHEST - LOWEST, gained))


def whole(number: float) -> int:
    """Halves go away from zero, where Python's `round` would send them to the even."""
    return int(math.copysign(math.floor(round(abs(number), 9) + 0.5), number))


def bounded(score: float) -> int:
    return max(LOWEST, min(HIGHEST, whole(score)))


def scale_of(outcome: OutcomeDraft, baseline: float | None) -> Scale | None:
    """The user's anchors; and while there are fewer than two, the baseline, the benchmark and the default."""
    anchors = [(anchor.satisfaction, anchor.value) for anchor in outcome.anchors]
    step = None if baseline is None else abs(baseline) * _SHARE_A_POINT * outcome.sense
    defaults = (
        (outcome.satisfaction, baseline),
        (AT_BENCHMARK, outcome.benchmark),
        (outcome.satisfaction + 1, baseline + step if baseline and step else None),
    )
    for score, value in defaults:
        if len(anchors) < 2 and value is not None:
            fits = all((score - other) * (value - at) * outcome.sense > 0 for other, at in anchors)
            anchors += [(score, value)] * fits
    if len(anchors) < 2:
        return None
    scores, values = zip(*sorted(anchors), strict=True)
    return Scale(values, scores)


def frozen_scale(prediction: Prediction) -> Scale | None:
    return Scale(prediction.anchor_values, prediction.anchor_scores) if prediction.anchor_values else None


def predicted_level(prediction: Prediction) -> float | None:
    """Where the metric would stand if the prediction were exact."""
    scale = frozen_scale(prediction)
    if scale is None or prediction.baseline is None or prediction.points is None:
        return None
    return scale.level(scale.score(prediction.baseline) + prediction.points)


def projected_level(outcome: OutcomeDraft, level: float | None, points: float) -> float | None:
    """Where the metric would stand after gaining these points from that level."""
    scale = scale_of(outcome, level)
    return scale.level(min(HIGHEST, scale.score(level) + points)) if scale and level is not None else None


def _along(xs: tuple[float, ...], ys: tuple[float, ...], x: float) -> float:
    upper = max(1, min(len(xs) - 1, bisect(xs, x)))
    share = (x - xs[upper - 1]) / (xs[upper] - xs[upper - 1])
    return ys[upper - 1] + share * (ys[upper] - ys[upper - 1])
