"""Whether predictions come true as often as their confidence said. Each counts once, by its latest check."""

import datetime as dt
import math
from collections.abc import Callable, Sequence
from itertools import groupby
from statistics import fmean

from becausal.graph import predictions
from becausal.schema.access import Caller, Role
from becausal.schema.predictions import Calibration, CalibrationGroup, PredictionVerdict, Trial
from becausal.workspace import Workspace

_FEWEST = 10
_Z = 1.96


def calibrate(ws: Workspace, caller: Caller, since: dt.date | None = None) -> Calibration:
    caller.require(Role.READER)
    return calibration_of(predictions.trials(ws.db, since))


def calibration_of(trials: Sequence[Trial]) -> Calibration:
    settled = [each for each in trials if each.verdict is not PredictionVerdict.INCONCLUSIVE]
    return Calibration(
        overall=_group("all", settled) if settled else None,
        by_confidence=_grouped(settled, _band),
        by_period=_grouped(
            settled, lambda each: f"{each.assessed_on.year}-Q{(each.assessed_on.month + 2) // 3}"
        ),
        by_source=_grouped(settled, lambda each: each.source),
        inconclusive=len(trials) - len(settled),
        summary=_summary(settled),
    )


def _band(trial: Trial) -> str:
    tenth = min(9, math.floor(round(trial.confidence * 10, 9)))
    return f"{tenth / 10:.1f} to {(tenth + 1) / 10:.1f}"


def _grouped(trials: Sequence[Trial], label: Callable[[Trial], str]) -> tuple[CalibrationGroup, ...]:
    return tuple(_group(name, list(group)) for name, group in groupby(sorted(trials, key=label), label))


def _group(label: str, trials: Sequence[Trial]) -> CalibrationGroup:
    came_true = [each.verdict is PredictionVerdict.RIGHT for each in trials]
    return CalibrationGroup(
        label=label,
        count=len(trials),
        confidence=round(fmean(each.confidence for each in trials), 4),
        right=round(fmean(came_true), 4),
        brier=round(
            fmean((each.confidence - hit) ** 2 for each, hit in zip(trials, came_true, strict=True)), 4
        ),
    )


def _summary(trials: Sequence[Trial]) -> str:
    if not trials:
        return "No prediction has been settled yet."
    whole = _group("all", trials)
    told = f"{whole.right:.0%} of {whole.count} came true, at a mean confidence of {whole.confidence:.0%}."
    if whole.count < _FEWEST:
        return f"{told} That is too few to judge by."
    chance = _Z * math.sqrt(sum(each.confidence * (1 - each.confidence) for each in trials)) / whole.count
    if abs(whole.right - whole.confidence) <= chance:
        return f"{told} The difference is within chance."
    return f"{told} Predictions have been {'over' if whole.right < whole.confidence else 'under'}confident."
