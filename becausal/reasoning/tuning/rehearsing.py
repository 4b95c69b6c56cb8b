"""Answers a question again, under any set-up, and scores the answer without storing it."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from becausal.reasoning.advice.protocol import drafted
from becausal.reasoning.tuning.rewards.service import score_answer
from becausal.runtime.telemetry import Span, collecting_spans
from becausal.runtime.trials import trying
from becausal.schema.advice import AskRequest
from becausal.schema.advice_answer import Answer
from becausal.schema.advice_excerpts import with_words
from becausal.schema.llm import Fault, LlmFailure
from becausal.schema.rewards import Breakdown
from becausal.schema.tuning import Setup
from becausal.workspace.job import Job

T = TypeVar("T")

_A_PROMPTS_OWN_FAULTS = (Fault.MALFORMED, Fault.TRUNCATED, Fault.BLOCKED, Fault.REFUSED)


class Rehearsal(NamedTuple):
    answer: Answer
    reward: Breakdown


class _Unreported(Job):
    """The steps of one question are not the progress of the run that rehearses many."""

    def progress(self, step: str, done: int | None = None, total: int | None = None) -> None:
        pass


def rehearse(job: Job, setup: Setup | None, request: AskRequest) -> Rehearsal:
    draft, spans = traced_trial(setup, lambda: drafted(_Unreported(job.ws, job.run, {}), request))
    answer = with_words(draft)
    return Rehearsal(answer, score_answer(job.ws, answer, spans))


def traced_trial(setup: Setup | None, work: Callable[[], T]) -> tuple[T, list[Span]]:
    """An outage or a spent budget stops the run, or the fallback's score would pass for the set-up's."""
    with trying(setup), collecting_spans() as spans:
        result = work()
    for fault in (Fault(str(name)) for span in spans if (name := span.attributes.get("fault"))):
        if fault not in _A_PROMPTS_OWN_FAULTS:
            raise LlmFailure(fault)
    return result, spans
