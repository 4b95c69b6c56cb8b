"""Multi-attribute utility: the gain in satisfaction that stakeholders can expect, less its costs."""

from collections.abc import Mapping, Sequence

from becausal.reasoning.engagements.limits import check_constraints
from becausal.reasoning.engagements.standing import Current, current
from becausal.schema.beliefs import BeliefKind
from becausal.schema.engagement_drafts import HIGHEST, LOWEST, Stakeholder
from becausal.schema.engagement_scores import (
    BeliefEffect,
    BeliefMatch,
    HypothesisStatus,
    ScoredHypothesis,
    StakeholderUtility,
)
from becausal.schema.engagements import Engagement, Expectation, Hypothesis

ACTS_FROM = 0.5
"""A belief with less confidence has no effect, though it still gathers cases."""
_SCORE_A_POINT = 10
_COST_A_LEVEL = 0.05
_MIDDLING = 5
_EVERYONE = Stakeholder(name="everyone", weight=1)


def score_all(engagement: Engagement, matches: Sequence[BeliefMatch] = ()) -> list[ScoredHypothesis]:
    """The best first, and last those that cannot be chosen."""
    acting = [match for match in matches if match.belief.confidence >= ACTS_FROM]
    scored = [_scored(engagement, hypothesis, acting) for hypothesis in engagement.hypotheses]
    ranked = sorted(scored, key=lambda each: (each.obstacle is not None, -each.score))
    return [_with_bundles(each, ranked) for each in ranked]


def weights(engagement: Engagement) -> dict[str, float]:
    """Each outcome's share of the score. They sum to one."""
    people = engagement.stakeholders or (_EVERYONE,)
    total = sum(person.weight for person in people)
    views = [(person.weight / total, _view(engagement, person)) for person in people]
    return {o.name: sum(share * view.get(o.name, 0) for share, view in views) for o in engagement.outcomes}


def _view(engagement: Engagement, person: Stakeholder) -> dict[str, float]:
    """An outcome that is already well met still counts a little, or harming it would be free."""
    cared = [each for each in engagement.outcomes if not person.outcomes or each.name in person.outcomes]
    total = sum(max(each.opportunity, 1) for each in cared)
    return {each.name: max(each.opportunity, 1) / total for each in cared}


def _utility(engagement: Engagement, expects: Sequence[Expectation], shares: Mapping[str, float]) -> float:
    def gain(each: Expectation) -> float:
        room = HIGHEST - engagement.outcome(each.outcome).satisfaction
        return each.confidence * min(each.points, room) * shares.get(each.outcome, 0)

    return round(_SCORE_A_POINT * sum(map(gain, expects)), 2)


def _scored(
    engagement: Engagement, hypothesis: Hypothesis, matches: Sequence[BeliefMatch]
) -> ScoredHypothesis:
    state = current(engagement, hypothesis)
    benefit = _utility(engagement, state.expects, weights(engagement))
    effects = _effects(engagement, state, [match for match in matches if match.hypothesis == hypothesis.name])
    return ScoredHypothesis(
        hypothesis=hypothesis,
        status=_status(engagement, hypothesis, state),
        expects=state.expects,
        complexity=state.complexity,
        risk=state.risk,
        benefit=benefit,
        cost=round(abs(benefit) * _COST_A_LEVEL * (state.complexity.rank + state.risk.rank), 2),
        utilities=tuple(
            StakeholderUtility(
                stakeholder=person.name,
                utility=_utility(engagement, state.expects, _view(engagement, person)),
            )
            for person in engagement.stakeholders
        ),
        beliefs=effects,
        constraints=check_constraints(engagement, hypothesis, state.expects, effects),
        revisions=state.revisions,
    )


def _status(engagement: Engagement, hypothesis: Hypothesis, state: Current) -> HypothesisStatus:
    chosen = engagement.implementation and engagement.hypothesis(engagement.implementation.hypothesis)
    if chosen and hypothesis.name in (chosen.name, *chosen.combines):
        return HypothesisStatus.CHOSEN
    if state.ruled_out:
        return HypothesisStatus.RULED_OUT
    return HypothesisStatus.DEFERRED if hypothesis.deferred else HypothesisStatus.OPEN


def _effects(
    engagement: Engagement, state: Current, matches: Sequence[BeliefMatch]
) -> tuple[BeliefEffect, ...]:
    """Of several beliefs about one outcome only the weightiest counts, as they may be of one harm."""
    effects = [BeliefEffect(**dict(match), penalty=_penalty(engagement, state, match)) for match in matches]
    weightiest = {
        e.outcome or e.belief.outcome: e for e in sorted(effects, key=lambda effect: effect.penalty)
    }
    return tuple(
        each for each in weightiest.values() if each.penalty or each.belief.kind is BeliefKind.SIDE_EFFECT
    )


def _penalty(engagement: Engagement, state: Current, match: BeliefMatch) -> float:
    belief = match.belief
    expected = next((each for each in state.expects if each.outcome == match.outcome), None)
    hoped = expected.points if expected else 0
    if belief.kind is BeliefKind.SIDE_EFFECT:
        unforeseen = 0 if hoped > 0 else hoped - belief.points
    else:
        unforeseen = expected.confidence * (hoped - belief.points) if expected and hoped > 0 else 0
    return round(_SCORE_A_POINT * _share(engagement, match) * belief.confidence * max(unforeseen, 0), 2)


def _share(engagement: Engagement, match: BeliefMatch) -> float:
    """An outcome that the frame lacks weighs as if it were added, with the importance that it once had."""
    if match.outcome:
        return weights(engagement)[match.outcome]
    own = max(2 * match.belief.importance - _MIDDLING, LOWEST)
    return own / (own + sum(max(each.opportunity, 1) for each in engagement.outcomes))


def guards(ranked: Sequence[ScoredHypothesis], outcome: str) -> list[ScoredHypothesis]:
    """The simple hypotheses that could still be chosen to improve an outcome, the most helpful first."""

    def help_of(each: ScoredHypothesis) -> float:
        expected = each.expectation(outcome)
        return expected.points * expected.confidence if expected else 0

    usable = (
        e for e in ranked if not (e.obstacle or e.hypothesis.combines or e.status is HypothesisStatus.CHOSEN)
    )
    return sorted((each for each in usable if help_of(each) > 0), key=help_of, reverse=True)


def _with_bundles(scored: ScoredHypothesis, ranked: Sequence[ScoredHypothesis]) -> ScoredHypothesis:
    def bundled(effect: BeliefEffect) -> BeliefEffect:
        if not effect.penalty or effect.belief.kind is not BeliefKind.SIDE_EFFECT:
            return effect
        titles = (each.hypothesis.title for each in guards(ranked, effect.outcome or ""))
        return effect.model_copy(update={"bundle": next(titles, effect.belief.bundle)})

    return scored.model_copy(update={"beliefs": tuple(map(bundled, scored.beliefs))})
