"""Asks questions, and reads and escalates their stored answers."""

from becausal.graph import answers
from becausal.reasoning.advice.intake import checked_request
from becausal.reasoning.advice.jobs import ASK
from becausal.reasoning.worldmodel.building import start_build
from becausal.schema.access import Caller, Role
from becausal.schema.advice import AskRequest
from becausal.schema.advice_answer import Answer
from becausal.schema.base import page_size
from becausal.schema.errors import Conflict, NotFound
from becausal.schema.runs import Run
from becausal.workspace import Workspace, runs


def ask(ws: Workspace, caller: Caller, request: AskRequest) -> Answer:
    caller.require(Role.READER)
    run = runs.perform(ws, caller, ASK, checked_request(request))
    return get_answer(ws, caller, run.result_or_raise()["answer"])


def start_ask(ws: Workspace, caller: Caller, request: AskRequest) -> Run:
    """The run's result names the answer."""
    caller.require(Role.READER)
    return runs.submit(ws, caller, ASK, checked_request(request))


def get_answer(ws: Workspace, caller: Caller, answer_id: str) -> Answer:
    caller.require(Role.READER)
    if answer := answers.get(ws.db, answer_id):
        return answer
    raise NotFound(f"No answer has the id {answer_id[:80]!r}; see `becausal answer list`.")


def list_answers(ws: Workspace, caller: Caller, skip: int = 0, limit: int = 50) -> list[Answer]:
    """The newest first."""
    caller.require(Role.READER)
    return answers.latest(ws.db, max(skip, 0), page_size(limit))


def escalate(ws: Workspace, caller: Caller, answer_id: str) -> Run:
    """Start the build whose scope the answer holds."""
    caller.require(Role.CONTRIBUTOR)
    escalation = get_answer(ws, caller, answer_id).escalation
    if escalation is None:
        raise Conflict(f"{answer_id} calls for no new model; `becausal model build` starts one all the same.")
    run = start_build(ws, caller, escalation.scope)
    ws.change(caller, "answer.escalate", lambda tx: answers.escalate(tx, answer_id, run.id))
    return run
