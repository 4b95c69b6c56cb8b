"""Judges an adopted candidate again, on tasks that came after it, and rolls it back if it has regressed."""

from datetime import datetime, timedelta
from functools import partial

from becausal.graph import candidates
from becausal.graph.database import Transaction
from becausal.graph.ledger import Change
from becausal.reasoning.tuning import gate
from becausal.reasoning.tuning.adoption import get_candidate, withdraw
from becausal.reasoning.tuning.learners import learner_for
from becausal.reasoning.tuning.tuning import judge
from becausal.schema.access import SYSTEM
from becausal.schema.base import stable_id
from becausal.schema.runs import Json, Run
from becausal.schema.tuning import Candidate, WatchRequest
from becausal.workspace import Workspace, runs
from becausal.workspace.job import Job, JobKind

_BETWEEN_LOOKS = timedelta(days=1)
_GROWTH = 1.25
"""Each check needs this many times the tasks of the last, which bounds their cost and their false alarms."""
_TIMEOUT_SECONDS = 3 * 3600


def start_due_watches(ws: Workspace) -> list[Run]:
    now, started = ws.clock.now(), []
    for standing in candidates.standings(ws.db).values():
        if standing.in_force and standing.watched_at and now - standing.watched_at >= _BETWEEN_LOOKS:
            candidate = get_candidate(ws, SYSTEM, standing.in_force)
            look = partial(_look, ws, candidate, standing.watched_at, _has_enough_new_tasks(ws, candidate))
            started.append(ws.db.write(look))
    return [runs.wake_worker(ws, run) for run in started if run]


def _has_enough_new_tasks(ws: Workspace, candidate: Candidate) -> bool:
    learner = learner_for(ws, candidate.target)
    if learner.current() != candidate.setup or (candidate.instructions and ws.llm is None):
        return False
    checked = candidate.watched.tasks if candidate.watched else 0
    fresh = min(len(learner.tasks(candidate.adopted_at)), learner.most_tasks)
    return fresh >= max(checked + gate.FEWEST_TASKS, checked * _GROWTH)


def _look(ws: Workspace, candidate: Candidate, last: datetime, is_due: bool, tx: Transaction) -> Run | None:
    """Two workers that both come here make the same run."""
    candidates.mark_watched(tx, candidate.id, ws.clock.now())
    run_id = stable_id("run", candidate.id, last.isoformat())
    return (
        runs.record(ws, tx, SYSTEM, WATCH, WatchRequest(candidate=candidate.id), run_id) if is_due else None
    )


def _watch(job: Job, request: WatchRequest) -> Json:
    ws = job.ws
    candidate = get_candidate(ws, job.caller, request.candidate)
    learner = learner_for(ws, candidate.target)
    earlier = get_candidate(ws, job.caller, candidate.replaces).setup if candidate.replaces else None
    tasks = list(learner.tasks(candidate.adopted_at).values())[: learner.most_tasks]
    seen = judge(job, learner, learner.or_shipped(earlier), candidate.setup, tasks)

    def settle(tx: Change) -> bool:
        in_force = candidates.lock(tx.transaction, candidate.target).in_force
        candidates.mark_watched(tx.transaction, candidate.id, tx.at, seen)
        if in_force == candidate.id and gate.has_regressed(seen):
            withdraw(tx, candidate, f"{gate.described(seen)} since its adoption, so it was rolled back.")
            return True
        tx.nothing_changed()
        return False

    return {"candidate": candidate.id, "rolled_back": job.change("tuning.roll_back", settle, once="settled")}


WATCH = JobKind("tuning.watch", WatchRequest, _watch, _TIMEOUT_SECONDS)
