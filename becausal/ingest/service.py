"""What callers may ask of the documents: to take them in, to read them, and to list them."""

from collections import Counter
from collections.abc import Sequence

from becausal.graph import documents, evidence
from becausal.ingest import processing
from becausal.ingest.jobs import INGEST, REREAD, RereadRequest
from becausal.ingest.readers import read_file
from becausal.schema.access import Caller, Role
from becausal.schema.base import page_size
from becausal.schema.documents import ParsedDocument, ReadOptions
from becausal.schema.errors import InvalidInput, NotFound
from becausal.schema.evidence import Evidence
from becausal.schema.file_names import too_large
from becausal.schema.ingest import Document, DocumentClaims, DocumentState, IngestRequest
from becausal.schema.runs import Run
from becausal.workspace import Workspace, runs


def missing_files(ws: Workspace, caller: Caller, hashes: Sequence[str]) -> list[str]:
    """Which files a client must upload; the others cost it nothing."""
    caller.require(Role.CONTRIBUTOR)
    return [file_hash for file_hash in dict.fromkeys(hashes) if not ws.files.has(file_hash)]


def store_files(ws: Workspace, caller: Caller, contents: Sequence[bytes]) -> list[str]:
    caller.require(Role.CONTRIBUTOR)
    if problem := too_large(max(map(len, contents), default=0), ws.settings.limits.file_mb):
        raise InvalidInput(f"A file was refused. {problem}")
    return [ws.files.put(data) for data in contents]


def start_ingest(ws: Workspace, caller: Caller, request: IngestRequest) -> Run:
    caller.require(Role.ADMIN if DocumentState.ERASED in request.revives else Role.CONTRIBUTOR)
    for name, count in Counter(file.name for file in request.files).most_common(1):
        if count > 1:
            raise InvalidInput(f"{name!r} is given {count} times; a source has one file of each name.")
    if missing := missing_files(ws, caller, [file.hash for file in request.files]):
        raise NotFound(f"No stored file has the hash {missing[0]}; upload it first.")
    return runs.submit(ws, caller, INGEST, request)


def start_reread(ws: Workspace, caller: Caller, names: Sequence[str] = ()) -> Run:
    caller.require(Role.CONTRIBUTOR)
    chosen = tuple(documents.named(ws.db, name).id for name in names)
    return runs.submit(ws, caller, REREAD, RereadRequest(documents=chosen or None))


def read_claims(
    ws: Workspace, caller: Caller, name: str, data: bytes, options: ReadOptions
) -> list[DocumentClaims]:
    """The claims in a file, as ingest would read them. Nothing is stored."""
    caller.require(Role.CONTRIBUTOR)
    records = list(read_file(name, data, options, ws.settings.limits))
    split = [processing.carry_over(r, [], None) if isinstance(r, ParsedDocument) else [] for r in records]
    processing.read_claims(ws.reader, [read for passages in split for read in passages], lambda: None)
    return [
        DocumentClaims(
            document=record.name,
            claims=tuple(claim for read in passages for claim in read.claims_in_document),
            notices=(*record.warnings, *processing.notices(passages)),
        )
        if isinstance(record, ParsedDocument)
        else DocumentClaims(document=record.name, error=record.error)
        for record, passages in zip(records, split, strict=True)
    ]


def list_documents(
    ws: Workspace, caller: Caller, source: str | None, skip: int, limit: int
) -> list[Document]:
    caller.require(Role.READER)
    return documents.page(ws.db, source, max(skip, 0), page_size(limit))


def get_document(ws: Workspace, caller: Caller, name: str) -> Document:
    caller.require(Role.READER)
    return documents.named(ws.db, name)


def get_evidence(ws: Workspace, caller: Caller, evidence_id: str) -> Evidence:
    caller.require(Role.READER)
    if found := evidence.by_ids(ws.db, [evidence_id]).get(evidence_id):
        return found
    raise NotFound(f"No evidence has the id {evidence_id}; ids come with an answer's or a model's citations.")
