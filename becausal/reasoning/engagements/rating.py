"""Rates one prediction against what was measured, by fixed rules."""

import datetime as dt
from typing import Any

from becausal.reasoning.engagements.measuring import Measurement
from becausal.reasoning.engagements.scale import whole
from becausal.reasoning.engagements.wording import figure, movement, points
from becausal.schema.base import new_id
from becausal.schema.claims import Movement
from becausal.schema.engagements import Outcome
from becausal.schema.predictions import AccuracyRating, AccuracyRecord, Prediction, PredictionVerdict
from becausal.schema.wording import sentence


def rate(predicted: int, observed: int) -> AccuracyRating:
    """Both are points of satisfaction."""
    if predicted == observed:
        return AccuracyRating.EXACT
    if predicted and predicted * observed <= 0:
        return AccuracyRating.MISS
    if abs(observed - predicted) == 1:
        return AccuracyRating.CLOSE
    return AccuracyRating.PARTIAL if predicted else AccuracyRating.MISS


def unmeasured(prediction: Prediction, on: dt.date, why: str) -> AccuracyRecord:
    return _record(prediction, on, note=sentence(why))


def judged(
    prediction: Prediction, outcome: Outcome, gained: int, on: dt.date, interim: bool
) -> AccuracyRecord:
    """An outcome with no metric, whose satisfaction a person has changed."""
    moved = _way(gained * outcome.sense) if outcome.direction else None
    record = _record(prediction, on, points=gained, moved=moved)
    if prediction.points is None:
        return _concluded(record, outcome, _by_direction(record), interim)
    return _concluded(record, outcome, rate(prediction.points, gained), interim)


def measured(
    prediction: Prediction, outcome: Outcome, found: Measurement, on: dt.date, interim: bool
) -> AccuracyRecord:
    exact = found.points(found.change)
    gained = None if exact is None else whole(exact)
    low, high = found.interval or (None, None)
    is_sure = bool(gained) if found.interval is None else found.interval[0] > 0 or found.interval[1] < 0
    record = _record(
        prediction,
        on,
        observed=found.level,
        change=found.change,
        low=low,
        high=high,
        points=gained,
        moved=_way(found.change) if is_sure else None,
        side_effect=bool(is_sure and gained and not prediction.targeted),
        trend=found.trend,
    )
    if prediction.points is None or gained is None:
        return _concluded(record, outcome, _by_direction(record), interim)
    is_noise = not is_sure and (gained != 0 or _allows(found, prediction.points))
    return _concluded(record, outcome, None if is_noise else rate(prediction.points, gained), interim)


def _allows(found: Measurement, predicted: int) -> bool:
    """An interval that holds both nothing and the predicted effect settles neither."""
    ends = sorted(whole(found.points(end) or 0) for end in found.interval or ())
    return bool(predicted and ends and ends[0] <= predicted <= ends[1])


def _by_direction(record: AccuracyRecord) -> AccuracyRating | None:
    if record.moved is None:
        return None
    return AccuracyRating.CLOSE if record.moved is record.prediction.direction else AccuracyRating.MISS


def _concluded(
    record: AccuracyRecord, outcome: Outcome, rating: AccuracyRating | None, interim: bool
) -> AccuracyRecord:
    prediction, gained = record.prediction, record.points
    told = movement(record, outcome)
    if record.low is not None and record.high is not None:
        low, high = (figure(end, signed=True) for end in (record.low, record.high))
        told += f" (95% interval of the effect: {low} to {high})"
    if rating is None:
        return record.model_copy(update={"note": sentence(f"{told}; no effect can be told from noise")})
    if prediction.points is None or gained is None:
        expected = {Movement.UP: "a rise", Movement.DOWN: "a fall", None: "no change"}[prediction.direction]
        told += f"; {expected} was predicted"
    else:
        told += f": {points(gained)}, against {figure(prediction.points, signed=True)} predicted"
    is_right = rating in (AccuracyRating.EXACT, AccuracyRating.CLOSE)
    if interim and not is_right and _is_on_its_way(prediction.points or 0, gained or 0):
        return record.model_copy(update={"note": sentence(f"{told}; it is too early to tell")})
    verdict = PredictionVerdict.RIGHT if is_right else PredictionVerdict.WRONG
    return record.model_copy(update={"rating": rating, "verdict": verdict, "note": sentence(told)})


def _is_on_its_way(predicted: int, gained: int) -> bool:
    return predicted * gained >= 0 and abs(gained) < abs(predicted)


def _way(change: float) -> Movement | None:
    return Movement.UP if change > 0 else Movement.DOWN if change < 0 else None


def _record(prediction: Prediction, on: dt.date, **fields: Any) -> AccuracyRecord:
    unsettled = {"verdict": PredictionVerdict.INCONCLUSIVE, "note": ""}
    return AccuracyRecord(id=new_id("accuracy"), prediction=prediction, assessed_on=on, **unsettled | fields)
