"""Weekly tuning. It only proposes: a reviewer still approves."""

from datetime import datetime, timedelta
from functools import partial

from becausal.graph import candidates
from becausal.graph.database import Transaction
from becausal.graph.ledger import Change
from becausal.reasoning.tuning.learners import learner_for
from becausal.reasoning.tuning.tuning import TUNE
from becausal.schema.access import SYSTEM, Caller, Role
from becausal.schema.base import stable_id
from becausal.schema.runs import Run
from becausal.schema.tuning import TuneRequest
from becausal.workspace import Workspace, runs

_WEEK = timedelta(weeks=1)


def schedule_tuning(ws: Workspace, caller: Caller, target: str, weekly: bool) -> datetime | None:
    """Returns when it will next run."""
    caller.require(Role.REVIEWER)
    learner = learner_for(ws, target)
    if weekly:
        learner.require_means(TuneRequest(target=learner.name))

    def schedule(tx: Change) -> datetime | None:
        planned = candidates.lock(tx.transaction, learner.name).next_run_at
        at = (planned or tx.at + _WEEK) if weekly else None
        candidates.schedule(tx.transaction, learner.name, at)
        tx.about(target=learner.name, weekly=weekly)
        return at

    return ws.change(caller, "tuning.schedule", schedule)


def start_due_tuning(ws: Workspace) -> list[Run]:
    """Missed weeks count as one. A week with no new task is passed over: it would only retry its luck."""
    now, started = ws.clock.now(), []
    for target, standing in candidates.standings(ws.db).items():
        if (due_at := standing.next_run_at) and due_at <= now:
            has_news = bool(learner_for(ws, target).tasks(due_at - _WEEK))
            started.append(ws.db.write(partial(_tick, ws, target, due_at, has_news)))
    return [runs.wake_worker(ws, run) for run in started if run]


def _tick(ws: Workspace, target: str, due_at: datetime, has_news: bool, tx: Transaction) -> Run | None:
    if candidates.lock(tx, target).next_run_at != due_at:
        return None
    candidates.schedule(tx, target, ws.clock.now() + _WEEK)
    run_id = stable_id("run", "tune", target, due_at.isoformat())
    return runs.record(ws, tx, SYSTEM, TUNE, TuneRequest(target=target), run_id) if has_news else None
