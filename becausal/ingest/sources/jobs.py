"""A sync: takes in what is new or changed at a source, and withdraws what has gone from it."""

from collections import Counter
from dataclasses import dataclass, field
from functools import partial

from becausal.graph import sources
from becausal.ingest.forgetting import withdraw_missing
from becausal.ingest.intake import Intake
from becausal.ingest.sources import connections
from becausal.ingest.sources.listing import FetchFailed, Listed
from becausal.ingest.variables.service import link_variables
from becausal.schema.base import Value
from becausal.schema.errors import Conflict, NotFound, Unavailable
from becausal.schema.file_names import too_large
from becausal.schema.ingest import LONGEST_NAME, IngestRequest, StoredFile
from becausal.schema.runs import Json
from becausal.schema.sources import Connection, Source
from becausal.workspace.job import Job, JobKind

_FEW = 10
"""Losing more documents than this, and over half of them, looks more like a fault than a clear-out."""


class SyncRequest(Value):
    source_id: str
    prune: bool = False


@dataclass
class _Fetched:
    files: list[StoredFile] = field(default_factory=list)
    failures: dict[str, str] = field(default_factory=dict)
    new_stamps: dict[str, tuple[str, str]] = field(default_factory=dict)


def _sync(job: Job, request: SyncRequest) -> Json:
    source = sources.get(job.ws.db, request.source_id)
    if source is None or source.connection is None:
        raise NotFound("The source was removed before it could be synced.")
    fetched = _fetch(job, source, source.connection)
    intake = _take_in(job, source.name, source.connection, fetched)
    job.ws.db.write(lambda tx: sources.set_stamps(tx, source.name, fetched.new_stamps))
    gone = _gone(job, source, intake, prune=request.prune)
    for name in gone:
        withdraw_missing(job, source.name, name)
    link_variables(job.ws)
    counts = Counter(item["status"] for item in job.reported_items())
    return {**counts, "unchanged": intake.unchanged}


def _fetch(job: Job, source: Source, connection: Connection) -> _Fetched:
    fetched, stamps = _Fetched(), sources.stamps(job.ws.db, source.id)
    try:
        for count, listed in enumerate(connections.list_files(connection)):
            job.progress("fetching files", count)
            try:
                _keep(job, listed, stamps.get(listed.name), fetched)
            except FetchFailed as failure:
                fetched.failures[listed.name] = str(failure)
    except Unavailable as error:
        raise Unavailable(f"{str(error).rstrip('.')}; nothing was withdrawn.") from error
    return fetched


def _keep(job: Job, listed: Listed, stamped: tuple[str, str] | None, fetched: _Fetched) -> None:
    refuse_if_large = partial(_refuse_if_large, job.ws.settings.limits.file_mb)
    if len(listed.name) > LONGEST_NAME:
        raise FetchFailed(f"Its name is longer than {LONGEST_NAME} characters.")
    refuse_if_large(listed.size)
    if stamped and stamped[0] == listed.stamp and job.ws.files.has(stamped[1]):
        file_hash = stamped[1]
    else:
        refuse_if_large(len(data := listed.fetch()))
        file_hash = job.ws.files.put(data)
        if listed.stamp:
            fetched.new_stamps[listed.name] = (listed.stamp, file_hash)
    fetched.files.append(StoredFile(name=listed.name, hash=file_hash))


def _refuse_if_large(largest_mb: int, size: int) -> None:
    if problem := too_large(size, largest_mb):
        raise FetchFailed(problem)


def _take_in(job: Job, name: str, connection: Connection, fetched: _Fetched) -> Intake:
    request = IngestRequest(
        source=name, files=tuple(fetched.files), claims=connection.claims, options=connection.options
    )
    # A source synced every minute would otherwise fill the store with reports that nothing happened.
    intake = Intake(job, request, report_unchanged=False)
    for file, error in fetched.failures.items():
        intake.fail(file, file, error)
    intake.run()
    return intake


def _gone(job: Job, source: Source, intake: Intake, *, prune: bool) -> list[str]:
    stored = sources.current_documents(job.ws.db, source.id)
    gone = [
        name
        for name, files in stored.items()
        if name not in intake.file_of and intake.failed_files.isdisjoint(files)
    ]
    is_empty = not intake.file_of and not intake.failed_files
    if gone and not prune and (is_empty or len(gone) > max(_FEW, len(stored) / 2)):
        raise Conflict(
            f"{len(gone)} of its {len(stored)} documents are suddenly missing, so nothing was withdrawn; "
            "if they are really gone, run `becausal source sync` with --prune."
        )
    return gone


SYNC = JobKind("source.sync", SyncRequest, _sync)
