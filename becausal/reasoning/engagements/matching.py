"""Finds the beliefs that bear on each hypothesis: by tag, by lever, or by the meaning of its title."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from statistics import fmean

from becausal.reasoning.engagements.standing import parts_of
from becausal.schema.beliefs import Belief
from becausal.schema.claims import Movement
from becausal.schema.engagement_scores import BeliefMatch
from becausal.schema.engagements import Engagement, Hypothesis, HypothesisOrigin
from becausal.schema.protocols import Embedder, Vector
from becausal.schema.signals import metric_id

_SAME_ACTION = 0.75
_SAME_OUTCOME = 0.8
_UNRELATED = (
    "Plant more trees along the river",
    "The choir rehearses on Tuesdays",
    "Is the ferry running today?",
    "Translate the manual into Greek",
    "blood pressure",
)
# Opposite changes are near in meaning, so their verbs must tell them apart.
_LESS = re.compile(
    r"\b(?:cut|reduc|lower|decreas|shorten|shorter|shrink|slow|fewer|less\b|halv|drop|remov|stop|end\b|revert|undo"
    r"|abolish|abandon|scrap|cancel|withdraw|roll(?:ing)? back|(?:go|switch|return)(?:ing)? back|no\b)",
    re.IGNORECASE,
)
_AWAY_FROM = re.compile(
    r"^.*?\b(?:(?:from .+? to)|(?:replac\w+ .+? (?:with|by)))\b|\binstead of\b.*$", re.IGNORECASE
)


def match_beliefs(engagement: Engagement, beliefs: Sequence[Belief], embedder: Embedder) -> list[BeliefMatch]:
    matches = []
    for belief in beliefs:
        outcome = _outcome(engagement, belief, embedder)
        for hypothesis in engagement.hypotheses:
            reasons = (likeness(part, belief, embedder) for part in parts_of(engagement, hypothesis))
            if reason := next(filter(None, reasons), None):
                matches.append(
                    BeliefMatch(belief=belief, hypothesis=hypothesis.name, outcome=outcome, reason=reason)
                )
    return matches


def likeness(hypothesis: Hypothesis, belief: Belief, embedder: Embedder) -> str | None:
    """Why the belief is about changes like this one, if it is."""
    same_lever = hypothesis.lever and belief.lever and hypothesis.lever.casefold() == belief.lever.casefold()
    if same_lever:
        agrees = hypothesis.lever_direction is belief.lever_direction
        verb = "raises" if belief.lever_direction is Movement.UP else "lowers"
        return f"it also {verb} {belief.lever}" if agrees else None
    if shared := [tag for tag in hypothesis.tags if tag in belief.tags]:
        return f"it is also tagged {shared[0]}"
    # Generated titles share most of their words, whatever they are about.
    if hypothesis.origin is HypothesisOrigin.REMEDY or (hypothesis.lever and belief.lever):
        return None
    if is_same_action(hypothesis.title, belief.action, embedder):
        return f"it resembles “{belief.action}”"
    return None


def is_same_action(one: str, other: str, embedder: Embedder) -> bool:
    if bool(_LESS.search(one)) != bool(_LESS.search(other)):
        return False
    return (
        nearness(embedder, *(_AWAY_FROM.sub("", title).strip() or title for title in (one, other)))
        >= _SAME_ACTION
    )


def _outcome(engagement: Engagement, belief: Belief, embedder: Embedder) -> str | None:
    for outcome in engagement.outcomes:
        same_metric = (
            outcome.metric and belief.metric and metric_id(outcome.metric) == metric_id(belief.metric)
        )
        if same_metric or outcome.name == belief.outcome:
            return outcome.name
    nearest, name = max(
        (nearness(embedder, each.name, belief.outcome), each.name) for each in engagement.outcomes
    )
    return name if nearest >= _SAME_OUTCOME else None


def nearness(embedder: Embedder, one: str, other: str) -> float:
    """A cosine, rescaled so that unrelated texts score about 0 with any embedder."""
    floor = cosine_at(embedder, 0)
    return (_cosine(embedder, one, other) - floor) / (1 - floor)


@lru_cache(maxsize=16)
def cosine_at(embedder: Embedder, level: float) -> float:
    """The cosine that has this nearness."""
    floor = fmean(_cosine(embedder, *pair) for pair in combinations(_UNRELATED, 2))
    return floor + level * (1 - floor)


def _cosine(embedder: Embedder, one: str, other: str) -> float:
    return sum(a * b for a, b in zip(vector(embedder, one), vector(embedder, other), strict=True))


@lru_cache(maxsize=2048)
def vector(embedder: Embedder, text: str) -> Vector:
    return embedder.embed_queries([text])[0]
