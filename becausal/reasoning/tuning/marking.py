"""Marks answers against what a question set expects, and sums them up."""

from collections.abc import Sequence
from statistics import fmean

from becausal.reasoning.tuning import gate
from becausal.schema.advice_answer import Answer, Direction
from becausal.schema.rewards import PART_WEIGHTS, Breakdown
from becausal.schema.runs import Json
from becausal.schema.tuning import EvalQuestion, Mark

_OUTCOMES = {Mark.RIGHT: 1.0, Mark.MISSED: -0.5, Mark.WRONG: -1.0}


def marked(question: EvalQuestion, answer: Answer, reward: Breakdown) -> Json:
    """What the set expects stands in for the outcome. This is kept for good, so it holds no quote."""
    mark = mark_of(question.direction, answer.direction)
    cited = _cites(answer, question.documents) if question.documents else None
    outcome = None if mark is None else _OUTCOMES[mark]
    if cited is not None:
        by_sources = 1.0 if cited else -1.0
        outcome = by_sources if outcome is None else min(outcome, (outcome + by_sources) / 2)
    reward = reward.model_copy(update={"outcome": outcome})
    return {
        "direction": answer.direction.value,
        "confidence": answer.confidence.value,
        "mark": mark and mark.value,
        "cited": cited,
        "engine": answer.engine,
        "reward": reward.total,
        "breakdown": reward.model_dump(mode="json"),
    }


def mark_of(expected: Direction | None, given: Direction) -> Mark | None:
    if expected is None:
        return None
    return Mark.RIGHT if given is expected else Mark.WRONG if given.movement else Mark.MISSED


def summary(answers: Sequence[Json]) -> Json:
    def mean_of(part: str) -> float | None:
        known = [value for each in answers if (value := each["breakdown"][part]) is not None]
        return round(fmean(known), 4) if known else None

    return {
        "reward": round(fmean(each["reward"] for each in answers), 4),
        "breakdown": {part: mean_of(part) for part in PART_WEIGHTS},
        **{mark.value: sum(each["mark"] == mark for each in answers) for mark in Mark},
        "declined": sum(each["direction"] == Direction.UNKNOWN for each in answers),
        "miscited": sum(each["cited"] is False for each in answers),
    }


def comparison(baseline: Sequence[Json], candidate: Sequence[Json]) -> Json:
    """No gain in reward makes up for more wrong answers."""
    seen = gate.compare(*([each["reward"] for each in side] for side in (baseline, candidate)))
    if summary(candidate)["wrong"] > summary(baseline)["wrong"] or gate.has_regressed(seen):
        verdict = "worse"
    else:
        verdict = "unclear" if gate.refusal(seen) else "better"
    figures = {"difference": seen.difference, "low": seen.low, "high": seen.high, "gain": seen.gain}
    return {"verdict": verdict, **{name: value and round(value, 4) for name, value in figures.items()}}


def _cites(answer: Answer, documents: Sequence[str]) -> bool:
    """A document goes by any tail of its path."""
    paths = [f"/{quote.source}/{quote.document}" for quote in answer.evidence]
    return any(path.endswith(f"/{name}") for path in paths for name in documents)
