"""Scores how well a passage answers a query, by reading the two together."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from becausal.language.weights import Weights, readable, run_batched
from becausal.schema.retrieval import DEFAULT_RERANKER


class Reranker:
    def __init__(self, name: str) -> None:
        self.name = name
        self._weights = Weights("CrossEncoder", name)

    def score(self, query: str, texts: Sequence[str]) -> list[float]:
        """A logit for each text: above zero, it more likely answers the query than not."""
        return run_batched(self._weights, [(readable(query), readable(text)) for text in texts], _logits)


def _logits(model: Any, pairs: list[tuple[str, str]]) -> Any:
    return model.predict(pairs, batch_size=len(pairs), activation_fn=lambda x: x, show_progress_bar=False)


def load_reranker(name: str = DEFAULT_RERANKER) -> Reranker:
    """The process's one reranker of that name. Its weights load on first use."""
    return _named(name)


_named = cache(Reranker)
