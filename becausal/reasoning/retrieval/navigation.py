"""Finds the place in one document: by its section tree, led by the LLM where there is one."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from becausal.graph import documents, search
from becausal.language.reranker import load_reranker
from becausal.reasoning.retrieval.fusion import reranked
from becausal.reasoning.retrieval.guide import choose_sections
from becausal.reasoning.retrieval.outlines import Outline, outline_of
from becausal.reasoning.retrieval.pipelines import RERANKED
from becausal.reasoning.retrieval.question import Question, read_question
from becausal.reasoning.retrieval.references import Reference, sections_numbered
from becausal.reasoning.retrieval.sections import Ranking, rank_passages
from becausal.schema.documents import Passage, Section
from becausal.schema.ingest import Version
from becausal.schema.llm import LlmFailure
from becausal.schema.retrieval import Bundle, Route, SearchRequest, Trace
from becausal.workspace import Workspace


class Found(NamedTuple):
    bundles: Sequence[Bundle]
    notices: Sequence[str] = ()
    is_at_place: bool = False
    """These are the section or pages that the query pointed at."""


def navigate(ws: Workspace, request: SearchRequest, version_id: str, reference: Reference) -> Found:
    version = documents.version(ws.db, version_id)
    if version is None:
        return Found([])
    return _Visit(ws, request, version, reference).found()


class _Visit:
    """One query's way through one document."""

    def __init__(self, ws: Workspace, request: SearchRequest, version: Version, reference: Reference) -> None:
        self._ws, self._request, self._version, self._reference = ws, request, version, reference
        self._outline: Outline = outline_of(ws, version)
        self._notices = [self._outline.notice] if self._outline.notice else []
        self._engines = [f"{self._outline.origin} outline", "BM25", ws.embedder.name]
        self._logits: dict[int, float] = {}
        self._question: Question = read_question(reference.rest, version.content)
        [vector] = ws.embedder.embed_queries([self._question.gist or request.text])
        self._passages, self._similarities = search.within_version(ws.db, version.id, vector)

    def found(self) -> Found:
        if not self._passages:
            return Found([], self._notices)
        ranking = rank_passages(self._question, self._passages, self._similarities, self._outline.sections)
        order: list[int] = np.argsort(-ranking.scores, kind="stable").tolist()
        placed = self._at_place(order)
        order = placed or self._guided(self._reranked(order, ranking))
        origin = search.origin(self._ws.db, self._version.id).independent_source
        bundles = [self._bundle(position, ranking, origin) for position in order[: self._request.top]]
        return Found(bundles, self._notices, bool(placed))

    def _at_place(self, order: list[int]) -> list[int]:
        """In reading order, if the query only points and asks nothing more."""
        reference = self._reference
        if not reference.place:
            return []
        sections = sections_numbered(self._outline.sections, reference.division) if reference.division else []
        placed = [
            position
            for position in order
            if (not reference.pages or self._passages[position].page in reference.pages)
            and (not reference.division or _first_holder(sections, self._passages[position]) < len(sections))
        ]
        if not placed:
            self._notices.append(
                f"{self._version.content.name} has no {reference.place}; these are the nearest matches."
            )
        return placed if self._question.asks_something else sorted(placed)

    def _reranked(self, order: list[int], ranking: Ranking) -> list[int]:
        if not self._request.rerank:
            return order
        reranker, head = load_reranker(self._ws.settings.retrieval.reranker), order[:RERANKED]
        logits = reranker.score(self._question.gist, [self._passages[i].indexed_text for i in head])
        self._engines.append(reranker.name)
        self._logits = dict(zip(head, logits, strict=True))
        ranking.scores[head] = reranked(ranking.scores[head].tolist(), logits)
        return sorted(order, key=lambda position: -ranking.scores[position])

    def _guided(self, order: list[int]) -> list[int]:
        """The best passage of each section that the LLM chose, then the rest of theirs, then all others."""
        chosen = self._chosen_sections()
        ranks, opened = {}, set[int]()
        for position in order:
            holder = _first_holder(chosen, self._passages[position])
            ranks[position] = (2, 0) if holder == len(chosen) else (1, 0) if holder in opened else (0, holder)
            opened.add(holder)
        return sorted(order, key=ranks.__getitem__)

    def _chosen_sections(self) -> list[Section]:
        llm, sections = self._ws.llm, self._outline.sections
        if llm is None or len(sections) < 2:
            return []
        room = self._ws.settings.llm.context_tokens * 2 // 3
        try:
            chosen = choose_sections(llm, self._request.text, sections, self._version.content.pages, room)
        except LlmFailure as failure:
            self._notices.append(f"The outline was navigated without the LLM. {failure}")
            return []
        self._engines += [llm.name] if chosen else []
        return chosen

    def _bundle(self, position: int, ranking: Ranking, independent_source: str | None) -> Bundle:
        passage = self._passages[position]
        evidence = self._version.evidence(passage.start, passage.end)
        trace = Trace(
            method=Route.NAVIGATE,
            engine=", ".join(self._engines),
            score=ranking.scores[position],
            similarity=self._similarities[position],
            keyword_score=ranking.keyword_scores[position] or None,
            rerank_score=self._logits.get(position),
        )
        return Bundle(
            evidence=evidence.model_copy(update={"section": passage.section}),
            found=trace,
            independent_source=independent_source,
        )


def _first_holder(sections: Sequence[Section], passage: Passage) -> int:
    """The position of the first section in which the passage ends, or one past the last."""
    holders = (i for i, section in enumerate(sections) if section.start < passage.end <= section.end)
    return next(holders, len(sections))
