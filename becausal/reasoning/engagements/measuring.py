"""What a metric did after a change: its settled level, and how much of that the change accounts for."""

import datetime as dt
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import fmean, median

from becausal.reasoning.engagements.scale import Scale, frozen_scale, scale_of
from becausal.reasoning.impact.estimator import TooLittleData, estimate
from becausal.reasoning.signals.trends import classify
from becausal.schema.engagements import Outcome
from becausal.schema.predictions import Prediction
from becausal.schema.signals import Series

FEWEST_VALUES = 3
_SHORTEST_SPAN = dt.timedelta(days=6)
_SETTLED = dt.timedelta(days=21)
_BASELINE = dt.timedelta(days=28)


@dataclass(frozen=True)
class Window:
    began: dt.datetime
    """Of the pilot, if there was one."""
    rolled_out: dt.datetime
    end: dt.datetime


@dataclass(frozen=True)
class Measurement:
    level: float
    change: float
    scale: Scale | None
    trend: str
    interval: tuple[float, float] | None = None
    """None where there was no history, so that the level is compared with the baseline alone."""
    notes: tuple[str, ...] = ()

    def points(self, change: float) -> float | None:
        without = self.level - self.change
        return self.scale.points(without, without + change) if self.scale else None


def recent_mean(series: Series) -> float | None:
    """Of its last four weeks."""
    return fmean(value for at, value in series if series[-1][0] - at < _BASELINE) if series else None


def measure(prediction: Prediction, outcome: Outcome, series: Series, window: Window) -> Measurement | str:
    """Or why it cannot be."""
    before = [each for each in series if each[0] < window.began]
    after = [each for each in series if window.rolled_out <= each[0] < window.end]
    if lack := _lack(after, window):
        return lack
    baseline = recent_mean(before) if prediction.baseline is None else prediction.baseline
    if baseline is None:
        return "there is no baseline, and no value from before the change"
    settled = [each for each in after if after[-1][0] - each[0] < _SETTLED]
    settled = max(settled, after[-FEWEST_VALUES:], key=len)
    level = fmean(value for _, value in settled)
    # Its satisfaction may have moved since, and the scale must not move with it.
    as_chosen = outcome.model_copy(update={"satisfaction": prediction.satisfaction or outcome.satisfaction})
    found = Measurement(
        level=level,
        change=level - baseline,
        scale=frozen_scale(prediction) or scale_of(as_chosen, baseline),
        trend=classify(after, baseline, outcome.direction, window.rolled_out).kind.value,
    )
    try:
        impact = estimate([*before, *settled], window.began, settled=settled[0][0])
    except TooLittleData:
        old = f", which dates from {prediction.baseline_on}" if prediction.stale else ""
        note = f"With no history to show its trend or season, it is compared with its baseline alone{old}."
        return replace(found, notes=(note,))
    return replace(found, change=impact.change, interval=(impact.low, impact.high), notes=impact.notes)


def _lack(after: Series, window: Window) -> str | None:
    if len(after) < FEWEST_VALUES or after[-1][0] - after[0][0] < _SHORTEST_SPAN:
        count = f"{len(after)} value{'' if len(after) == 1 else 's'}"
        return f"it has {count} since {window.rolled_out.date()}, and needs {FEWEST_VALUES} that span a week"
    usual = median((later - earlier).total_seconds() for (earlier, _), (later, _) in pairwise(after))
    if window.end - after[-1][0] > max(_SETTLED, dt.timedelta(seconds=2.5 * usual)):
        return f"its values stop on {after[-1][0].date()}"
    return None
