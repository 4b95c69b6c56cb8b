"""Which tasks are held out, and whether a difference on them is large and sure enough to act on."""

import math
from collections.abc import Sequence
from statistics import fmean, stdev

from becausal.schema.base import content_hash
from becausal.schema.tuning import Comparison

LEAST_GAIN = 0.05
FEWEST_TASKS = 10
"""On each side of the split, and in a check after adoption."""


def is_held_out(task_key: str) -> bool:
    """Half of all tasks, for good: one that judges a candidate this week teaches none the next."""
    return int(content_hash(task_key)[:8], 16) % 2 == 1


def compare(baseline: Sequence[float], candidate: Sequence[float]) -> Comparison:
    """The scores are paired by task. It takes at least two."""
    from scipy.special import stdtrit

    differences = [new - old for old, new in zip(baseline, candidate, strict=True)]
    tasks, middle = len(differences), fmean(differences)
    margin = float(stdtrit(tasks - 1, 0.975)) * stdev(differences) / math.sqrt(tasks)
    return Comparison(
        tasks=tasks,
        baseline=fmean(baseline),
        candidate=fmean(candidate),
        low=middle - margin,
        high=middle + margin,
    )


def refusal(seen: Comparison) -> str | None:
    if seen.tasks < FEWEST_TASKS:
        return f"{seen.tasks} held-out tasks are too few to judge it; that takes {FEWEST_TASKS}."
    if seen.difference <= 0 or seen.difference < LEAST_GAIN * seen.baseline - 1e-12:
        return f"{described(seen)}; it needs a gain of {LEAST_GAIN:.0%}."
    if seen.low <= 0:
        return f"{described(seen)}, which could be noise."
    return None


def has_regressed(seen: Comparison) -> bool:
    return seen.tasks >= FEWEST_TASKS and seen.high < 0


def described(seen: Comparison) -> str:
    gain = "" if seen.gain is None else f" ({seen.gain:+.1%})"
    return f"It scores {seen.candidate:.3f} against {seen.baseline:.3f}{gain} on {seen.tasks} unseen tasks"
