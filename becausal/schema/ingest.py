"""Requests to take files in, and the stored documents that they become."""

import datetime as dt
from bisect import bisect_right
from enum import StrEnum

from pydantic import Field

from becausal.schema.base import Value, content_hash, stable_id
from becausal.schema.claims import Claim
from becausal.schema.documents import DateOrigin, ParsedDocument, ReadOptions
from becausal.schema.evidence import Evidence

LONGEST_NAME = 1000


class DocumentState(StrEnum):
    CURRENT = "current"
    REMOVED = "removed"
    """Gone from its source. It returns when the source has it again."""
    WITHDRAWN = "withdrawn"
    """Forgotten by a person. No sync brings it back."""
    ERASED = "erased"


class IngestStatus(StrEnum):
    ADDED = "added"
    UPDATED = "updated"
    UNCHANGED = "unchanged"
    FAILED = "failed"
    REMOVED = "removed"
    """Only a sync says this: the document has gone from its source."""


class StoredFile(Value):
    name: str = Field(min_length=1, max_length=LONGEST_NAME)
    hash: str


class IngestRequest(Value):
    source: str = Field(min_length=1, max_length=LONGEST_NAME)
    files: tuple[StoredFile, ...]
    claims: bool = True
    options: ReadOptions = ReadOptions()
    revives: frozenset[DocumentState] = frozenset()
    """Withdrawn and erased documents stay so, unless their state is named here."""

    def leaves_out(self, state: DocumentState) -> bool:
        return state not in (DocumentState.CURRENT, DocumentState.REMOVED, *self.revives)


class IngestResult(Value):
    document: str
    status: IngestStatus
    error: str | None = None
    passages: int = 0
    reused_passages: int = 0
    claims: int = 0
    notices: tuple[str, ...] = ()


class DocumentClaims(Value):
    """What a reader finds in a document that is not stored."""

    document: str
    claims: tuple[Claim, ...] = ()
    notices: tuple[str, ...] = ()
    error: str | None = None


class Document(Value):
    """A stored document, described by its latest version."""

    id: str
    source: str
    name: str
    state: DocumentState
    versions: int
    independent_source: str | None = None
    version_id: str
    title: str | None = None
    format: str
    date: dt.date | None = None
    date_origin: DateOrigin | None = None
    is_summary: bool
    unread_pages: tuple[int, ...] = ()
    ingested_at: dt.datetime
    fingerprint: str | None = None
    reader: str | None = None


class LeaningEdge(Value):
    model: str
    edge: str


class Forgotten(Value):
    document: Document
    flagged_edges: tuple[LeaningEdge, ...]
    """The edges of active models that it supported."""
    copies: tuple[Document, ...]
    """Other documents that hold much the same text, and were left alone."""


class Version(Value):
    """One version of a document, with the content that its quotes are cut from."""

    id: str
    source: str
    hash: str
    content: ParsedDocument

    def evidence(self, start: int, end: int) -> Evidence:
        content = self.content
        page = bisect_right(content.pages, start, key=lambda page: page.start) - 1
        last = bisect_right(content.sections, start, key=lambda section: section.start) - 1
        enclosing = (content.sections[i] for i in range(last, -1, -1) if start < content.sections[i].end)
        return Evidence(
            source=self.source,
            document=content.name,
            version=self.hash,
            version_id=self.id,
            start=start,
            end=end,
            quote=content.text[start:end],
            page=content.pages[max(page, 0)].number if content.pages else None,
            section=next((section.title for section in enclosing), None),
            title=content.title,
            date=content.date,
        )


def source_id(source: str) -> str:
    return stable_id("source", source)


def file_id(source: str, name: str) -> str:
    return stable_id("file", source, name)


def document_id(source: str, name: str) -> str:
    return stable_id("document", source, name)


def passage_id(version_id: str, start: int) -> str:
    return stable_id("passage", version_id, start)


def fingerprint(document: ParsedDocument) -> str:
    """Equal for two readings that would be stored alike, however their files were saved."""
    return content_hash(document.model_dump_json(exclude={"warnings"}))
