"""The small interfaces behind which models and time can be swapped."""

from collections.abc import Hashable, Sequence
from datetime import datetime
from typing import Protocol

from becausal.schema.claims import Reading

Vector = list[float]


class Clock(Protocol):
    def now(self) -> datetime:
        """The present, in UTC."""


class Embedder(Hashable, Protocol):
    """Vectors have unit length, so a dot product is a cosine."""

    @property
    def name(self) -> str: ...

    @property
    def dimensions(self) -> int: ...

    def embed_passages(self, texts: Sequence[str]) -> list[Vector]: ...

    def embed_queries(self, texts: Sequence[str]) -> list[Vector]: ...


class ClaimReader(Protocol):
    @property
    def name(self) -> str:
        """Changes whenever the reader's results may change, so stored claims can be read again."""

    def read(self, passages: Sequence[str]) -> list[Reading]:
        """One reading for each passage, in order."""
