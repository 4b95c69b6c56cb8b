"""Agent Lightning rewords a prompt, by trying its wordings on work that was really asked for."""

import re
from abc import abstractmethod
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple

from becausal.graph import candidates, rewards
from becausal.language.prompts import Prompt
from becausal.language.prompts.coordinator import COORDINATE
from becausal.reasoning.tuning.learners.base import Learner, Task, key_of
from becausal.reasoning.tuning.lightning import environment
from becausal.reasoning.tuning.lightning.optimising import Tried, optimise
from becausal.reasoning.tuning.rehearsing import rehearse
from becausal.reasoning.tuning.rollouts import chat_of_answer
from becausal.schema.advice import AskRequest
from becausal.schema.errors import InvalidInput
from becausal.schema.tuning import LONGEST_INSTRUCTIONS, Setup, TuneRequest
from becausal.workspace.job import Job

_COPIED_WORDS = 8
_MOST_RUNS_READ = 1000


class PromptLearner(Learner[Task]):
    prompt: Prompt[Any]
    most_tasks = 40
    """Each costs calls of the LLM."""

    @abstractmethod
    def attempt(self, job: Job, setup: Setup, task: Task) -> tuple[Tried, list[str]]:
        """With the quotes that the writer was shown."""

    def shipped(self) -> Setup:
        return Setup(target=self.name, basis=self.prompt.label, instructions=self.prompt.instructions.strip())

    def engine(self, request: TuneRequest) -> str:
        author = environment.ENGINE if request.instructions is None else "a person's wording"
        return f"{author}, with {self.ws.settings.llm.provider}/{self.ws.settings.llm.model_name}"

    def require_means(self, request: TuneRequest) -> None:
        if self.ws.llm is None:
            raise InvalidInput(
                f"The {self.name} prompt is tuned with an LLM; set BECAUSAL_LLM_PROVIDER first."
            )
        if request.instructions is None:
            environment.require_extra(self.ws.settings.tuning)
        elif not 0 < len(request.instructions.strip()) <= LONGEST_INSTRUCTIONS:
            raise InvalidInput(f"Instructions have from 1 to {LONGEST_INSTRUCTIONS:,} characters.")

    def fit(self, job: Job, tasks: Sequence[Task], request: TuneRequest) -> Setup:
        if request.instructions is not None:
            return self._worded(request.instructions)
        assert self.ws.llm is not None
        shown: set[tuple[str, ...]] = set()
        own = _phrases([current := self.current().instructions or ""])

        def fault_of(instructions: str) -> str | None:
            if len(instructions) > LONGEST_INSTRUCTIONS:
                return f"the prompt is longer than {LONGEST_INSTRUCTIONS} characters"
            # A prompt is kept for good, and a document's words must stay erasable.
            return (
                "the prompt copies a document's words" if (_phrases([instructions]) - own) & shown else None
            )

        @cache
        def attempt(instructions: str, number: int) -> Tried:
            job.progress("optimising", attempt.cache_info().currsize)
            tried, quotes = self.attempt(job, self._worded(instructions), tasks[number])
            shown.update(_phrases(quotes))
            return tried._replace(reward=0.0, notes=(fault,)) if (fault := fault_of(instructions)) else tried

        job.progress("preparing Agent Lightning")
        python = environment.interpreter(self.ws.settings.tuning)
        best = optimise(python, self.ws.llm, current, len(tasks), request.rounds, attempt)
        return self._worded(current if fault_of(best) else best)

    def score(self, job: Job, setup: Setup, task: Task) -> float:
        return self.attempt(job, setup, task)[0].reward

    def _worded(self, instructions: str) -> Setup:
        return self.shipped().model_copy(update={"instructions": instructions.strip()})


class Asked(NamedTuple):
    request: AskRequest
    direction: str | None
    outcome: float | None
    """Of the answer that was given."""

    def outcome_of(self, direction: str) -> float | None:
        """What was said of an answer holds for one that agrees with it. To leave a good one is a fault."""
        if self.outcome is None or direction == self.direction:
            return self.outcome
        return -self.outcome if self.outcome > 0 else None


class CoordinatorLearner(PromptLearner[Asked]):
    prompt = COORDINATE
    name = COORDINATE.name
    description = "The prompt that leads an answer and sums it up, from the questions that were asked."
    gathering = "ask more questions"

    def tasks(self, since: datetime | None = None) -> dict[str, Asked]:
        past = candidates.past_runs(self.ws.db, ["ask"], since, 0, _MOST_RUNS_READ)
        outcomes = {
            each.run_id: each.outcome for each in rewards.of_runs(self.ws.db, [run.id for run in past])
        }
        tasks: dict[str, Asked] = {}
        for run in past:
            request = AskRequest(**run.request)
            tasks.setdefault(key_of(request.text), Asked(request, run.direction, outcomes.get(run.id)))
        return tasks

    def attempt(self, job: Job, setup: Setup, task: Asked) -> tuple[Tried, list[str]]:
        answer, reward = rehearse(job, setup, task.request)
        reward = reward.model_copy(update={"outcome": task.outcome_of(answer.direction)})
        tried = Tried(
            chat_of_answer(answer, "(the prompt template)"), reward.total, (*reward.notes, *answer.notices)
        )
        return tried, [evidence.quote for evidence in answer.evidence]


def _phrases(texts: Iterable[str]) -> set[tuple[str, ...]]:
    each = (re.findall(r"\w+", text.casefold()) for text in texts)
    return {
        tuple(words[at : at + _COPIED_WORDS])
        for words in each
        for at in range(len(words) - _COPIED_WORDS + 1)
    }
