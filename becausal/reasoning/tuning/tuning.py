"""Learns a candidate from half of a target's tasks, and judges it on the other half."""

from collections.abc import Sequence
from typing import Any

from becausal.graph import candidates
from becausal.graph.candidates import Standing
from becausal.reasoning.tuning import gate
from becausal.reasoning.tuning.learners import learner_for, learners
from becausal.reasoning.tuning.learners.base import Learner, Task
from becausal.runtime.telemetry import span
from becausal.schema.access import Caller, Role
from becausal.schema.base import stable_id
from becausal.schema.errors import Conflict, InvalidInput
from becausal.schema.runs import Json, Run
from becausal.schema.tuning import (
    MOST_ROUNDS,
    Candidate,
    CandidateState,
    Comparison,
    Setup,
    TuneRequest,
    TuningStatus,
)
from becausal.workspace import Workspace, runs
from becausal.workspace.job import Job, JobKind

_TIMEOUT_SECONDS = 6 * 3600


def tuning_status(ws: Workspace, caller: Caller) -> list[TuningStatus]:
    caller.require(Role.READER)
    standings = candidates.standings(ws.db)
    return [_target(learner, standings.get(learner.name, Standing())) for learner in learners(ws)]


def start_tuning(ws: Workspace, caller: Caller, request: TuneRequest) -> Run:
    """The run's result names its candidate, if it found anything to change."""
    caller.require(Role.CONTRIBUTOR)
    if not 1 <= request.rounds <= MOST_ROUNDS:
        raise InvalidInput(f"Give from 1 to {MOST_ROUNDS} rounds, not {request.rounds}.")
    learner = learner_for(ws, request.target)
    _ready_tasks(learner, request)
    return runs.submit(ws, caller, TUNE, request.model_copy(update={"target": learner.name}))


def judge(job: Job, learner: Learner[Task], old: Setup, new: Setup, tasks: Sequence[Task]) -> Comparison:
    """The two take turns, so that both meet the same documents and the same day of the LLM."""
    scores = []
    with span("judge on unseen tasks", tasks=len(tasks)) as step:
        for done, task in enumerate(tasks):
            job.progress("judging on unseen tasks", done, len(tasks))
            scores.append((learner.score(job, old, task), learner.score(job, new, task)))
        seen = gate.compare(*zip(*scores, strict=True))
        step.note(baseline=round(seen.baseline, 4), candidate=round(seen.candidate, 4))
    return seen


def _target(learner: Learner[Any], standing: Standing) -> TuningStatus:
    seen, unseen = learner.split()
    current = learner.current()
    return TuningStatus(
        **current.model_dump(),
        description=learner.description,
        candidate=None if current == learner.shipped() else standing.in_force,
        tasks=len(seen) + len(unseen),
        held_out_tasks=len(unseen),
        next_run_at=standing.next_run_at,
    )


def _ready_tasks(learner: Learner[Task], request: TuneRequest) -> tuple[list[Task], list[Task]]:
    learner.require_means(request)
    seen, unseen = learner.split()
    seen = seen if request.instructions is None else []
    if len(unseen) < gate.FEWEST_TASKS or (request.instructions is None and len(seen) < gate.FEWEST_TASKS):
        raise Conflict(
            f"Tuning {learner.name} takes {gate.FEWEST_TASKS} tasks to learn from and as many to judge on, "
            f"and it has {len(seen)} and {len(unseen)}; {learner.gathering}."
        )
    return seen, unseen


def _tune(job: Job, request: TuneRequest) -> Json:
    learner = learner_for(job.ws, request.target)
    seen, unseen = _ready_tasks(learner, request)
    in_force = candidates.standings(job.ws.db).get(learner.name, Standing()).in_force
    current = learner.current()
    proposed = Setup(**job.step("learning", lambda: learner.fit(job, seen, request).model_dump()))
    if proposed == current:
        return {"candidate": None, "learned_from": len(seen)}
    held_out = judge(job, learner, current, proposed, unseen)
    refusal = gate.refusal(held_out)
    candidate = Candidate(
        **proposed.model_dump(),
        id=stable_id("candidate", job.run.id),
        state=CandidateState.REFUSED if refusal else CandidateState.PASSED,
        reason=refusal or f"{gate.described(held_out)}, and awaits a reviewer.",
        engine=learner.engine(request),
        learned_from=len(seen),
        held_out=held_out,
        replaces=in_force,
        run_id=job.run.id,
        created_at=job.ws.clock.now(),
    )
    job.change("tuning.propose", lambda tx: candidates.add(tx, candidate), once="candidate")
    return {"candidate": candidate.id, "learned_from": len(seen)}


TUNE = JobKind("tune", TuneRequest, _tune, _TIMEOUT_SECONDS)
