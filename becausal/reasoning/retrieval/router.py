"""Chooses between searching everything and navigating a few documents, and says why."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from becausal.graph import documents, search
from becausal.graph.database import Reads
from becausal.graph.search import Scope
from becausal.reasoning.retrieval.references import Reference, is_kind, read_reference
from becausal.reasoning.retrieval.words import stems
from becausal.schema.errors import InvalidInput, NotFound
from becausal.schema.ingest import Document, DocumentState
from becausal.schema.retrieval import Filters, Route, SearchRequest

MOST_NAVIGATED = 3


class Plan(NamedTuple):
    route: Route | None
    """None until the broad results show whether there is a long document to go into."""
    reason: str
    reference: Reference
    documents: Sequence[Document] = ()
    notices: Sequence[str] = ()


def resolve(db: Reads, filters: Filters) -> tuple[Scope, Document | None]:
    if filters.since and filters.until and filters.since > filters.until:
        raise InvalidInput(f"{filters.since} is after {filters.until}; swap `since` and `until`.")
    source = None if filters.source is None else search.source_named(db, filters.source)
    document = None if filters.document is None else documents.named(db, filters.document, source)
    if document and document.state is not DocumentState.CURRENT:
        raise NotFound(f"{document.name} was {document.state}, so it is not searched; ingest it again.")
    return Scope(document.version_id if document else None, source, filters.since, filters.until), document


def plan(db: Reads, request: SearchRequest, scope: Scope, document: Document | None) -> Plan:
    whole = Reference(request.text)
    if request.route is Route.BROAD:
        return Plan(Route.BROAD, "A broad search was asked for.", whole)
    reference = read_reference(request.text)
    if document:
        within = [document] if _is_dated_within(document, scope) else []
        return _navigating(
            within, reference if reference.place else whole, f"The filter names {document.name}"
        )
    notices = []
    if reference.document:
        if meant := _meant(db, reference.document, scope):
            names = ", ".join(found.name for found in meant)
            return _navigating(meant, reference, f"The query's “{reference.document}” is taken to be {names}")
        notices = [f"No one document is clearly called “{reference.document}”, so all were searched."]
    if reference.place:
        reason = (
            f"The query points at {reference.place} of no known document, so the best ones were found first."
        )
        return Plan(Route.BROAD_THEN_NAVIGATE, reason, reference, notices=notices)
    if request.route:
        return Plan(
            Route.BROAD_THEN_NAVIGATE, "Navigation was asked for, with no document to start from.", whole
        )
    return Plan(None, "The query names no document and no section.", whole, notices=notices)


def _navigating(chosen: Sequence[Document], reference: Reference, why: str) -> Plan:
    place = f"; it points at {reference.place}" if reference.place else ""
    return Plan(Route.NAVIGATE, f"{why}{place}.", reference, chosen)


def _is_dated_within(document: Document, scope: Scope) -> bool:
    if document.date is None:
        return not (scope.since or scope.until)
    return (scope.since or document.date) <= document.date <= (scope.until or document.date)


def _meant(db: Reads, phrase: str, scope: Scope) -> list[Document]:
    """Documents whose name or title has every word of the phrase, or failing that every word but its kind."""
    words = phrase.split()
    for wording in dict.fromkeys((phrase, " ".join(words[:-1]) if is_kind(words[-1]) else phrase)):
        wanted = set(stems(wording))
        # A stem is the start of its word, but for the last letter: "polici".
        parts = [stem[:-1] if len(stem) > 3 else stem for stem in wanted]
        found = search.titled(db, parts, scope) if wanted else []
        exact = [document for document in found if _is_named(document, wording)]
        if meant := exact or [d for d in found if wanted <= set(stems(f"{d.name} {d.title or ''}"))]:
            return meant if len(meant) <= MOST_NAVIGATED else []
    return []


def _is_named(document: Document, wording: str) -> bool:
    file_name = document.name.rpartition("/")[2]
    names = (document.name, file_name, re.sub(r"\.\w+$", "", file_name), document.title or "")
    return stems(wording) in map(stems, names)
