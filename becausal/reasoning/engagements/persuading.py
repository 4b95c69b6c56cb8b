"""What a nudge says: the good news, the concern, the recommendation, and its grounds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

from becausal.reasoning.engagements.findings import Findings
from becausal.reasoning.engagements.scale import bounded, frozen_scale
from becausal.reasoning.engagements.wording import figure
from becausal.schema.beliefs import Belief, Trait
from becausal.schema.engagement_scores import HypothesisStatus, ScoredHypothesis
from becausal.schema.engagements import Outcome, Reassessment
from becausal.schema.nudges import (
    Ground,
    NudgeContent,
    NudgeType,
    ProjectedImpact,
    RejectedAlternative,
    Urgency,
)
from becausal.schema.predictions import AccuracyRecord
from becausal.schema.signals import Alert, AlertState, Observation, metric_id
from becausal.schema.wording import joined, sentence

_MOST_ALTERNATIVES = 4
_MEASURED, _UNTESTED = 0.95, 0.6


@dataclass(frozen=True)
class Situation:
    findings: Findings
    """With the frame as the reassessment left it."""
    reassessment: Reassessment
    ranked: Sequence[ScoredHypothesis]
    beliefs: Sequence[Belief] = ()
    alerts: Sequence[Alert] = ()
    profile: Sequence[Trait] = ()
    observations: Sequence[Observation] = ()

    def record(self, outcome: Outcome) -> AccuracyRecord:
        return next(each for each in self.findings.records if each.prediction.outcome == outcome.name)

    def open_alerts(self, outcome: Outcome) -> list[Alert]:
        metric = outcome.metric and metric_id(outcome.metric)
        return [each for each in self.alerts if each.metric_id == metric and each.state is AlertState.OPEN]


@dataclass(frozen=True)
class Point:
    type: NudgeType
    urgency: Urgency
    outcome: Outcome
    headline: str
    situation: str
    advice: str
    """For when no hypothesis would help."""


def content_of(
    situation: Situation, point: Point, best: ScoredHypothesis | None, beliefs: Sequence[Belief]
) -> NudgeContent:
    findings = situation.findings
    grounds = tuple(_grounds(situation, point.outcome, best, beliefs))
    impacts = tuple(_impacts(situation, best)) if best else ()
    advice = best and (
        f"“{best.hypothesis.title}” addresses {point.outcome.name}, and was weighed before the choice. "
        f"Its complexity is {best.complexity.replace('_', '-')}, and its risk {best.risk.replace('_', '-')}."
    )
    return NudgeContent(
        type=point.type,
        urgency=point.urgency,
        title=sentence(point.headline).removesuffix(".") + (f": {best.hypothesis.title}" if best else ""),
        went_well=tuple(sentence(findings.told([each])) for each in findings.gains),
        situation=point.situation,
        recommendation=advice or point.advice,
        combined_effect=best and _together(situation, best),
        projected_impact=impacts,
        evidence_chain=grounds,
        constraints=best.constraints if best else (),
        rejected_alternatives=tuple(_alternatives(situation, point, best)),
        confidence=round(fmean([each.confidence for each in grounds if each.confidence] or [_UNTESTED]), 2),
    )


def _level(situation: Situation, best: ScoredHypothesis, outcome: Outcome) -> float | None:
    """Where the metric would stand after the recommended hypothesis."""
    record, expected = situation.record(outcome), best.expectation(outcome.name)
    scale = frozen_scale(record.prediction)
    if expected is None or record.observed is None:
        return record.observed
    return (
        scale.level(min(10, scale.score(record.observed) + expected.points))
        if scale and expected.sized
        else None
    )


def _impacts(situation: Situation, best: ScoredHypothesis) -> Iterator[ProjectedImpact]:
    for expected in best.expects:
        outcome = situation.findings.engagement.outcome(expected.outcome)
        level = _level(situation, best, outcome)
        unsized = None if expected.sized else "Only the direction is predicted."
        yield ProjectedImpact(
            outcome=outcome.name,
            current=outcome.satisfaction,
            projected=bounded(outcome.satisfaction + expected.points),
            confidence=expected.confidence,
            note=unsized if level is None else f"About {figure(level, outcome.unit)}.",
        )


def _together(situation: Situation, best: ScoredHypothesis) -> str | None:
    parts = []
    for outcome in situation.findings.engagement.outcomes:
        baseline, level = situation.record(outcome).prediction.baseline, _level(situation, best, outcome)
        if baseline is not None and level is not None:
            parts.append(
                f"{outcome.name} from {figure(baseline, outcome.unit)} to about {figure(level, outcome.unit)}"
            )
    return f"The two changes together would take {joined(parts)}." if parts else None


def _grounds(
    situation: Situation, outcome: Outcome, best: ScoredHypothesis | None, beliefs: Sequence[Belief]
) -> Iterator[Ground]:
    record = situation.record(outcome)
    if record.rating:
        yield Ground(
            kind="observed_data", text=record.note, confidence=_UNTESTED if record.low is None else _MEASURED
        )
    for alert in situation.open_alerts(outcome):
        yield Ground(kind="observed_data", text=f"An alert has been open since {alert.fired_at.date()}.")
    cautions = [
        each for each in situation.reassessment.cautions if each.startswith(f"{outcome.name.capitalize()}: ")
    ]
    if record.moved:
        tested = [] if record.low is None else ["The effect remains after allowing for the earlier trend."]
        yield Ground(kind="causal_analysis", text=" ".join([*tested, *cautions]) or record.note)
    if best and (expected := best.expectation(outcome.name)):
        text = f"“{best.hypothesis.title}” scores {figure(best.score)} on the frame as it now stands."
        yield Ground(kind="prior_analysis", text=text, confidence=expected.confidence)
    for seen in situation.observations:
        yield Ground(kind="observation", text=f"{seen.observed_by}, on {seen.at.date()}: {seen.text}")
    for belief in beliefs:
        yield Ground(kind="belief", text=belief.statement, confidence=belief.confidence)
    for trait in situation.profile if best else ():
        yield Ground(kind="user_profile", text=f"{trait.subject}'s {trait.name} is {trait.value}.")


def _alternatives(
    situation: Situation, point: Point, best: ScoredHypothesis | None
) -> Iterator[RejectedAlternative]:
    findings = situation.findings
    others = [
        each for each in situation.ranked if each is not best and each.status is not HypothesisStatus.CHOSEN
    ]
    for other in others[:_MOST_ALTERNATIVES] if best else ():
        yield RejectedAlternative(
            option=other.hypothesis.title, reason=_why_not(findings, other, point.outcome)
        )
    if findings.harms and findings.gains and best:
        kept = joined(each.prediction.outcome for each in findings.gains)
        yield RejectedAlternative(
            option="Roll the change back", reason=f"That would give up the gains in {kept}."
        )
    if point.urgency in (Urgency.HIGH, Urgency.CRITICAL):
        trend = situation.record(point.outcome).trend
        course = f", and its trend is {trend.replace('_', ' ')}" if trend else ""
        reason = f"The opportunity in {point.outcome.name} stands at {point.outcome.opportunity}{course}."
        yield RejectedAlternative(option="Wait", reason=reason)


def _why_not(findings: Findings, other: ScoredHypothesis, outcome: Outcome) -> str:
    if other.obstacle:
        return sentence(other.obstacle)
    if findings.hypothesis.name in other.hypothesis.combines:
        return "It includes the change already made; its other parts can follow one at a time."
    if other.hypothesis.combines:
        return "It is several changes at once, whose effects could not be told apart."
    if feared := [each.belief.outcome for each in other.beliefs if each.penalty]:
        return f"Results suggest that it would be bad for {joined(feared)} too."
    expected = other.expectation(outcome.name)
    return f"It does {'less' if expected and expected.points > 0 else 'nothing'} for {outcome.name}."
