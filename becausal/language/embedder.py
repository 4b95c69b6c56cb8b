"""Turns text into unit vectors with a local sentence-transformers model."""

from collections.abc import Sequence
from functools import cache, cached_property
from typing import Any

from becausal.language.weights import Weights, readable, run_batched
from becausal.schema.protocols import Embedder, Vector

_BRIEF = 400
"""Characters. So little is embedded no sooner on two cores, and the database has a use for the other."""


class LocalEmbedder:
    def __init__(self, name: str) -> None:
        self.name = name
        self._weights = Weights("SentenceTransformer", name, stays=True)

    @cached_property
    def dimensions(self) -> int:
        return len(self.embed_queries(["size"])[0])

    def embed_passages(self, texts: Sequence[str]) -> list[Vector]:
        return self._embed(texts, "encode_document")

    def embed_queries(self, texts: Sequence[str]) -> list[Vector]:
        return self._embed(texts, "encode_query")

    def _embed(self, texts: Sequence[str], method: str) -> list[Vector]:
        def encode(model: Any, batch: list[str]) -> Any:
            return getattr(model, method)(
                batch, batch_size=len(batch), normalize_embeddings=True, show_progress_bar=False
            )

        is_brief = sum(map(len, texts)) <= _BRIEF
        return run_batched(self._weights, [readable(text) for text in texts], encode, one_core=is_brief)


@cache
def load_embedder(name: str) -> Embedder:
    """The process's one embedder of that name. Its weights load on first use."""
    return LocalEmbedder(name)
