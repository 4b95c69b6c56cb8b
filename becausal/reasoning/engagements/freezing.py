"""What a choice freezes: a prediction for every outcome, with its baseline, scale and threshold."""

import datetime as dt
from collections.abc import Iterator, Mapping, Sequence

from becausal.reasoning.engagements.limits import is_past
from becausal.reasoning.engagements.measuring import recent_mean
from becausal.reasoning.engagements.scale import scale_of, whole
from becausal.reasoning.engagements.wording import figure, points
from becausal.schema.advice_answer import Standing
from becausal.schema.base import stable_id
from becausal.schema.claims import Movement
from becausal.schema.engagement_scores import ScoredHypothesis
from becausal.schema.engagements import Engagement, Outcome
from becausal.schema.predictions import Prediction
from becausal.schema.signals import Series

STALE_DAYS = 31


def freeze(
    engagement: Engagement, chosen: ScoredHypothesis, history: Mapping[str, Series], on: dt.date
) -> tuple[Prediction, ...]:
    """`history` holds each outcome's signals up to that day."""
    return tuple(
        _prediction(engagement, chosen, each, history.get(each.name, []), on) for each in engagement.outcomes
    )


def _prediction(
    engagement: Engagement, chosen: ScoredHypothesis, outcome: Outcome, history: Series, on: dt.date
) -> Prediction:
    expected = chosen.expectation(outcome.name)
    feared = next((e.belief for e in chosen.beliefs if e.outcome == outcome.name and e.penalty), None)
    gain, confidence = (
        (expected.points, expected.confidence)
        if expected
        else (whole(feared.points), feared.confidence)
        if feared
        else (0, None)
    )
    baseline, measured_on = _baseline(outcome, history, on)
    scale = scale_of(outcome, baseline) if outcome.metric else None
    rises = gain * outcome.sense > 0
    return Prediction(
        id=stable_id("prediction", chosen.hypothesis.id, outcome.name),
        source=chosen.hypothesis.id,
        outcome=outcome.name,
        made_on=on,
        direction=(Movement.UP if rises else Movement.DOWN) if gain else None,
        confidence=confidence,
        points=None if expected and not expected.sized else gain,
        targeted=expected is not None,
        metric=outcome.metric,
        baseline=baseline,
        baseline_on=measured_on,
        stale=_is_stale(measured_on, on),
        threshold=_threshold(engagement, outcome),
        satisfaction=outcome.satisfaction,
        anchor_values=scale.values if scale else (),
        anchor_scores=scale.scores if scale else (),
        model=engagement.model,
        edges=expected.edges if expected else (),
    )


def _baseline(outcome: Outcome, history: Series, on: dt.date) -> tuple[float | None, dt.date | None]:
    """The one that was written down, unless it is stale and signals are newer."""
    written_on = outcome.baseline_on
    last_on = history[-1][0].date() if history else None
    is_outdated = written_on and last_on and _is_stale(written_on, on) and last_on > written_on
    if outcome.baseline is not None and not is_outdated:
        return outcome.baseline, written_on
    return recent_mean(history), last_on


def _is_stale(measured_on: dt.date | None, on: dt.date) -> bool:
    return measured_on is not None and (on - measured_on).days > STALE_DAYS


def _threshold(engagement: Engagement, outcome: Outcome) -> float | None:
    """Its own, or else the tightest limit that a constraint sets."""
    if outcome.threshold is not None or not outcome.metric:
        return outcome.threshold
    limits = (each.limit for each in engagement.constraints if each.outcome == outcome.name)
    return max(
        (limit for limit in limits if limit is not None),
        key=lambda limit: limit * outcome.sense,
        default=None,
    )


def warnings(
    engagement: Engagement, chosen: ScoredHypothesis, predictions: Sequence[Prediction]
) -> Iterator[str]:
    for prediction in predictions:
        yield from _about_measuring(engagement.outcome(prediction.outcome), prediction)
    for effect in chosen.beliefs:
        if effect.penalty:
            bundle = f" Consider bundling it with “{effect.bundle}”." if effect.bundle else ""
            name = effect.outcome or effect.belief.outcome
            yield f"Earlier results suggest {points(effect.belief.points)} for {name}.{bundle}"
    for check in chosen.constraints:
        if check.standing in (Standing.AT_RISK, Standing.BROKEN):
            yield f"“{check.constraint}” is {check.standing.replace('_', ' ')}. {check.reason}"
    for question in engagement.questions:
        bears = any(each.hypothesis == chosen.name for each in (*question.if_yes, *question.if_no))
        if bears and (question.reply is None or question.reply.yes is None):
            yield f"This is still unanswered: {question.text}"


def _about_measuring(outcome: Outcome, prediction: Prediction) -> Iterator[str]:
    name = outcome.name
    if not outcome.metric:
        if prediction.targeted:
            yield f"No metric measures {name}, so only a person's judgement can check its prediction."
    elif prediction.baseline is None:
        yield f"There is no baseline for {name}; load signals for “{outcome.metric}” from before the change."
    elif prediction.stale:
        yield f"The baseline of {name} is stale: it dates from {prediction.baseline_on}."
    if None not in (prediction.baseline, prediction.threshold):
        limit = prediction.threshold or 0
        if is_past(outcome, prediction.baseline or 0, limit):
            yield f"The baseline of {name} is already past its threshold of {figure(limit, outcome.unit)}."
