"""Forms beliefs from harms and shortfalls, and weighs each later case for or against them."""

from collections.abc import Collection, Sequence
from statistics import fmean

from becausal.graph import beliefs, implementations
from becausal.graph.ledger import Change
from becausal.reasoning.engagements.findings import Findings
from becausal.reasoning.engagements.matching import match_beliefs, vector
from becausal.reasoning.engagements.scoring import guards, score_all
from becausal.reasoning.engagements.standing import parts_of
from becausal.reasoning.engagements.wording import figure
from becausal.schema.base import new_id, stable_id
from becausal.schema.beliefs import Belief, BeliefCase, BeliefKind, Experience
from becausal.schema.engagements import Reassessment
from becausal.schema.predictions import AccuracyRecord
from becausal.workspace import Workspace

_PRIOR = 0.5
"""The weight of an imagined case on each side, which keeps one result from settling a belief."""
_WITH_HISTORY, _WITHOUT = 1.0, 0.5


def confidence_from(cases: Sequence[BeliefCase]) -> float:
    in_favour = sum(case.weight for case in cases if case.supports)
    return round((_PRIOR + in_favour) / (2 * _PRIOR + sum(case.weight for case in cases)), 3)


def weight_of(record: AccuracyRecord, *, overlapped: bool, interim: bool) -> float:
    """A full case has an interval, no other change at the same time, and its whole period."""
    return (_WITHOUT if record.low is None else _WITH_HISTORY) * 0.5 ** (overlapped + interim)


def bears_out(belief: Belief, record: AccuracyRecord) -> bool | None:
    """None if the case is no test of it."""
    if record.rating is None:
        return None
    gained = record.points or 0
    hoped = record.prediction.targeted and (record.prediction.points is None or record.prediction.points > 0)
    if belief.kind is BeliefKind.SIDE_EFFECT:
        # A hypothesis that set out to guard the outcome is not the unguarded change that the belief is about.
        return True if gained < 0 else None if hoped else False
    return gained <= belief.points + 1 if record.prediction.targeted else None


def learn(
    ws: Workspace, tx: Change, findings: Findings, reassessment: Reassessment, overlapped: Collection[str]
) -> list[Belief]:
    """Returns the beliefs that it formed or weighed."""
    engagement, hypothesis = findings.engagement, findings.hypothesis
    matches = match_beliefs(engagement, beliefs.in_scope(tx, engagement), ws.embedder)
    touched: dict[str, Belief] = {}
    for record in findings.records:
        name = record.prediction.outcome
        held = [m.belief for m in matches if (m.hypothesis, m.outcome) == (hypothesis.name, name)]
        tests = [(belief, verdict) for belief in held if (verdict := bears_out(belief, record)) is not None]
        kind = _kind(findings, record)
        if kind and not any(verdict and belief.kind is kind for belief, verdict in tests):
            tests.append((_formed(ws, tx, findings, record, kind), True))
        weight = weight_of(record, overlapped=name in overlapped, interim=reassessment.interim)
        for belief, supports in tests:
            touched[belief.id] = _weighed(tx, belief, record, supports, weight)
    _mark_side_effects(tx, findings, touched.values())
    _remember(ws, tx, findings, reassessment)
    return list(touched.values())


def _kind(findings: Findings, record: AccuracyRecord) -> BeliefKind | None:
    if record in findings.shortfalls:
        return BeliefKind.SHORTFALL
    return BeliefKind.SIDE_EFFECT if record in findings.harms and (record.points or 0) < 0 else None


def _formed(
    ws: Workspace, tx: Change, findings: Findings, record: AccuracyRecord, kind: BeliefKind
) -> Belief:
    engagement, hypothesis = findings.engagement, findings.hypothesis
    outcome = engagement.outcome(record.prediction.outcome)
    guard = (
        next(iter(guards(score_all(engagement), outcome.name)), None)
        if kind is BeliefKind.SIDE_EFFECT
        else None
    )
    tags = tuple(dict.fromkeys(tag for part in parts_of(engagement, hypothesis) for tag in part.tags))
    like = f"A change like “{hypothesis.title}”" + (f" ({', '.join(tags)})" if tags else "")
    claim = (
        f"worsens {outcome.name}, unless something guards against that"
        if kind is BeliefKind.SIDE_EFFECT
        else f"does less for {outcome.name} than people expect"
    )
    belief = Belief(
        id=new_id("belief"),
        kind=kind,
        statement=f"{like} {claim}.",
        confidence=confidence_from([]),
        action=hypothesis.title,
        outcome=outcome.name,
        points=record.points or 0,
        importance=outcome.importance,
        formed_on=record.assessed_on,
        engagement=engagement.id,
        metric=outcome.metric,
        tags=tags,
        lever=hypothesis.lever,
        lever_direction=hypothesis.lever_direction,
        domain=engagement.domain,
    )
    beliefs.add(
        tx,
        belief,
        vector(ws.embedder, f"{hypothesis.title}: {outcome.name}"),
        guard.hypothesis.id if guard else None,
    )
    return belief


def _weighed(tx: Change, belief: Belief, record: AccuracyRecord, supports: bool, weight: float) -> Belief:
    now = beliefs.add_case(tx, belief.id, record.id, supports, weight)
    seen = now.evidence_for
    mean = (
        round(fmean([case.points for case in seen], [case.weight for case in seen]), 2)
        if seen
        else now.points
    )
    now = now.model_copy(update={"confidence": confidence_from(now.cases), "points": mean})
    beliefs.reweigh(tx, now)
    return now


def _mark_side_effects(tx: Change, findings: Findings, touched: Collection[Belief]) -> None:
    engagement = findings.engagement
    found = {}
    for record in (each for each in findings.records if each.side_effect):
        outcome = engagement.outcome(record.prediction.outcome)
        sure = (b.confidence for b in touched if any(case.record == record.id for case in b.evidence_for))
        found[outcome.id] = {
            "effect": "improvement" if findings.benefit(record) > 0 else "degradation",
            "magnitude": figure(
                record.change or 0, "points" if outcome.unit == "%" else outcome.unit, signed=True
            ),
            "change": record.change,
            "points": record.points,
            "confidence": max(sure, default=None),
        }
    judged = [
        engagement.outcome(each.prediction.outcome).id
        for each in findings.records
        if each.observed is not None
    ]
    implementations.set_side_effects(tx, findings.hypothesis.id, judged, found)


def _remember(ws: Workspace, tx: Change, findings: Findings, reassessment: Reassessment) -> None:
    """The result and the lesson. A later reassessment's take their place."""
    engagement = findings.engagement
    if reassessment.lesson is None:
        return
    gists = {
        "result": f"“{findings.hypothesis.title}”: {reassessment.summary}",
        "lesson": reassessment.lesson,
    }
    for name, gist in gists.items():
        experience = Experience(
            id=stable_id("experience", engagement.id, name),
            gist=gist,
            engagement=engagement.id,
            learned_on=reassessment.assessed_on,
        )
        entities = [entity.id for entity in engagement.entities]
        beliefs.add_experience(tx, experience, vector(ws.embedder, gist), reassessment.id, entities)
