"""Our graph as a Haystack document store: each current passage is a Haystack document."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import Any

from haystack import Document
from haystack.core.serialization import default_to_dict
from haystack.document_stores.errors import DocumentStoreError
from haystack.document_stores.types import DuplicatePolicy
from haystack.utils.filters import document_matches_filter

from becausal.graph import search
from becausal.graph.database import Database, Row
from becausal.graph.search import Scope
from becausal.reasoning.retrieval.fusion import KEYWORD_SHARE, fused
from becausal.reasoning.retrieval.words import lucene_query
from becausal.schema.protocols import Vector
from becausal.schema.settings import Settings

FEWEST_CANDIDATES = 20
_READ_ONLY = "Passages are slices of stored documents, and change only with `ingest` and `forget`."
_BESIDE = ThreadPoolExecutor(thread_name_prefix="keywords")


class Neo4jDocumentStore:
    def __init__(self, db: Database) -> None:
        self._db = db

    def to_dict(self) -> dict[str, Any]:
        """The connection is not written out: it comes from the environment, password and all."""
        return default_to_dict(self)

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Neo4jDocumentStore":
        return cls(Database.connect(Settings()))

    def count_documents(self) -> int:
        return search.count(self._db)

    def filter_documents(self, filters: dict[str, Any] | None = None) -> list[Document]:
        rows = search.passages(self._db, search.every_passage(self._db, Scope())).values()
        found = (_document(row) for row in rows)
        return [document for document in found if not filters or document_matches_filter(filters, document)]

    def write_documents(
        self, documents: list[Document], policy: DuplicatePolicy = DuplicatePolicy.NONE
    ) -> int:
        raise DocumentStoreError(_READ_ONLY)

    def delete_documents(self, document_ids: list[str]) -> None:
        raise DocumentStoreError(_READ_ONLY)

    def hybrid(
        self,
        text: str,
        embed: Callable[[str], Vector],
        scope: Scope,
        top: int,
        share: Callable[[], float] = lambda: KEYWORD_SHARE,
    ) -> list[Document]:
        """Keyword and vector search, fused. The keywords' part is fetched while the query is embedded."""
        pool = max(FEWEST_CANDIDATES, top)
        pending = _BESIDE.submit(
            copy_context().run, lambda: (search.by_words(self._db, lucene_query(text), scope, pool), share())
        )
        vector = embed(text)
        worded, keyword_share = pending.result()
        near = search.by_meaning(self._db, vector, scope, pool, also=list(worded.passages))
        rows = worded.passages | near.passages
        nodes = [node for node in near.scores if node in rows]
        similarities = [near.scores[node] for node in nodes]
        scores = fused(similarities, keyword_scores(nodes, worded.scores, pool), keyword_share)
        ranked = sorted(zip(scores.tolist(), nodes, strict=True), key=lambda pair: -pair[0])
        return [
            _document(rows[node], score, similarity=near.scores[node], keyword_score=worded.scores.get(node))
            for score, node in ranked
        ]


def keyword_scores(nodes: Sequence[str], found: dict[str, float], pool: int) -> list[float]:
    """A passage missing from a full list scored below its last; one missing from a short list, nothing."""
    unseen = 0.8 * min(found.values()) if len(found) >= pool else 0.0
    return [found.get(node, unseen) for node in nodes]


def _document(row: Row, score: float | None = None, **scores: float | None) -> Document:
    meta: Row = row | scores
    return Document(id=meta.pop("id"), content=meta.pop("text"), meta=meta, score=score)
