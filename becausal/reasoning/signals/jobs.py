"""Loading a file of signals, and syncing a SQL source."""

from collections.abc import Callable, Sequence

from becausal.graph import signals
from becausal.graph.ledger import Change
from becausal.reasoning.signals import files, loading
from becausal.reasoning.signals.queries import readings_from
from becausal.schema.base import Value, content_hash
from becausal.schema.errors import BecausalError, NotFound, StoreDown
from becausal.schema.runs import Json
from becausal.schema.signals import Reading, TableRequest
from becausal.workspace.job import Job, JobKind


class LoadRequest(Value):
    table: TableRequest
    file_hash: str
    metrics: tuple[str, ...] = ()


class SyncRequest(Value):
    source_id: str


def _load(job: Job, request: LoadRequest) -> Json:
    job.progress("reading the table")
    table = files.table_of(job.ws, request.table, job.ws.files.get(request.file_hash))
    readings = files.readings_in(table, request.table, request.metrics)
    return _store(job, readings, request.table.name, "batch") | {"notes": list(table.notes)}


def _sync(job: Job, request: SyncRequest) -> Json:
    source = signals.source(job.ws.db, request.source_id)
    if source is None:
        raise NotFound("The source was removed before it could be synced.")
    job.progress("running the query")
    try:
        readings = readings_from(source, job.ws.settings.limits)
        # A resumed run may get other rows, whose batches must not be taken for those already done.
        result = _store(job, readings, source.name, content_hash(repr(readings))[:12])
    except StoreDown:
        raise
    except BecausalError as error:
        why = str(error)
        job.ws.db.write(lambda tx: signals.note_sync(tx, source.id, None, why))
        raise
    job.ws.db.write(lambda tx: signals.note_sync(tx, source.id, job.ws.clock.now(), None))
    return result


def _store(job: Job, readings: Sequence[Reading], source: str, key: str) -> Json:
    def commit(work: Callable[[Change], Json], number: int, count: int) -> Json:
        job.progress("storing signals", number, count)
        return job.change("signals.record", work, once=f"{key} {number}")

    return loading.load(job.ws, loading.prepared(job.ws, readings), source, commit).model_dump(mode="json")


LOAD_SIGNALS = JobKind("signals.load", LoadRequest, _load)
SYNC_SIGNALS = JobKind("signals.sync", SyncRequest, _sync)
