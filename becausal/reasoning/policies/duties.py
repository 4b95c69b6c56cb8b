"""A policy is examined when it changes, hourly while decisions arrive under it, and otherwise daily."""

from functools import partial

from becausal.graph import policies
from becausal.reasoning.policies.jobs import EXAMINE, ExamineRequest
from becausal.schema.access import SYSTEM
from becausal.schema.base import stable_id
from becausal.schema.runs import Run
from becausal.workspace import Workspace, runs
from becausal.workspace.job import Duty


def examine_due_policies(ws: Workspace) -> list[Run]:
    now, started = ws.clock.now(), []
    for name, version in policies.due(ws.db, now).items():
        run_id = stable_id("run", EXAMINE.name, name, version, f"{now:%Y-%m-%d %H}")
        request = ExamineRequest(policy=name)
        record = partial(runs.record, ws, caller=SYSTEM, kind=EXAMINE, request=request, run_id=run_id)
        started.append(runs.wake_worker(ws, ws.db.write(record)))
    return started


EXAMINE_POLICIES = Duty("policies", examine_due_policies)
