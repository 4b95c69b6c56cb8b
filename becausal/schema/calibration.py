"""Bends a reader's confidence towards how often reviewers found it right."""

import math

_SUREST = 0.999


def log_odds(chance: float) -> float:
    chance = min(max(chance, 1 - _SUREST), _SUREST)
    return math.log(chance / (1 - chance))


def recalibrated(confidence: float, slope: float, shift: float) -> float:
    """Platt scaling: a slope of 1 and a shift of 0 change nothing."""
    return round(0.5 + 0.5 * math.tanh((slope * log_odds(confidence) + shift) / 2), 3)
