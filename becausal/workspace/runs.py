"""Starts, watches, cancels and retries runs."""

import time
from functools import partial

from becausal.graph import runs
from becausal.graph.database import Transaction
from becausal.graph.ledger import Change
from becausal.schema.access import Caller, Role
from becausal.schema.base import new_id, page_size, stable_id
from becausal.schema.errors import BecausalError, Conflict, NotFound
from becausal.schema.runs import Json, Run, RunFilter, RunState, StoredSpan
from becausal.workspace import Workspace
from becausal.workspace.execution import execute
from becausal.workspace.job import Job, JobKind, Request

_SECONDS_BETWEEN_LOOKS = 0.5


def submit(ws: Workspace, caller: Caller, kind: JobKind[Request], request: Request) -> Run:
    """Hand a run to the workers. The service that calls this has checked the caller's role."""
    return wake_worker(ws, ws.db.write(lambda tx: record(ws, tx, caller, kind, request, new_id("run"))))


def perform(ws: Workspace, caller: Caller, kind: JobKind[Request], request: Request) -> Run:
    """Carry out a run in this thread, for work that someone waits on. If we die, a worker resumes it."""
    run = ws.db.write(lambda tx: record(ws, tx, caller, kind, request, new_id("run")))
    return execute(ws, {kind.name: kind}, run.id, run.attempt) or get_run(ws, caller, run.id)


def perform_within(job: Job, kind: JobKind[Request], request: Request) -> Run:
    """As `perform`, for a run's one inner run of a kind. A later attempt resumes it, or waits for it."""
    ws, run_id, lease = job.ws, stable_id("run", job.run.id, kind.name), job.ws.settings.lease_seconds

    def accept(tx: Transaction) -> None:
        job.hold(tx, {})
        record(ws, tx, job.caller, kind, request, run_id)
        runs.retry(tx, run_id, lease)

    ws.db.write(accept)
    while not (run := get_run(ws, job.caller, run_id)).state.is_final:
        job.stop_if_superseded()
        if execute(ws, {kind.name: kind}, run_id, run.attempt) is None:
            time.sleep(_SECONDS_BETWEEN_LOOKS)
            # Only once its lease has lapsed. We may be the only worker, so we do not wait for a sweep.
            ws.db.write(partial(runs.requeue, run_id=run_id, attempt=run.attempt, lease=lease))
    return run


def record(
    ws: Workspace, tx: Transaction, caller: Caller, kind: JobKind[Request], request: Request, run_id: str
) -> Run:
    """Accept a run within a larger transaction; call `wake_worker` once that has committed."""
    run = Run(
        id=run_id,
        kind=kind.name,
        state=RunState.QUEUED,
        caller=caller.name,
        role=caller.role,
        attempt=1,
        created_at=ws.clock.now(),
    )
    runs.create(tx, run, request.model_dump(mode="json"), ws.settings.lease_seconds)
    return run


def wake_worker(ws: Workspace, run: Run) -> Run:
    ws.queue.enqueue(run.id, run.attempt)
    return run


def get_run(ws: Workspace, caller: Caller, run_id: str) -> Run:
    caller.require(Role.READER)
    if run := runs.get(ws.db, run_id):
        return run
    raise NotFound(f"No run has the id {run_id}; see `becausal runs list`.")


def list_runs(
    ws: Workspace, caller: Caller, wanted: RunFilter | None = None, limit: int = 50, skip: int = 0
) -> list[Run]:
    caller.require(Role.READER)
    return runs.latest(ws.db, wanted or RunFilter(), page_size(limit), max(skip, 0))


def list_failures(ws: Workspace, caller: Caller, run_id: str, limit: int) -> list[Json]:
    caller.require(Role.READER)
    return runs.failures(ws.db, run_id, page_size(limit))


def list_items(ws: Workspace, caller: Caller, run_id: str, skip: int = 0, limit: int = 1000) -> list[Json]:
    caller.require(Role.READER)
    return runs.items(ws.db, run_id, max(skip, 0), page_size(limit))


def list_spans(ws: Workspace, caller: Caller, run_id: str) -> list[StoredSpan]:
    caller.require(Role.READER)
    return runs.spans(ws.db, run_id)


def cancel_run(ws: Workspace, caller: Caller, run_id: str) -> Run:
    """What the run has committed stays; it commits nothing more."""
    _require_control(caller, get_run(ws, caller, run_id))
    why = BecausalError(f"{caller.name} cancelled it; `becausal jobs retry {run_id}` resumes it.")

    def cancel(tx: Change) -> Run:
        tx.about(run_id)
        if run := runs.stop(tx.transaction, run_id, runs.ending(RunState.CANCELLED, tx.at, why)):
            return run
        raise Conflict(f"Run {run_id} has already ended.")

    return ws.change(caller, "run.cancel", cancel)


def retry_run(ws: Workspace, caller: Caller, run_id: str) -> Run:
    _require_control(caller, get_run(ws, caller, run_id))

    def retry(tx: Change) -> Run:
        tx.about(run_id)
        if run := runs.retry(tx.transaction, run_id, ws.settings.lease_seconds):
            return run
        raise Conflict(f"Run {run_id} has not failed or been cancelled, so there is nothing to retry.")

    return wake_worker(ws, ws.change(caller, "run.retry", retry))


def _require_control(caller: Caller, run: Run) -> None:
    """A run acts with its requester's role, so only they, still holding it, or an admin may steer it."""
    caller.require(run.role if caller.name == run.caller else Role.ADMIN)
