"""Rates a prediction of a direction against an estimate."""

from collections.abc import Iterator, Sequence

from becausal.ingest.variables import variable_key
from becausal.reasoning.signals.files import says_nothing
from becausal.schema.advice_answer import Answer
from becausal.schema.claims import Movement
from becausal.schema.impact import MetricImpact
from becausal.schema.predictions import Prediction, PredictionVerdict
from becausal.schema.wording import amount


def outcome_moved(impact: MetricImpact, inverse: bool) -> Movement | None:
    return impact.direction.flipped() if inverse and impact.direction else impact.direction


def verdict_of(prediction: Prediction, moved: Movement | None) -> PredictionVerdict:
    """An interval that includes zero settles nothing: the effect may be too small to see yet."""
    if moved is None:
        return PredictionVerdict.INCONCLUSIVE
    return PredictionVerdict.RIGHT if moved is prediction.direction else PredictionVerdict.WRONG


def measures(metric: str, outcome: str) -> bool:
    return variable_key(metric.replace("_", " ")) == variable_key(outcome.replace("_", " "))


def sole_measure(metrics: Sequence[str], outcomes: Sequence[str]) -> str | None:
    """Of the first outcome that has one."""
    candidates = ([metric for metric in metrics if measures(metric, outcome)] for outcome in outcomes)
    return next((found[0] for found in candidates if len(found) == 1), None)


def remarks(answer: Answer, prediction: Prediction, impact: MetricImpact, inverse: bool) -> Iterator[str]:
    metric, outcome = impact.metric, prediction.outcome
    if inverse:
        yield f"{metric} was taken to fall when {outcome} rises."
    elif not measures(metric, outcome) and not says_nothing(metric):
        yield f"{metric} was taken as a measure of {outcome}. If it runs the other way, use --inverse."
    if answer.asked_at and answer.asked_at.date() > impact.since.date():
        yield "The question was asked after the change, so its documents may already have told the result."
    size = next(effect.estimate for effect in answer.effects if effect.outcome == outcome)
    if size and size.unit == "%" and impact.relative is not None and not inverse:
        low, high = (100 * each / abs(impact.expected) for each in (impact.low, impact.high))
        fits = "agrees with" if size.low <= high and low <= size.high else "lies outside"
        seen = " to ".join(amount(round(each, 1), "%", signed=True) for each in (low, high))
        yield f"The predicted size, {size}, {fits} the measured {seen}."
