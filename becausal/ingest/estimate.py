"""What an ingest would do, and what it would ask of the LLM. Nothing is stored, and no model is called."""

from collections.abc import Sequence

from becausal.graph import documents
from becausal.graph.documents import ReadPassage
from becausal.ingest import processing
from becausal.ingest.claims.llm.reader import expected_usage
from becausal.ingest.readers import read_file
from becausal.schema.access import Caller, Role
from becausal.schema.documents import ParsedDocument, ReadFailure
from becausal.schema.ingest import (
    Document,
    DocumentState,
    IngestRequest,
    IngestStatus,
    document_id,
    fingerprint,
)
from becausal.schema.llm import Estimate, Usage
from becausal.workspace import Workspace


def estimate_ingest(ws: Workspace, caller: Caller, request: IngestRequest, data: bytes) -> list[Estimate]:
    """`data` is the content of the request's one file."""
    caller.require(Role.CONTRIBUTOR)
    [file] = request.files
    records = list(read_file(file.name, data, request.options, ws.settings.limits))
    known = documents.by_ids(ws.db, (document_id(request.source, record.name) for record in records))
    seen: set[str] = set()
    estimates = []
    for record in records:
        if isinstance(record, ReadFailure):
            estimates.append(Estimate(document=record.name, status=IngestStatus.FAILED, error=record.error))
            continue
        status, passages = _plan(ws, request, record, known.get(document_id(request.source, record.name)))
        unread = {read.passage.text for read in passages if request.claims and read.reading is None} - seen
        seen |= unread
        estimates.append(
            Estimate(document=record.name, status=status, passages=len(passages), **_cost(ws, unread))
        )
    return estimates


def _plan(
    ws: Workspace, request: IngestRequest, record: ParsedDocument, known: Document | None
) -> tuple[IngestStatus, Sequence[ReadPassage]]:
    if known is None or known.state in (DocumentState.REMOVED, *request.revives):
        return IngestStatus.ADDED, processing.carry_over(record, [], None)
    claims_are_owed = request.claims and known.reader is None
    if known.state is not DocumentState.CURRENT or (
        known.fingerprint == fingerprint(record) and not claims_are_owed
    ):
        return IngestStatus.UNCHANGED, []
    earlier = documents.passages(ws.db, known.version_id)
    return IngestStatus.UPDATED, processing.carry_over(record, earlier, ws.reader.name)


def _cost(ws: Workspace, passages: set[str]) -> dict[str, int | float | None]:
    if ws.llm is None:
        return {}
    calls = [usage for text in passages if (usage := expected_usage(ws.llm, text))]
    total = sum(calls, Usage())
    return {"calls": len(calls), "cost": ws.llm.settings.cost(total) if calls else 0.0, **total.model_dump()}
