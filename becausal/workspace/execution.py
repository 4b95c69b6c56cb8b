"""Carries out runs under a lease, and takes back those whose worker has gone."""

import logging
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

from opentelemetry.trace import SpanKind
from redis import RedisError

from becausal.graph import runs
from becausal.graph.database import Row, Transaction
from becausal.runtime import metrics, tracing
from becausal.runtime.telemetry import Span, collecting_spans, span
from becausal.schema.errors import BecausalError, StoreDown, Unavailable
from becausal.schema.runs import Json, Run, RunState
from becausal.workspace import Workspace
from becausal.workspace.job import Job, JobKind, Superseded

_log = logging.getLogger(__name__)
_MOST_LAPSES = 5
"""Past this, it is likely the run itself that kills its workers."""


def execute(ws: Workspace, kinds: Mapping[str, JobKind[Any]], run_id: str, attempt: int) -> Run | None:
    """Return the ended run, or None if the attempt was stale or lost its lease."""
    timeouts = {name: kind.timeout_seconds for name, kind in kinds.items()}
    claimed = ws.db.write(lambda tx: runs.claim(tx, run_id, attempt, ws.settings.lease_seconds, timeouts))
    if claimed is None:
        return None
    run, request, checkpoint, trace = claimed
    began = time.perf_counter()
    with tracing.traced(f"run {run.kind}", parent=trace, kind=SpanKind.CONSUMER) as traced:
        tracing.annotate(traced, {"run": run.id, "attempt": attempt})
        ended = _carry_out(Job(ws, run, checkpoint), kinds, request)
        if ended:
            _log.info("Run %s (%s) %s", run.id, run.kind, ended.state)
            metrics.RUNS.add(run.kind, ended.state)
            metrics.RUN_SECONDS.observe(time.perf_counter() - began, run.kind)
            _follow_up(ws, kinds.get(run.kind), ended)
    return ended


def _follow_up(ws: Workspace, kind: JobKind[Any] | None, run: Run) -> None:
    """The run has succeeded, whatever becomes of this."""
    if kind and kind.afterwards and run.state is RunState.SUCCEEDED:
        try:
            kind.afterwards(ws, run)
        except Exception:
            _log.exception("What follows run %s failed", run.id)


def _carry_out(job: Job, kinds: Mapping[str, JobKind[Any]], request: Json) -> Run | None:
    ws = job.ws
    with collecting_spans() as spans, _heartbeat(job):
        ending = _attempt(job, kinds, request)
    return ws.db.write(lambda tx: _finish(tx, job, ending, spans))


def _attempt(job: Job, kinds: Mapping[str, JobKind[Any]], request: Json) -> Row | None:
    clock = job.ws.clock
    try:
        kind = kinds[job.run.kind]
        with span(kind.name):
            result = kind.work(job, kind.request.model_validate(request))
    except Superseded:
        return None
    except (StoreDown, RedisError) as error:
        _log.warning(
            "Run %s waits: %s", job.run.id, error if isinstance(error, StoreDown) else "Redis is away"
        )
        return None  # The lease will lapse, and the run will be resumed when the store is back.
    except BecausalError as error:
        return runs.ending(RunState.FAILED, clock.now(), error)
    except Exception as error:
        _log.exception("Run %s failed", job.run.id)
        fault = BecausalError(f"Run {job.run.id} met a fault ({type(error).__name__}); see `becausal logs`.")
        return runs.ending(RunState.FAILED, clock.now(), fault)
    return runs.ending(RunState.SUCCEEDED, clock.now()) | {"result": result}


def _finish(tx: Transaction, job: Job, ending: Row | None, spans: list[Span]) -> Run | None:
    runs.add_spans(tx, job.run, spans)
    return runs.hold(tx, job.run, job.ws.settings.lease_seconds, ending) if ending else None


@contextmanager
def _heartbeat(job: Job) -> Iterator[None]:
    ended = threading.Event()

    def beat() -> None:
        with suppress(Superseded):
            while not ended.wait(job.ws.settings.lease_seconds / 4):
                with suppress(Unavailable):
                    job.stop_if_superseded()

    threading.Thread(target=beat, name=f"lease of {job.run.id}", daemon=True).start()
    try:
        yield
    finally:
        ended.set()


def sweep(ws: Workspace) -> None:
    """Safe to call from any number of workers at once."""
    for overdue in runs.overdue(ws.db):
        if overdue["timed_out"]:
            _fail(ws, overdue["id"], "It ran out of time")
        elif overdue["state"] == RunState.RUNNING and overdue["lapses"] >= _MOST_LAPSES:
            _fail(ws, overdue["id"], f"Its worker stopped {_MOST_LAPSES + 1} times")
        elif overdue["state"] == RunState.RUNNING or not ws.queue.is_waiting(
            overdue["id"], overdue["attempt"]
        ):
            _requeue(ws, overdue["id"], overdue["attempt"])


def _requeue(ws: Workspace, run_id: str, attempt: int) -> None:
    if run := ws.db.write(lambda tx: runs.requeue(tx, run_id, attempt, ws.settings.lease_seconds)):
        ws.queue.enqueue(run.id, run.attempt)


def _fail(ws: Workspace, run_id: str, why: str) -> None:
    error = BecausalError(f"{why}; `becausal jobs retry {run_id}` resumes it.")
    ws.db.write(lambda tx: runs.stop(tx, run_id, runs.ending(RunState.FAILED, ws.clock.now(), error)))
