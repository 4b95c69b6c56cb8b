"""Words that the thesaurus lacks, bridged by the embedder."""

from collections.abc import Iterable

from becausal.ingest.variables.meaning import Meaning
from becausal.ingest.variables.rephrasing import Swap
from becausal.schema.protocols import Embedder


class Lookalikes:
    def __init__(self, terms: Iterable[str], embedder: Embedder | None) -> None:
        self._terms = sorted(terms)

    def swaps(self, asked: Meaning) -> list[Swap]:
        return []
