"""A hypothesis as it stands: with the latest replies applied and, for a compound, its parts put together."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from becausal.reasoning.engagements.scale import whole
from becausal.reasoning.engagements.wording import figure
from becausal.schema.engagement_drafts import HIGHEST, Grade, Revision
from becausal.schema.engagements import Engagement, Expectation, Hypothesis, ValidationQuestion

_LEAST_CONFIDENCE, _MOST_CONFIDENCE = 0.05, 0.95


@dataclass(frozen=True)
class Current:
    expects: tuple[Expectation, ...]
    complexity: Grade
    risk: Grade
    ruled_out: bool = False
    revisions: tuple[str, ...] = ()


def current(engagement: Engagement, hypothesis: Hypothesis) -> Current:
    state = _as_written(engagement, hypothesis)
    for question in engagement.questions:
        for revision in revisions_by(question):
            if revision.hypothesis == hypothesis.name:
                state = _revised(state, revision, question)
    return state


def revisions_by(question: ValidationQuestion) -> tuple[Revision, ...]:
    if question.reply is None or question.reply.yes is None:
        return ()
    return question.if_yes if question.reply.yes else question.if_no


def parts_of(engagement: Engagement, hypothesis: Hypothesis) -> list[Hypothesis]:
    """Itself, and what it combines."""
    return [hypothesis, *map(engagement.hypothesis, hypothesis.combines)]


def described(revision: Revision) -> str:
    changes = (
        revision.rules_out and "ruled out",
        revision.complexity and f"complexity {revision.complexity.replace('_', '-')}",
        revision.risk and f"risk {revision.risk.replace('_', '-')}",
        revision.confidence and f"confidence {figure(revision.confidence, signed=True)}",
    )
    return ", ".join(str(change) for change in changes if change) or "unchanged"


def _as_written(engagement: Engagement, hypothesis: Hypothesis) -> Current:
    parts = [current(engagement, engagement.hypothesis(name)) for name in hypothesis.combines]
    own = {each.outcome: each for each in hypothesis.expects}
    # Doing several things at once is harder than the hardest of them.
    hardest = max((part.complexity.rank for part in parts), default=Grade.MEDIUM.rank) + (len(parts) > 1)
    riskiest = max((part.risk.rank for part in parts), default=Grade.MEDIUM.rank)
    return Current(
        expects=tuple(({each.outcome: each for each in _combined(engagement, parts)} | own).values()),
        complexity=hypothesis.complexity or list(Grade)[min(hardest, Grade.HIGH.rank)],
        risk=hypothesis.risk or list(Grade)[riskiest],
        ruled_out=any(part.ruled_out for part in parts),
    )


def _combined(engagement: Engagement, parts: Sequence[Current]) -> Iterator[Expectation]:
    """Each gain closes its share of the gap that the others leave. Losses add up."""
    for outcome in engagement.outcomes:
        found = [each for part in parts for each in part.expects if each.outcome == outcome.name]
        if not found:
            continue
        gap = HIGHEST - outcome.satisfaction
        left = math.prod(1 - min(each.points, gap) / gap for each in found if each.points > 0 and gap)
        sizes = [abs(each.points) or 1 for each in found]
        sure = sum(each.confidence * size for each, size in zip(found, sizes, strict=True)) / sum(sizes)
        yield Expectation(
            outcome=outcome.name,
            points=max(1 - HIGHEST, whole(gap * (1 - left)) + sum(min(each.points, 0) for each in found)),
            confidence=round(sure, 2) or _LEAST_CONFIDENCE,
            sized=all(each.sized for each in found),
            edges=tuple(dict.fromkeys(ends for each in found for ends in each.edges)),
        )


def _revised(state: Current, revision: Revision, question: ValidationQuestion) -> Current:
    def shifted(each: Expectation) -> Expectation:
        low, high = min(each.confidence, _LEAST_CONFIDENCE), max(each.confidence, _MOST_CONFIDENCE)
        confidence = round(each.confidence + (revision.confidence or 0), 4)
        return each.model_copy(update={"confidence": max(low, min(high, confidence))})

    return replace(
        state,
        expects=tuple(map(shifted, state.expects)),
        complexity=revision.complexity or state.complexity,
        risk=revision.risk or state.risk,
        ruled_out=state.ruled_out or revision.rules_out,
        revisions=(*state.revisions, f"{question.name}: {described(revision)}"),
    )
