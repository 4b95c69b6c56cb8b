"""Reads a stored document's claims again, with the present reader. Its text and passages stay as they are."""

from becausal.graph import claims, documents, incidents, versions
from becausal.graph.ledger import Change
from becausal.ingest import processing
from becausal.ingest.findings import store_findings
from becausal.schema.ingest import Document, IngestResult, IngestStatus, passage_id
from becausal.workspace.job import Job


def reread_document(job: Job, document: Document, key: str) -> None:
    """Report it as the run's item `key`. Models and answers that cite the old claims keep their quotes."""
    ws = job.ws
    version = documents.version(ws.db, document.version_id)
    passages = documents.passages(ws.db, document.version_id)
    for read in passages:
        if read.reading and read.reading.reader != ws.reader.name:
            read.reading = None
    reused = sum(read.reading is not None for read in passages)
    processing.read_claims(ws.reader, passages, job.stop_if_superseded)
    readers = {
        passage_id(document.version_id, r.passage.start): r.reading.reader for r in passages if r.reading
    }

    def replace(tx: Change) -> IngestResult:
        versions.lock(tx, document.source, document.name)
        if version is None or not claims.start_again(tx, version.id, ws.reader.name, readers):
            tx.nothing_changed()
            return IngestResult(document=document.name, status=IngestStatus.UNCHANGED)
        incidents.erase(tx, [version.id])
        tx.about(document.id, version.id, reader=ws.reader.name)
        return IngestResult(
            document=document.name,
            status=IngestStatus.UPDATED,
            passages=len(passages),
            reused_passages=reused,
            claims=store_findings(tx, version, passages),
            notices=tuple(processing.notices(passages)),
        )

    job.change("document.reread", replace, item=lambda result: (key, result.model_dump(mode="json")))
