"""Finds stored documents, their versions and their passages."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from becausal.graph import claims
from becausal.graph.database import Reads, Row, Transaction
from becausal.schema.claims import Claim, Reading
from becausal.schema.documents import Page, ParsedDocument, Passage, Section
from becausal.schema.errors import InvalidInput, NotFound
from becausal.schema.ingest import (
    LONGEST_NAME,
    Document,
    DocumentState,
    StoredFile,
    Version,
    document_id,
    file_id,
    source_id,
)
from becausal.schema.protocols import Vector

_MOST_CHOICES = 10


@dataclass
class ReadPassage:
    """A passage with what the models made of it. Its claims' offsets are into the passage."""

    passage: Passage
    embedding: Vector | None = None
    reading: Reading | None = None

    @property
    def claims_in_document(self) -> list[Claim]:
        return [claim.shifted(self.passage.start) for claim in self.reading.claims] if self.reading else []


@dataclass(frozen=True)
class FileRead:
    file: StoredFile
    documents: Sequence[str]
    mark: str | None
    """None unless it was read in full."""


def by_ids(db: Reads, ids: Iterable[str]) -> dict[str, Document]:
    return {
        row["document"]["id"]: Document(**row["document"])
        for row in db.read("documents/by_ids", ids=list(ids))
    }


def named(db: Reads, name: str, source: str | None = None, *, prefer_current: bool = True) -> Document:
    """The one document that a user means by a name, a full path or an id."""
    path = name[: 2 * LONGEST_NAME + 1]
    tails = [path, *(path[index + 1 :] for index, char in enumerate(path) if char == "/")]
    rows = db.read("documents/named", name=name, tails=tails, source=source)
    found = list(by_ids(db, (row["id"] for row in rows)).values())
    if prefer_current:
        found = [document for document in found if document.state is DocumentState.CURRENT] or found
    if not found:
        raise NotFound(f"No document is named {name[:200]!r}; see `becausal documents list`.")
    if len(found) > 1:
        choices = ", ".join(f"{document.source}/{document.name}" for document in found[:_MOST_CHOICES])
        raise InvalidInput(f"{len(found)} documents are named {name!r}; give one of: {choices}")
    return found[0]


def page(db: Reads, source: str | None, skip: int, limit: int) -> list[Document]:
    rows = db.read("documents/list", source=source, skip=skip, limit=limit)
    return list(by_ids(db, (row["id"] for row in rows)).values())


def read_by_others(db: Reads, reader: str, among: Sequence[str] | None) -> list[str]:
    """Ids of documents whose claims came from another reader. Those never read count only if named."""
    return [row["id"] for row in db.read("documents/read_by_others", reader=reader, documents=among)]


def version(db: Reads, version_id: str) -> Version | None:
    """None if there is no such version, or it was erased."""
    for row in db.read("documents/version", id=version_id):
        stored = row["version"]
        kept = {"text", "title", "format", "date", "date_origin", "is_summary", "unread_pages"}
        content = ParsedDocument(
            name=row["name"],
            sections=tuple(Section(**section) for section in row["sections"]),
            pages=_pages(stored),
            **{key: stored[key] for key in kept & stored.keys()},
        )
        return Version(id=version_id, source=row["source"], hash=stored["hash"], content=content)
    return None


def _pages(stored: Row) -> tuple[Page, ...]:
    columns = (stored.get(f"page_{part}", ()) for part in ("numbers", "starts", "ends", "labels"))
    return tuple(
        Page(number=number, start=start, end=end, label=label or None)
        for number, start, end, label in zip(*columns, strict=True)
    )


def passages(db: Reads, version_id: str) -> list[ReadPassage]:
    """Empty unless the version is current."""

    def reading(row: Row) -> Reading | None:
        found = tuple(claims.from_row(claim).shifted(-row["passage"]["start"]) for claim in row["claims"])
        return Reading(reader=row["reader"], claims=found) if row["reader"] else None

    rows = db.read("documents/passages", id=version_id)
    return [ReadPassage(Passage(**row["passage"]), row["embedding"], reading(row)) for row in rows]


def settled_files(db: Reads, marks: Mapping[str, list[str]]) -> dict[str, list[str]]:
    """Of files given by id, those last read in full under one of their marks: their documents, by name."""
    files = [{"id": file, "marks": accepted} for file, accepted in marks.items()]
    return {row["file"]: sorted(row["documents"]) for row in db.read("documents/settled_files", files=files)}


def settle_files(tx: Transaction, source: str, files: Iterable[FileRead]) -> None:
    rows = [
        {
            "id": file_id(source, read.file.name),
            **read.file.model_dump(),
            "mark": read.mark,
            "documents": [document_id(source, name) for name in read.documents],
        }
        for read in files
    ]
    tx.run("documents/settle_files", source=source_id(source), files=rows)


def slices(db: Reads, version_ids: Iterable[str], start: int, length: int) -> dict[str, str]:
    rows = db.read("documents/slices", ids=list(version_ids), start=start, length=length)
    return {row["id"]: row["text"] for row in rows}
