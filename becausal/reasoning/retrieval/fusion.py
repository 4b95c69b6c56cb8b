"""The arithmetic of ranking: joining scores of different scales, and keeping a list varied."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from becausal.reasoning.retrieval.words import Scores

KEYWORD_SHARE = 0.3
"""Unless ratings have tuned it."""
_RERANKER_SHARE = 0.4
_REPEAT_PENALTY = 0.25
_COPY_OVERLAP = 0.85
_COPY_SIMILARITY_GAP = 0.03


def standardised(scores: ArrayLike) -> Scores:
    values = np.asarray(scores, dtype=float)
    spread = values.std() if values.size else 0.0
    return (values - values.mean()) / spread if spread > 1e-9 else np.zeros_like(values)


def fused(similarities: ArrayLike, keyword_scores: ArrayLike, keyword_share: float = KEYWORD_SHARE) -> Scores:
    """Scores and not ranks are joined, so that one very strong match, such as a rare code, stands out."""
    return (1 - keyword_share) * standardised(similarities) + keyword_share * standardised(keyword_scores)


def reranked(scores: Sequence[float], logits: Sequence[float]) -> Scores:
    """The head of a list, blended with the reranker and put back on its own scale, above the tail."""
    blend = (1 - _RERANKER_SHARE) * standardised(scores) + _RERANKER_SHARE * standardised(logits)
    places = np.argsort(np.argsort(-blend, kind="stable"))
    return np.array(sorted(scores, reverse=True))[places]


class Entry(NamedTuple):
    score: float
    origin: Hashable
    similarity: float
    text: str


def varied(entries: Sequence[Entry]) -> list[int]:
    """Positions, best first, of entries given best first.

    Each further passage of one origin counts for less, and the copy of a passage comes after all the rest.
    """
    texts: set[str] = set()
    by_origin: dict[Hashable, list[Entry]] = {}
    ranks = []
    for entry in entries:
        earlier = by_origin.setdefault(entry.origin, [])
        # Near-copies count only within one origin: two reports that differ in one figure are not copies.
        is_copy = entry.text in texts or any(_is_near_copy(entry, other) for other in earlier)
        ranks.append((is_copy, _REPEAT_PENALTY * len(earlier) - entry.score))
        if not is_copy:
            texts.add(entry.text)
            earlier.append(entry)
    return sorted(range(len(entries)), key=ranks.__getitem__)


def _is_near_copy(one: Entry, other: Entry) -> bool:
    if abs(one.similarity - other.similarity) > _COPY_SIMILARITY_GAP:
        return False
    left, right = set(one.text.split()), set(other.text.split())
    return len(left & right) >= _COPY_OVERLAP * len(left | right)
