"""Runs a set of questions against the present set-up, and compares a candidate or an earlier run with it."""

from becausal.reasoning.advice.causal import models_for
from becausal.reasoning.tuning import marking
from becausal.reasoning.tuning.adoption import get_candidate
from becausal.reasoning.tuning.learners import learner_for
from becausal.reasoning.tuning.question_sets import read_questions
from becausal.reasoning.tuning.rehearsing import rehearse
from becausal.schema.access import Caller, Role
from becausal.schema.advice import AskRequest
from becausal.schema.base import stable_id
from becausal.schema.errors import Conflict, InvalidInput
from becausal.schema.runs import Json, Run, RunState
from becausal.schema.tuning import EvalQuestion, EvalRequest, Setup
from becausal.workspace import Workspace, runs
from becausal.workspace.job import Job, JobKind

_TIMEOUT_SECONDS = 6 * 3600


def start_evaluation(
    ws: Workspace,
    caller: Caller,
    name: str,
    content: bytes,
    *,
    domain: str | None = None,
    candidate: str | None = None,
    against: str | None = None,
) -> Run:
    """No answer is stored, so an evaluation never becomes a task that tuning learns from."""
    caller.require(Role.CONTRIBUTOR)
    questions = read_questions(name, content, ws.settings.limits, domain)
    request = EvalRequest(questions=questions, candidate=candidate, against=against)
    if (candidate or against) and len(questions) < 2:
        raise InvalidInput("One question is too few to compare on; add more.")
    for each in {question.domain for question in questions}:
        models_for(ws, caller, each)
    _tried_setup(ws, caller, request)
    _earlier_answers(ws, caller, request)
    return runs.submit(ws, caller, EVAL, request)


def _tried_setup(ws: Workspace, caller: Caller, request: EvalRequest) -> Setup | None:
    if request.candidate is None:
        return None
    setup = get_candidate(ws, caller, request.candidate).setup
    if setup.basis != learner_for(ws, setup.target).shipped().basis:
        raise Conflict(
            f"{request.candidate} was made for {setup.basis}, which is no longer in use; tune again."
        )
    if setup.instructions and ws.llm is None:
        raise InvalidInput(
            f"{request.candidate} is a prompt, and needs an LLM; set BECAUSAL_LLM_PROVIDER first."
        )
    return setup


def _earlier_answers(ws: Workspace, caller: Caller, request: EvalRequest) -> dict[str, Json]:
    if request.against is None:
        return {}
    run = runs.get_run(ws, caller, request.against)
    if (run.kind, run.state) != (EVAL.name, RunState.SUCCEEDED):
        raise InvalidInput(f"{run.id} is no finished evaluation; see `becausal runs list --kind eval`.")
    earlier = {item["key"]: item["answer"] for item in runs.list_items(ws, caller, run.id)}
    if new := sum(_key(question) not in earlier for question in request.questions):
        raise InvalidInput(
            f"{new} of these questions were not in {run.id}, or have changed; give the same set."
        )
    return earlier


def _key(question: EvalQuestion) -> str:
    return stable_id("eval_question", question.model_dump_json())


def _evaluate(job: Job, request: EvalRequest) -> Json:
    setup, earlier = _tried_setup(job.ws, job.caller, request), _earlier_answers(job.ws, job.caller, request)
    reported = job.reported_keys()
    for done, question in enumerate(request.questions):
        job.progress("answering", done, len(request.questions))
        if (key := _key(question)) not in reported:
            baseline = earlier.get(key) or (_answered(job, None, question) if setup else None)
            item = {"key": key, "text": question.text, "expected": question.direction}
            job.report([(key, item | {"answer": _answered(job, setup, question), "baseline": baseline})])
    items = job.reported_items()
    answers, baselines = [item["answer"] for item in items], [item["baseline"] for item in items]
    return {
        "questions": len(items),
        "candidate": request.candidate,
        "against": request.against,
        "answers": marking.summary(answers),
        "baseline": marking.summary(baselines) if all(baselines) else None,
        "comparison": marking.comparison(baselines, answers) if all(baselines) else None,
    }


def _answered(job: Job, setup: Setup | None, question: EvalQuestion) -> Json:
    return marking.marked(
        question, *rehearse(job, setup, AskRequest(text=question.text, domain=question.domain))
    )


EVAL = JobKind("eval", EvalRequest, _evaluate, _TIMEOUT_SECONDS)
