"""The runs that take documents in."""

from becausal.graph import documents
from becausal.ingest.intake import Intake
from becausal.ingest.rereading import reread_document
from becausal.ingest.variables.service import link_variables
from becausal.schema.base import Value
from becausal.schema.ingest import IngestRequest
from becausal.schema.runs import Json
from becausal.workspace.job import Job, JobKind


class RereadRequest(Value):
    documents: tuple[str, ...] | None = None


def _ingest(job: Job, request: IngestRequest) -> Json:
    Intake(job, request).run()
    link_variables(job.ws)
    return {"source": request.source, "files": len(request.files)}


def _reread(job: Job, request: RereadRequest) -> Json:
    done = job.reported_keys()
    stale = [
        key
        for key in documents.read_by_others(job.ws.db, job.ws.reader.name, request.documents)
        if key not in done
    ]
    for position, document in enumerate(documents.by_ids(job.ws.db, stale).values()):
        job.progress("reading claims", position, len(stale))
        reread_document(job, document, document.id)
    link_variables(job.ws)
    return {"reader": job.ws.reader.name}


INGEST = JobKind("ingest", IngestRequest, _ingest)
REREAD = JobKind("reread", RereadRequest, _reread)
