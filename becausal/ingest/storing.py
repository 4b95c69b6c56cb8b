"""Stores documents that the models have read: each in one transaction, and reported in that same one."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import copy_context
from dataclasses import dataclass, field
from functools import partial

from becausal.graph import documents, versions
from becausal.graph.documents import FileRead
from becausal.graph.ledger import Change
from becausal.graph.versions import Draft
from becausal.ingest import processing
from becausal.ingest.copies import group_copies
from becausal.ingest.findings import store_findings
from becausal.runtime.telemetry import span
from becausal.schema.ingest import DocumentState, IngestRequest, IngestResult, IngestStatus
from becausal.schema.runs import Json
from becausal.workspace.job import Job


@dataclass(frozen=True)
class Pending:
    key: str
    """Under which the run reports it."""
    draft: Draft
    reused_passages: int


@dataclass
class Batch:
    documents: list[Pending] = field(default_factory=list)
    plain_results: list[tuple[str, Json]] = field(default_factory=list)
    """Of documents that need no transaction of their own."""
    files_read: list[FileRead] = field(default_factory=list)


@contextmanager
def storing(job: Job, request: IngestRequest) -> Iterator[Callable[[Batch], None]]:
    """Gives a function that stores a batch in the background, while the models read the next.

    Batches are stored in order and one at a time, and the block ends only when the last is stored.
    """
    under_way: list[Future[None]] = []

    def store(batch: Batch) -> None:
        wait()
        under_way.append(writer.submit(copy_context().run, _store_batch, job, request, batch))

    def wait() -> None:
        while under_way:
            under_way.pop().result()

    with ThreadPoolExecutor(1) as writer:
        yield store
        wait()


def _store_batch(job: Job, request: IngestRequest, batch: Batch) -> None:
    with span("store", documents=len(batch.documents)):
        for pending in batch.documents:
            job.change("document.ingest", partial(_store, request, pending), item=partial(_item, pending))
        job.report(batch.plain_results)
        if batch.files_read:
            job.ws.db.write(lambda tx: documents.settle_files(tx, request.source, batch.files_read))
        group_copies(job.ws)


def _item(pending: Pending, result: IngestResult) -> tuple[str, Json]:
    return pending.key, result.model_dump(mode="json")


def _store(request: IngestRequest, pending: Pending, tx: Change) -> IngestResult:
    draft, name = pending.draft, pending.draft.content.name
    standing = versions.lock(tx, draft.source, name)
    # Another run, or a person, may have got here while the models worked.
    if standing.fingerprint == draft.fingerprint or request.leaves_out(standing.state):
        tx.nothing_changed()
        return IngestResult(document=name, status=IngestStatus.UNCHANGED)
    version = versions.add(tx, draft, standing.versions + 1)
    tx.about(draft.document_id, version.id)
    return IngestResult(
        document=name,
        status=IngestStatus.UPDATED if standing.state is DocumentState.CURRENT else IngestStatus.ADDED,
        passages=len(draft.passages),
        reused_passages=pending.reused_passages,
        claims=store_findings(tx, version, draft.passages) if draft.reader else 0,
        notices=(*draft.content.warnings, *processing.notices(draft.passages)),
    )
