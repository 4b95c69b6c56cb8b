"""Writes a new version of a document, and retires the one before."""

from collections.abc import Sequence
from dataclasses import dataclass

from becausal.graph.database import Row
from becausal.graph.documents import ReadPassage
from becausal.graph.ledger import Change
from becausal.graph.nodes import evidence as nodes
from becausal.schema.base import content_hash, stable_id
from becausal.schema.documents import ParsedDocument, Section
from becausal.schema.ingest import (
    DocumentState,
    StoredFile,
    Version,
    document_id,
    file_id,
    passage_id,
    source_id,
)


@dataclass(frozen=True)
class Standing:
    """A document as it stands under this transaction's lock. One never seen has no versions."""

    versions: int
    state: DocumentState
    fingerprint: str | None


@dataclass(frozen=True)
class Draft:
    """A document that has been read, and not yet stored."""

    source: str
    file: StoredFile
    content: ParsedDocument
    fingerprint: str
    sketch: str
    passages: Sequence[ReadPassage]
    reader: str | None

    @property
    def document_id(self) -> str:
        return document_id(self.source, self.content.name)


def lock(tx: Change, source: str, name: str) -> Standing:
    [row] = tx.run("documents/lock", id=document_id(source, name), name=name)
    return Standing(row["versions"], DocumentState(row["state"]), row["fingerprint"])


def retire(tx: Change, document: str) -> None:
    tx.run("documents/retire", id=document)


def add(tx: Change, draft: Draft, number: int) -> Version:
    version = Version(
        id=stable_id("version", draft.document_id, number),
        source=draft.source,
        hash=content_hash(draft.content.text),
        content=draft.content,
    )
    if number > 1:
        retire(tx, draft.document_id)
    tx.run(
        "documents/add_version",
        document=draft.document_id,
        source=nodes.Source.row(id=source_id(draft.source), name=draft.source),
        file=nodes.SourceFile.row(id=file_id(draft.source, draft.file.name), name=draft.file.name),
        version=_version_row(version, draft) | {"number": number, "ingested_at": tx.at},
        sections=_section_rows(version.id, draft.content.sections),
        passages=[_passage_row(version.id, read) for read in draft.passages],
    )
    tx.seal(nodes.DocumentVersion, [version.id])
    return version


def _version_row(version: Version, draft: Draft) -> Row:
    content, pages = draft.content, draft.content.pages
    return {
        **content.model_dump(mode="json", include={"text", "title", "format", "date_origin", "is_summary"}),
        "id": version.id,
        "hash": version.hash,
        "fingerprint": draft.fingerprint,
        "sketch": draft.sketch,
        "file_hash": draft.file.hash,
        "date": content.date,
        "reader": draft.reader,
        "page_numbers": [page.number for page in pages] or None,
        "page_starts": [page.start for page in pages] or None,
        "page_ends": [page.end for page in pages] or None,
        "page_labels": [page.label or "" for page in pages] or None,
        "unread_pages": list(content.unread_pages) or None,
    }


def _section_rows(version_id: str, sections: Sequence[Section]) -> list[Row]:
    """Each with its parent's position in the list."""
    rows: list[Row] = []
    enclosing: list[int] = []
    for position, section in enumerate(sections):
        while enclosing and sections[enclosing[-1]].level >= section.level:
            enclosing.pop()
        row = nodes.Section.row(id=stable_id("section", version_id, position), **section.model_dump())
        rows.append({"section": row, "parent": enclosing[-1] if enclosing else None})
        enclosing.append(position)
    return rows


def _passage_row(version_id: str, read: ReadPassage) -> Row:
    row = nodes.Passage.row(
        id=passage_id(version_id, read.passage.start),
        reader=read.reading.reader if read.reading else None,
        **read.passage.model_dump(),
    )
    return {"passage": row, "embedding": read.embedding}
