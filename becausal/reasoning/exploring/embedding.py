"""Vectors for analysts' own queries, from the embedder that the indexes were built with."""

from collections.abc import Sequence

from becausal.schema.access import Caller, Role
from becausal.schema.errors import InvalidInput
from becausal.workspace import Workspace

MOST_TEXTS = 16
LONGEST_TEXT = 10_000


def embed(ws: Workspace, caller: Caller, texts: Sequence[str]) -> list[list[float]]:
    caller.require(Role.READER)
    if not 1 <= len(texts) <= MOST_TEXTS or not all(0 < len(text.strip()) <= LONGEST_TEXT for text in texts):
        raise InvalidInput(
            f"Send 1 to {MOST_TEXTS} texts to embed, each of 1 to {LONGEST_TEXT:,} characters."
        )
    return [[float(value) for value in vector] for vector in ws.embedder.embed_queries(texts)]
