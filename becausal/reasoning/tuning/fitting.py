"""The arithmetic of learning with no LLM: scores of confidences and rankings, and their fits."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from statistics import fmean

import numpy as np

from becausal.schema.calibration import log_odds, recalibrated

Judged = Sequence[tuple[float, bool]]
"""Confidences, each with whether it turned out right."""
Weights = dict[str, float]

RANKS_SCORED = 10
_PULL = 1.0
"""Towards no change, so that a few rulings cannot make the reader certain."""
_FLATTEST = 0.05
_WORTH_A_MOVE = 0.002
_MOST_SWEEPS = 4


def confidence_score(judged: Judged, slope: float, shift: float) -> float:
    """One less the Brier score."""
    return 1 - fmean((recalibrated(confidence, slope, shift) - right) ** 2 for confidence, right in judged)


def fit_calibration(judged: Judged) -> Weights:
    """A logistic fit. The slope stays above zero, so the reader's surer claims still come first."""
    from scipy.optimize import minimize

    odds = np.array([log_odds(confidence) for confidence, _ in judged])
    signs = np.array([1.0 if right else -1.0 for _, right in judged])

    def loss(line: Sequence[float]) -> float:
        slope, shift = line
        surprise = np.logaddexp(0, -signs * (slope * odds + shift)).sum()
        return float(surprise + _PULL / 2 * ((slope - 1) ** 2 + shift**2))

    slope, shift = minimize(loss, [1.0, 0.0], bounds=[(_FLATTEST, None), (None, None)]).x
    return {"slope": round(float(slope), 3), "shift": round(float(shift), 3)}


def ranking_score(ranking: Iterable[str], rated: Mapping[str, bool]) -> float:
    """nDCG at ten, in which keeping a bad result out counts like bringing a good one in."""
    top = list(dict.fromkeys(ranking))[:RANKS_SCORED]
    good, bad = (
        _gain(rank for rank, each in enumerate(top) if rated.get(each) is way) for way in (True, False)
    )
    liked = sum(rated.values())
    best, worst = (_gain(range(min(count, RANKS_SCORED))) for count in (liked, len(rated) - liked))
    return (good + worst - bad) / (best + worst)


def climb(
    start: Weights, choices: Mapping[str, Sequence[float]], score: Callable[[Weights], float]
) -> Weights:
    """Moves one weight at a time while that pays. Of choices that score alike, it takes the nearest."""
    weights, best = start, score(start)
    for _ in range(_MOST_SWEEPS):
        before = best
        for name, values in choices.items():
            for value in sorted(values, key=lambda value: abs(value - start[name])):
                if (reached := score(weights | {name: value})) > best + _WORTH_A_MOVE:
                    weights, best = weights | {name: value}, reached
        if best == before:
            break
    return weights


def _gain(ranks: Iterable[int]) -> float:
    return sum(1 / math.log2(rank + 2) for rank in ranks)
