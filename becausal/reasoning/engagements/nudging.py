"""Decides whether a reassessment calls for a nudge, and of what kind. There is at most one."""

from becausal.reasoning.engagements.limits import is_past
from becausal.reasoning.engagements.persuading import Point, Situation, content_of
from becausal.reasoning.engagements.scoring import guards
from becausal.reasoning.engagements.wording import figure
from becausal.schema.engagements import Conclusion, Outcome, Phase
from becausal.schema.nudges import (
    NudgeDraft,
    NudgeType,
    Urgency,
)
from becausal.schema.wording import joined, sentence

UNDERSERVED = 12
"""The opportunity from which an outcome is worth a nudge though nothing went wrong."""


def nudge_for(situation: Situation) -> NudgeDraft | None:
    engagement = situation.findings.engagement
    if engagement.implementation is None or engagement.implementation.phase is Phase.ROLLED_BACK:
        return None
    point = (
        _harm(situation)
        or _breach(situation)
        or _gap(situation)
        or _shortfall(situation)
        or _opening(situation)
    )
    if point is None:
        return None
    outcome, record = point.outcome, situation.record(point.outcome)
    is_gap = point.type is NudgeType.INFORMATION_GAP
    best = None if is_gap else next(iter(guards(situation.ranked, outcome.name)), None)
    informing = [
        each for each in situation.beliefs if any(case.record == record.id for case in each.evidence_for)
    ]
    return NudgeDraft(
        content=content_of(situation, point, best, informing),
        topic=f"{engagement.id}:{point.type}:{outcome.name}",
        evidence_keys=(
            f"{record.prediction.id}:{record.points}",
            *(each.id for each in situation.open_alerts(outcome)),
        ),
        engagement=engagement.id,
        triggered_by=(situation.reassessment.id,),
        recommends=(best.hypothesis.id,) if best else (),
        informed_by=(*(belief.id for belief in informing), *(each.id for each in situation.observations)),
    )


def _harm(situation: Situation) -> Point | None:
    findings = situation.findings
    harms = [findings.engagement.outcome(each.prediction.outcome) for each in findings.harms]
    if not harms:
        return None
    outcome = max(harms, key=lambda each: _breaks_constraint(situation, each))
    told = sentence(f"since “{findings.hypothesis.title}” began, {findings.told(findings.harms)}")
    return _trouble(situation, outcome, f"{outcome.name} got worse", told)


def _breach(situation: Situation) -> Point | None:
    """An alert is worth a word even where the data cannot yet put it down to the change."""
    for outcome in situation.findings.engagement.ranking:
        for alert in situation.open_alerts(outcome):
            limit = figure(alert.limit, outcome.unit)
            told = f"{outcome.name} passed its threshold of {limit} on {alert.fired_at.date()}"
            doubt = "The data does not show that the change caused it."
            return _trouble(
                situation, outcome, f"{outcome.name} is past its threshold", f"{sentence(told)} {doubt}"
            )
    return None


def _trouble(situation: Situation, outcome: Outcome, headline: str, told: str) -> Point:
    is_first = outcome.opportunity == situation.findings.engagement.ranking[0].opportunity
    if _breaks_constraint(situation, outcome):
        urgency, told = Urgency.CRITICAL, f"{told} That breaks a constraint on {outcome.name}."
    else:
        urgency = Urgency.HIGH if is_first or situation.open_alerts(outcome) else Urgency.MEDIUM
    if is_first:
        told += f" {outcome.name.capitalize()} is now the largest opportunity, at {outcome.opportunity}."
    can_mend = guards(situation.ranked, outcome.name)
    kind = NudgeType.IMPLEMENTATION_RECOMMENDATION if can_mend else NudgeType.RISK_ALERT
    advice = (
        f"No hypothesis on record would mend {outcome.name}. Look for one, or weigh rolling the change back."
    )
    return Point(kind, urgency, outcome, headline, told, advice)


def _breaks_constraint(situation: Situation, outcome: Outcome) -> bool:
    record = situation.record(outcome)
    return any(
        record in situation.findings.harms
        if each.limit is None
        else record.observed is not None and is_past(outcome, record.observed, each.limit)
        for each in situation.findings.engagement.constraints
        if each.outcome == outcome.name
    )


def _gap(situation: Situation) -> Point | None:
    findings = situation.findings
    if situation.reassessment.interim or findings.conclusion is not Conclusion.TOO_LITTLE_DATA:
        return None
    records = findings.aims or findings.records
    outcomes = [findings.engagement.outcome(each.prediction.outcome) for each in records]
    reasons = " ".join(f"{each.prediction.outcome.capitalize()}: {each.note}" for each in records)
    metrics = joined(f"“{each.metric}”" for each in outcomes if each.metric)
    advice = (
        f"Load more signals for {metrics}." if metrics else "Say how satisfaction has changed, with a reason."
    )
    headline = f"“{findings.hypothesis.title}” cannot be judged yet"
    return Point(NudgeType.INFORMATION_GAP, Urgency.MEDIUM, outcomes[0], headline, reasons, advice)


def _shortfall(situation: Situation) -> Point | None:
    findings = situation.findings
    outcomes = [findings.engagement.outcome(each.prediction.outcome) for each in findings.shortfalls]
    if not outcomes:
        return None
    outcome = max(outcomes, key=lambda each: each.opportunity)
    urgency = Urgency.HIGH if findings.conclusion is Conclusion.NOT_VALIDATED else Urgency.MEDIUM
    told = f"“{findings.hypothesis.title}” fell short. {' '.join(each.note for each in findings.shortfalls)}"
    advice = "Check that the change was made as planned. If it was, look for another lever."
    return Point(NudgeType.COURSE_CORRECTION, urgency, outcome, f"{outcome.name} fell short", told, advice)


def _opening(situation: Situation) -> Point | None:
    for outcome in () if situation.reassessment.interim else situation.findings.engagement.ranking:
        if outcome.opportunity >= UNDERSERVED and guards(situation.ranked, outcome.name):
            told = f"{outcome.name} still has an opportunity of {outcome.opportunity}"
            return Point(
                NudgeType.OPPORTUNITY_FLAG,
                Urgency.LOW,
                outcome,
                f"{outcome.name} is next",
                sentence(told),
                "",
            )
    return None
