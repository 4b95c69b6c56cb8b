"""For a phrase that wording alone cannot place: names that the models take to say the same thing.

Cosine only makes the shortlist, since it cannot tell "gross margin" from "operating margin".
"""

import logging
from collections.abc import Sequence
from functools import cached_property
from statistics import fmean

import numpy as np

from becausal.language.nli import Nli
from becausal.schema.errors import Unavailable
from becausal.schema.protocols import Embedder, Vector

_log = logging.getLogger(__name__)

SHORTLIST = 3
ENTAILED = 0.9
_RISE = "There was an increase in {}."
# Every embedder has its own scale. A paraphrase must be nearer than these merely related pairs are.
_MERELY_RELATED = (
    ("ticket prices", "ticket sales"),
    ("water usage", "water quality"),
    ("delivery costs", "legal costs"),
    ("school meals", "school funding"),
    ("staff training", "staff parking"),
    ("sugar imports", "textile imports"),
)


class Paraphrases:
    def __init__(self, embedder: Embedder, nli: Nli) -> None:
        self._embedder, self._nli = embedder, nli
        self._vectors: dict[str, Vector] = {}

    def of(self, phrase: str, candidates: Sequence[str]) -> list[str]:
        """Each must follow from the phrase and the phrase from it; one way alone errs too often."""
        forward = self._entailing([(name, phrase) for name in self._nearest(phrase, candidates)])
        return [name for _, name in self._entailing([(phrase, name) for name, _ in forward])]

    def _nearest(self, phrase: str, candidates: Sequence[str]) -> list[str]:
        if not candidates:
            return []
        embedder = self._embedder
        if new := [name for name in candidates if name not in self._vectors]:
            self._vectors |= zip(new, embedder.embed_queries(new), strict=True)
        cosines = np.array([self._vectors[name] for name in candidates]) @ embedder.embed_queries([phrase])[0]
        best = np.argsort(-cosines, kind="stable")[:SHORTLIST]
        return [candidates[at] for at in best if cosines[at] > self._merely_related]

    @cached_property
    def _merely_related(self) -> float:
        vectors = self._embedder.embed_queries([name for pair in _MERELY_RELATED for name in pair])
        return fmean(float(np.dot(a, b)) for a, b in zip(vectors[::2], vectors[1::2], strict=True))

    def _entailing(self, pairs: list[tuple[str, str]]) -> list[tuple[str, str]]:
        if not pairs:
            return []
        try:
            found = self._nli.infer([(_RISE.format(said), _RISE.format(meant)) for said, meant in pairs])
        except Unavailable as error:
            # Wording alone declines more often, which is the safe way to be wrong.
            _log.warning("Matching variables by wording alone: %s", error)
            return []
        return [
            pair for pair, inference in zip(pairs, found, strict=True) if inference.entailment >= ENTAILED
        ]
