"""An engagement as it is kept: its frame, its hypotheses, the choice among them and what followed."""

import datetime as dt
from enum import StrEnum
from typing import TypeVar

from becausal.schema.base import Value, stable_id
from becausal.schema.decisions import Entity
from becausal.schema.engagement_drafts import (
    ConstraintDraft,
    ExpectationDraft,
    HypothesisDraft,
    OutcomeDraft,
    QuestionDraft,
    Stakeholder,
)
from becausal.schema.errors import NotFound
from becausal.schema.predictions import AccuracyRecord, Prediction
from becausal.schema.worldmodel import Ends


def part_id(kind: str, engagement_id: str, *names: str) -> str:
    return stable_id(kind, engagement_id, *names)


class OutcomeChange(Value):
    """A change of importance or satisfaction, and its reason."""

    id: str
    outcome: str
    importance_before: int
    importance: int
    satisfaction_before: int
    satisfaction: int
    reason: str
    measured: bool
    """It came from the metric, and not from a person."""
    changed_by: str
    changed_on: dt.date

    @property
    def opportunity(self) -> int:
        return 2 * self.importance - self.satisfaction


class Outcome(OutcomeDraft):
    id: str = ""


class Constraint(ConstraintDraft):
    id: str = ""


class Expectation(ExpectationDraft):
    sized: bool = True
    """False where a model gave only a direction, so that the points are a convention."""
    edges: tuple[Ends, ...] = ()


class HypothesisOrigin(StrEnum):
    WRITTEN = "written"
    LEVER = "lever"
    REMEDY = "remedy"
    ANSWER = "answer"


class Hypothesis(HypothesisDraft):
    id: str = ""
    expects: tuple[Expectation, ...] = ()
    origin: HypothesisOrigin = HypothesisOrigin.WRITTEN
    remedy: str | None = None
    """The id of a remedy on record. Its words stay in its document."""


class Reply(Value):
    """What was said to one question, or about the choice."""

    id: str
    text: str
    engine: str
    replied_by: str
    replied_on: dt.date
    yes: bool | None = None
    """None if it could not be told."""


class ValidationQuestion(QuestionDraft):
    id: str = ""
    reply: Reply | None = None
    """The latest."""


class Phase(StrEnum):
    PLANNED = "planned"
    PILOT = "pilot"
    ACTIVE = "active"
    STABILIZING = "stabilizing"
    COMPLETE = "complete"
    ROLLED_BACK = "rolled_back"

    @property
    def is_final(self) -> bool:
        return self in (Phase.COMPLETE, Phase.ROLLED_BACK)


class PhaseChange(Value):
    id: str
    phase: Phase
    changed_on: dt.date
    changed_by: str
    note: str | None = None


class ReassessmentTrigger(StrEnum):
    TIMER = "timer"
    ALERT = "alert"
    HAND = "hand"


class Conclusion(StrEnum):
    VALIDATED = "validated"
    PARTLY_VALIDATED = "partly_validated"
    NOT_VALIDATED = "not_validated"
    TOO_LITTLE_DATA = "too_little_data"


class Reassessment(Value):
    id: str
    assessed_on: dt.date
    trigger: ReassessmentTrigger
    interim: bool
    """It came before the date that was set, so a shortfall is not yet held against the hypothesis."""
    conclusion: Conclusion
    summary: str
    lesson: str | None = None
    cautions: tuple[str, ...] = ()
    records: tuple[AccuracyRecord, ...] = ()
    beliefs: tuple[str, ...] = ()
    nudges: tuple[str, ...] = ()
    draft: str | None = None
    """The version of the world model that it opened for review."""


class Implementation(Value):
    id: str
    hypothesis: str
    """Its name."""
    decision: str
    chosen_on: dt.date
    chosen_by: str
    score: float
    reassess_after: int
    """Days from going live."""
    reassess_on: dt.date | None
    """None once no reassessment is due."""
    predictions: tuple[Prediction, ...] = ()
    changes: tuple[PhaseChange, ...] = ()
    reassessments: tuple[Reassessment, ...] = ()
    """The oldest first."""

    @property
    def phase(self) -> Phase:
        return self.changes[-1].phase if self.changes else Phase.PLANNED

    def entered(self, *phases: Phase) -> dt.date | None:
        return next((change.changed_on for change in self.changes if change.phase in phases), None)

    @property
    def began_on(self) -> dt.date | None:
        """The first day on which it could have moved anything."""
        return self.entered(Phase.PILOT, Phase.ACTIVE)

    @property
    def rolled_out_on(self) -> dt.date | None:
        return self.entered(Phase.ACTIVE) or self.began_on


class EngagementStatus(StrEnum):
    OPEN = "open"
    TRACKING = "tracking"
    CLOSED = "closed"


class Engagement(Value):
    id: str
    title: str
    owner: str
    opened_on: dt.date
    request: str | None = None
    domain: str | None = None
    model: str | None = None
    based_on: str | None = None
    """The id of the answer, nudge or engagement that it began from."""
    notes: tuple[str, ...] = ()
    """What was assumed in drawing it up."""
    entities: tuple[Entity, ...] = ()
    outcomes: tuple[Outcome, ...] = ()
    constraints: tuple[Constraint, ...] = ()
    stakeholders: tuple[Stakeholder, ...] = ()
    hypotheses: tuple[Hypothesis, ...] = ()
    questions: tuple[ValidationQuestion, ...] = ()
    offered: str | None = None
    """The name of the hypothesis that awaits confirmation."""
    outcome_changes: tuple[OutcomeChange, ...] = ()
    implementation: Implementation | None = None

    @property
    def status(self) -> EngagementStatus:
        if self.implementation is None:
            return EngagementStatus.OPEN
        return EngagementStatus.CLOSED if self.implementation.phase.is_final else EngagementStatus.TRACKING

    @property
    def ranking(self) -> list[Outcome]:
        return sorted(self.outcomes, key=lambda outcome: (-outcome.opportunity, -outcome.importance))

    def outcome(self, name: str) -> Outcome:
        return _named("outcome", self.outcomes, name)

    def hypothesis(self, name: str) -> Hypothesis:
        return _named("hypothesis", self.hypotheses, name)

    def question(self, name: str) -> ValidationQuestion:
        return _named("question", self.questions, name)


_Part = TypeVar("_Part", Outcome, Hypothesis, ValidationQuestion)


def _named(kind: str, parts: tuple[_Part, ...], name: str) -> _Part:
    wanted = " ".join(name.casefold().split())
    if found := next((part for part in parts if wanted in (part.name, part.id)), None):
        return found
    choices = f"use one of {', '.join(part.name for part in parts[:12])}" if parts else "it has none"
    raise NotFound(f"The engagement has no {kind} named {name[:80]!r}; {choices}.")
