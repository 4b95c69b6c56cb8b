"""What can be tuned, the candidates that tuning proposes, and the evaluations that compare them.

refused                                  it did not pass the gate
passed ─▶ rejected
       └▶ adopted ◀─▶ replaced           a rollback puts back what a candidate replaced
              └─▶ rolled_back
"""

import datetime as dt
from enum import StrEnum
from pathlib import Path

from pydantic import Field, FiniteFloat
from pydantic_settings import BaseSettings, SettingsConfigDict

from becausal.schema.advice_answer import Direction
from becausal.schema.base import Value

READER, RETRIEVAL, PRECEDENTS = "reader", "retrieval", "precedents"
"""The targets that need no LLM. Every other target is a prompt, under its own name."""

LONGEST_INSTRUCTIONS = 8000
MOST_ROUNDS = 10
MOST_QUESTIONS = 500


class TuningSettings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="BECAUSAL_TUNE_", env_ignore_empty=True, frozen=True)

    python: Path | None = None
    """An interpreter that already has Agent Lightning, for a server that cannot download it."""


class Setup(Value):
    """One way to set a target: numbers, or a prompt's instructions."""

    target: str
    basis: str
    """The model or shipped prompt that it was made for. With any other, it has no effect."""
    weights: dict[str, FiniteFloat] = Field(default_factory=dict)
    instructions: str | None = None


class Comparison(Value):
    """Two set-ups on the same tasks."""

    tasks: int
    baseline: float
    candidate: float
    low: float
    """With `high`, the 95% interval of the mean difference."""
    high: float

    @property
    def difference(self) -> float:
        return self.candidate - self.baseline

    @property
    def gain(self) -> float | None:
        """As a fraction of the baseline, if that is above zero."""
        return self.difference / self.baseline if self.baseline > 0 else None


class CandidateState(StrEnum):
    REFUSED = "refused"
    PASSED = "passed"
    REJECTED = "rejected"
    ADOPTED = "adopted"
    REPLACED = "replaced"
    ROLLED_BACK = "rolled_back"


class Candidate(Setup):
    id: str
    state: CandidateState
    reason: str
    """Why it is in that state."""
    engine: str
    learned_from: int
    """How many tasks its optimiser saw."""
    held_out: Comparison
    watched: Comparison | None = None
    """Against what it replaced, on tasks that came after its adoption."""
    replaces: str | None = None
    """The candidate that it was judged against; None for what Becausal ships with."""
    run_id: str
    created_at: dt.datetime
    ruled_by: str | None = None
    ruled_at: dt.datetime | None = None
    adopted_at: dt.datetime | None = None

    @property
    def setup(self) -> Setup:
        return Setup(**self.model_dump(include=set(Setup.model_fields)))


class TuningStatus(Setup):
    """A target as it is set now."""

    description: str
    candidate: str | None
    """The adopted candidate, unless it is set as shipped."""
    tasks: int
    held_out_tasks: int
    next_run_at: dt.datetime | None


class TuneRequest(Value):
    target: str
    rounds: int = 2
    instructions: str | None = None
    """A person's own wording of a prompt, to be judged in place of the optimiser's."""


class WatchRequest(Value):
    candidate: str


class EvalQuestion(Value):
    text: str
    direction: Direction | None = None
    """The right answer. `unknown` means that it should be declined."""
    documents: tuple[str, ...] = ()
    """It should cite at least one of these."""
    domain: str | None = None


class EvalRequest(Value):
    questions: tuple[EvalQuestion, ...]
    candidate: str | None = None
    against: str | None = None
    """An earlier evaluation's run, whose answers are the baseline."""


class Mark(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    """It committed to a direction that is not the expected one."""
    MISSED = "missed"
    """It did not commit, and was expected to say something else."""
