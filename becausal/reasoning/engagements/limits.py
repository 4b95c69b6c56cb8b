"""Checks a hypothesis against its engagement's constraints. What nothing speaks to is called unchecked."""

from collections.abc import Sequence

from becausal.reasoning.engagements.scale import projected_level
from becausal.reasoning.engagements.standing import parts_of
from becausal.reasoning.engagements.wording import figure, points
from becausal.schema.advice_answer import ConstraintCheck, Standing
from becausal.schema.beliefs import BeliefKind
from becausal.schema.engagement_scores import BeliefEffect
from becausal.schema.engagements import Constraint, Engagement, Expectation, Hypothesis, Outcome

Found = tuple[Standing, str]


def check_constraints(
    engagement: Engagement,
    hypothesis: Hypothesis,
    expects: Sequence[Expectation],
    beliefs: Sequence[BeliefEffect],
) -> tuple[ConstraintCheck, ...]:
    parts = parts_of(engagement, hypothesis)

    def check(constraint: Constraint) -> ConstraintCheck:
        declared = _declared(constraint.name, parts)
        worked_out = _of_outcome(constraint, engagement, expects, beliefs) if constraint.outcome else None
        found = [each for each in (declared, worked_out) if each]
        worst_first = (Standing.BROKEN, Standing.AT_RISK, Standing.SAFE)
        standing, reason = min(
            found,
            key=lambda each: worst_first.index(each[0]),
            default=(Standing.UNCHECKED, "The hypothesis says nothing of it."),
        )
        return ConstraintCheck(constraint=constraint.text, standing=standing, reason=reason)

    return tuple(map(check, engagement.constraints))


def is_past(outcome: Outcome, level: float, limit: float) -> bool:
    return (limit - level) * outcome.sense > 0


def _declared(name: str, parts: Sequence[Hypothesis]) -> Found | None:
    whole, *others = parts
    if name in whole.keeps or (
        others and all(name in part.keeps for part in others) and name not in whole.breaks
    ):
        return Standing.SAFE, "Its author says that it keeps to this."
    if any(name in part.breaks for part in parts):
        return Standing.BROKEN, "Its author says that it breaks this."
    return None


def _of_outcome(
    constraint: Constraint,
    engagement: Engagement,
    expects: Sequence[Expectation],
    beliefs: Sequence[BeliefEffect],
) -> Found | None:
    outcome = engagement.outcome(constraint.outcome or "")
    for effect in beliefs:
        if effect.outcome == outcome.name and effect.penalty and effect.belief.kind is BeliefKind.SIDE_EFFECT:
            feared = (
                Standing.AT_RISK,
                f"Earlier results suggest {points(effect.belief.points)} for {outcome.name}.",
            )
            break
    else:
        feared = None
    expected = next((each for each in expects if each.outcome == outcome.name), None)
    found = expected and _expected(constraint, outcome, expected)
    return found if found and (found[0] is Standing.BROKEN or not feared) else feared


def _expected(constraint: Constraint, outcome: Outcome, expected: Expectation) -> Found:
    level = projected_level(outcome, outcome.baseline, expected.points) if expected.sized else None
    if constraint.limit is not None and level is not None:
        standing = Standing.BROKEN if is_past(outcome, level, constraint.limit) else Standing.SAFE
        return standing, f"It should leave {outcome.name} at about {figure(level, outcome.unit)}."
    if expected.points >= 0:
        return Standing.SAFE, f"It is not expected to worsen {outcome.name}."
    if constraint.limit is None:
        return Standing.BROKEN, f"It is expected to worsen {outcome.name}."
    return Standing.AT_RISK, f"It is expected to worsen {outcome.name}, by an amount that is not known."
