"""The steps of answering, as a run: read the question, consult the three specialists, store the answer."""

from collections.abc import Callable
from typing import TypeVar

from becausal.graph import answers
from becausal.ingest.variables.keys import variable_key
from becausal.reasoning.advice.causal import analyse, models_for
from becausal.reasoning.advice.composing import compose, proposal
from becausal.reasoning.advice.coordinator import coordinate
from becausal.reasoning.advice.findings import Analysis, Gathered, Validation
from becausal.reasoning.advice.intake import question_from
from becausal.reasoning.advice.recalling import with_history
from becausal.reasoning.advice.retrieval import gather
from becausal.reasoning.advice.validation import validate
from becausal.runtime.telemetry import span
from becausal.schema.advice import AskRequest, Question, QuestionKind
from becausal.schema.advice_answer import Answer
from becausal.schema.runs import Json
from becausal.workspace.job import Job

T = TypeVar("T")


class Consultation:
    """The specialists' work on one question. Each works once, after those whose findings it needs."""

    def __init__(self, job: Job, question: Question) -> None:
        self.job = job
        self.reread(question)

    def reread(self, question: Question) -> None:
        self.question = question
        self._analysis: Analysis | None = None
        self._gathered: Gathered | None = None
        self._validation: Validation | None = None

    def causal(self) -> Analysis:
        ws, caller = self.job.ws, self.job.caller
        self._analysis = self._analysis or self._step(
            "trace paths", lambda: analyse(ws, caller, self.question)
        )
        return self._analysis

    def retrieval(self) -> Gathered:
        ws, caller, analysis = self.job.ws, self.job.caller, self.causal()
        self._gathered = self._gathered or self._step("gather evidence", lambda: gather(ws, caller, analysis))
        return self._gathered

    def validation(self) -> Validation:
        found = self.causal(), self.retrieval(), self.job.ws.settings.stale_days
        self._validation = self._validation or self._step("check the model", lambda: validate(*found))
        return self._validation

    def draft(self) -> Answer:
        """As it is stored, with no document's words but in its evidence."""
        return compose(self.causal(), self.retrieval(), self.validation())

    def _step(self, name: str, work: Callable[[], T]) -> T:
        self.job.progress(name)
        with span(name):
            return work()


def advise(job: Job, request: AskRequest) -> Json:
    """Everything before the last step only reads, so a resumed run repeats it and stores one answer."""
    answer = drafted(job, request)
    with span("store the answer", direction=answer.direction.value, citations=len(answer.evidence)):
        return {
            "answer": job.change(
                "answer.record", lambda tx: answers.add(tx, answer, job.run.id), once="answer"
            )
        }


def drafted(job: Job, request: AskRequest) -> Answer:
    """Writes nothing, so evaluation and tuning can rehearse it."""
    with span("read the question") as step:
        models = models_for(job.ws, job.caller, request.domain)
        question = question_from(
            request, {variable_key(each.name) for model in models for each in model.variables}
        )
        step.note(kind=question.kind.value, levers=len(question.levers), outcomes=len(question.outcomes))
    if question.kind is QuestionKind.BUILD:
        return proposal(question)
    consultation = Consultation(job, question)
    answer = coordinate(job.ws.llm, consultation, request) if job.ws.llm else consultation.draft()
    with span("recall precedents"):
        return with_history(job.ws, job.caller, answer)
