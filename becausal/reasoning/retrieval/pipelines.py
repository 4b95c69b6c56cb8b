"""The Haystack pipelines: broad search, and the order in which a prompt should hold its results."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import cast

from haystack import Document, Pipeline, component
from haystack.components.rankers import LostInTheMiddleRanker
from haystack.core.errors import PipelineRuntimeError

from becausal.graph import setups
from becausal.graph.database import Database
from becausal.graph.search import Scope
from becausal.language.reranker import load_reranker
from becausal.reasoning.retrieval.fusion import KEYWORD_SHARE, Entry, reranked, varied
from becausal.reasoning.retrieval.store import Neo4jDocumentStore
from becausal.schema.errors import BecausalError
from becausal.schema.evidence import Evidence
from becausal.schema.protocols import Embedder, Vector
from becausal.schema.retrieval import Bundle, Route, SearchRequest, Trace
from becausal.schema.tuning import RETRIEVAL
from becausal.workspace import Workspace

RERANKED = 20
"""How many of the best candidates the reranker reads."""


@dataclass(frozen=True)
class Ranked:
    """Documents, best first. No step changes them, so the pipeline is spared its slow copy of every input."""

    documents: Sequence[Document]

    def __deepcopy__(self, memo: dict[int, object]) -> "Ranked":
        return self


@component
class HybridRetriever:
    def __init__(self, store: Neo4jDocumentStore, embedder: Embedder) -> None:
        self._store = store
        self._embedder = embedder

    @component.output_types(ranked=Ranked)
    def run(
        self, query: str, scope: Scope, top_k: int, keyword_share: Callable[[], float]
    ) -> dict[str, Ranked]:
        return {"ranked": Ranked(self._store.hybrid(query, self._vector, scope, top_k, keyword_share))}

    def _vector(self, text: str) -> Vector:
        return self._embedder.embed_queries([text])[0]


@component
class CrossEncoderRanker:
    def __init__(self, model: str) -> None:
        self._reranker = load_reranker(model)

    @component.output_types(ranked=Ranked)
    def run(self, query: str, ranked: Ranked) -> dict[str, Ranked]:
        head, tail = ranked.documents[:RERANKED], ranked.documents[RERANKED:]
        logits = self._reranker.score(query, [f"{found.meta['title']}\n{found.content}" for found in head])
        scores = reranked([found.score or 0.0 for found in head], logits).tolist()
        head = [
            replace(found, score=score, meta={**found.meta, "rerank_score": logit})
            for found, score, logit in zip(head, scores, logits, strict=True)
        ]
        return {"ranked": Ranked([*sorted(head, key=lambda found: -(found.score or 0.0)), *tail])}


@component
class DiversityRanker:
    @component.output_types(ranked=Ranked)
    def run(self, ranked: Ranked, top_k: int) -> dict[str, Ranked]:
        entries = [entry_of(found) for found in ranked.documents]
        return {"ranked": Ranked([ranked.documents[position] for position in varied(entries)[:top_k]])}


def entry_of(found: Document) -> Entry:
    return Entry(
        score=found.score or 0.0,
        origin=found.meta["independent_source"] or found.meta["version_id"],
        similarity=found.meta["similarity"],
        text=found.content or "",
    )


@lru_cache(maxsize=8)
def _broad_pipeline(db: Database, embedder: Embedder, reranker: str | None) -> Pipeline:
    pipeline = Pipeline()
    pipeline.add_component("retriever", HybridRetriever(Neo4jDocumentStore(db), embedder))
    pipeline.add_component("diversity", DiversityRanker())
    if reranker:
        pipeline.add_component("reranker", CrossEncoderRanker(reranker))
        pipeline.connect("retriever", "reranker.ranked")
    pipeline.connect("reranker" if reranker else "retriever", "diversity.ranked")
    return pipeline


def search_broadly(ws: Workspace, request: SearchRequest, scope: Scope) -> list[tuple[Bundle, int]]:
    """Each result, with the number of sections and passages in its document."""
    reranker = ws.settings.retrieval.reranker if request.rerank else None

    def share() -> float:
        tuned = setups.weights_as_last_seen(ws.db, RETRIEVAL, ws.embedder.name)
        return tuned.get("keyword_share", KEYWORD_SHARE)

    inputs = {
        "retriever": {"query": request.text, "scope": scope, "top_k": request.top, "keyword_share": share},
        "diversity": {"top_k": request.top},
        **({"reranker": {"query": request.text}} if reranker else {}),
    }
    pipeline = _broad_pipeline(ws.db, cast(Hashable, ws.embedder), reranker)
    try:
        found = pipeline.run(inputs)["diversity"]["ranked"]
    except PipelineRuntimeError as error:
        if isinstance(error.__cause__, BecausalError):
            raise error.__cause__ from None
        raise
    engine = ", ".join(filter(None, ("BM25", ws.embedder.name, reranker)))
    return [(_bundle(document, engine), document.meta["parts"]) for document in found.documents]


def _bundle(document: Document, engine: str) -> Bundle:
    meta = document.meta
    scores = {name: meta.get(name) for name in ("similarity", "keyword_score", "rerank_score")}
    return Bundle(
        evidence=Evidence(quote=document.content, **{key: meta[key] for key in _PLACE}),
        found=Trace(method=Route.BROAD, engine=engine, score=document.score, **scores),
        independent_source=meta["independent_source"],
    )


_PLACE = Evidence.model_fields.keys() - {"quote"}


def for_prompt(bundles: Sequence[Bundle]) -> list[Bundle]:
    """The best at both ends and the weakest in the middle, which is where a model reads least well."""
    documents = [Document(id=str(i), content=bundle.evidence.quote) for i, bundle in enumerate(bundles)]
    return [bundles[int(found.id)] for found in LostInTheMiddleRanker().run(documents)["documents"]]
