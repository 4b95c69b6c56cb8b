"""Weighs the candidates of one search. Every feature runs from 0 to 1."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from becausal.schema.base import Value, content_hash

_YEAR = 365 * 86_400
_FRESH_YEARS = 0.05
_FADING = 6
"""On the logarithmic scale of age, where recency reaches 0: about twenty years."""
_SHARPNESS = 6
"""How much more a citation counts when it comes from the very best matches."""
_HALF_CITED = 2


class Weights(Value):
    meaning: float = 2.4
    """Its nearest passage."""
    opening: float = 0.9
    """Its first passage, by meaning."""
    words: float = 1.8
    lead: float = 0.7
    """The words of its title and first passage."""
    pairs: float = 1.8
    cited_by_matches: float = 2.3
    cites_matches: float = 0.6
    cited: float = 2.6
    """By any earlier decision, and most by recent ones."""
    recent: float = 2.7
    entities: float = 2.0
    policy: float = 1.0


DEFAULT_WEIGHTS = Weights()
WEIGHTS_BASIS = f"precedents-{content_hash(DEFAULT_WEIGHTS.model_dump_json())[:8]}"
"""Weights that were tuned from other features, or other defaults, no longer apply."""


class Measured(NamedTuple):
    """What the store says of one candidate. Times are in seconds since 1970."""

    id: str
    key: str
    decided_at: float
    similarity: float
    opening: float
    keywords: Mapping[str, float]
    """Its keyword scores, by field."""
    citers: Mapping[str, float]
    """When each decision that follows or cites it was made, by id."""
    entities: float = 0.0
    """The share of the case's entities that it is about."""
    same_policy: bool = False


class Candidate(NamedTuple):
    id: str
    key: str
    features: dict[str, float]

    def score(self, weights: Weights) -> float:
        return sum(float(getattr(weights, name)) * value for name, value in self.features.items())


def rank(candidates: Iterable[Candidate], weights: Weights = DEFAULT_WEIGHTS) -> list[Candidate]:
    return sorted(candidates, key=lambda each: (-each.score(weights), each.key))


def featured(pool: Sequence[Measured], now: float) -> list[Candidate]:
    """Meaning and words are judged against the rest of the pool, so no scale of a model's matters."""
    columns = {
        "meaning": _spread([each.similarity for each in pool]),
        "opening": _spread([each.opening for each in pool]),
        "words": _shares(pool, "words"),
        "lead": _shares(pool, "lead"),
        "pairs": [math.sqrt(share) for share in _shares(pool, "pairs")],
        "cited": [_cited(each.citers.values(), now) for each in pool],
        "recent": [_recent(each.decided_at, now) for each in pool],
        "entities": [each.entities for each in pool],
        "policy": [float(each.same_policy) for each in pool],
    }
    columns |= _among_matches(pool, columns["meaning"], columns["words"])
    return [
        Candidate(each.id, each.key, {name: column[at] for name, column in columns.items()})
        for at, each in enumerate(pool)
    ]


def _spread(values: list[float]) -> list[float]:
    low, high = min(values, default=0.0), max(values, default=0.0)
    return [(value - low) / (high - low) if high > low else 1.0 for value in values]


def _shares(pool: Sequence[Measured], field: str) -> list[float]:
    scores = [each.keywords.get(field, 0.0) for each in pool]
    best = max(scores, default=0.0) or 1.0
    return [score / best for score in scores]


def _years(since: float, now: float) -> float:
    return max(0.0, now - since) / _YEAR


def _recent(decided_at: float, now: float) -> float:
    return max(0.0, 1 - math.log1p(_years(decided_at, now) / _FRESH_YEARS) / _FADING)


def _cited(when: Iterable[float], now: float) -> float:
    lately = sum(1 / (1 + _years(each, now)) for each in when)
    return lately / (lately + _HALF_CITED)


def _among_matches(
    pool: Sequence[Measured], meaning: list[float], words: list[float]
) -> dict[str, list[float]]:
    """One step of a walk along citations, each way, that starts at the best matches."""
    fit = {each.id: (m + w) ** _SHARPNESS for each, m, w in zip(pool, meaning, words, strict=True)}
    total = sum(fit.values())
    cites = dict.fromkeys(fit, 0.0)
    for each in pool:
        for citer in each.citers.keys() & fit.keys():
            cites[citer] += fit[each.id] / total
    return {
        "cited_by_matches": [sum(fit.get(citer, 0.0) for citer in each.citers) / total for each in pool],
        "cites_matches": list(cites.values()),
    }
