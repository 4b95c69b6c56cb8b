"""How hypotheses score, and what a person sends and sees while choosing among them."""

import datetime as dt
from enum import StrEnum

from pydantic import Field

from becausal.schema.advice_answer import ConstraintCheck, Standing
from becausal.schema.base import Value
from becausal.schema.beliefs import Belief, Experience, Trait
from becausal.schema.engagement_drafts import Grade, Key, Mark, Text
from becausal.schema.engagements import Expectation, Hypothesis, ValidationQuestion
from becausal.schema.precedents import Precedent
from becausal.schema.predictions import Prediction


class BeliefMatch(Value):
    """A belief that bears on a hypothesis."""

    belief: Belief
    hypothesis: str
    outcome: str | None
    """The engagement's own name for the belief's outcome, if it has it."""
    reason: str


class BeliefEffect(BeliefMatch):
    penalty: float
    bundle: str | None = None
    """What to do along with it."""


class HypothesisStatus(StrEnum):
    OPEN = "open"
    CHOSEN = "chosen"
    DEFERRED = "deferred"
    RULED_OUT = "ruled_out"


class StakeholderUtility(Value):
    stakeholder: str
    utility: float


class ScoredHypothesis(Value):
    """With replies applied and, for a compound, its parts put together."""

    hypothesis: Hypothesis
    status: HypothesisStatus
    expects: tuple[Expectation, ...]
    complexity: Grade
    risk: Grade
    benefit: float
    cost: float
    """What complexity and risk take from the benefit."""
    utilities: tuple[StakeholderUtility, ...] = ()
    beliefs: tuple[BeliefEffect, ...] = ()
    constraints: tuple[ConstraintCheck, ...] = ()
    revisions: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.hypothesis.name

    @property
    def penalty(self) -> float:
        return round(sum(effect.penalty for effect in self.beliefs), 2)

    @property
    def score(self) -> float:
        return round(self.benefit - self.cost - self.penalty, 2)

    @property
    def obstacle(self) -> str | None:
        """Why it should not be chosen, whatever its score."""
        if self.status is HypothesisStatus.RULED_OUT:
            return "a reply ruled it out"
        broken = (check.constraint for check in self.constraints if check.standing is Standing.BROKEN)
        return next((f"it breaks the constraint “{text}”" for text in broken), None)

    def expectation(self, outcome: str) -> Expectation | None:
        return next((each for each in self.expects if each.outcome == outcome), None)


class ContextPackage(Value):
    experiences: tuple[Experience, ...]
    beliefs: tuple[Belief, ...]
    precedents: tuple[Precedent, ...]
    traits: tuple[Trait, ...]
    """Of the engagement's entities."""
    profile: tuple[Trait, ...]
    """Of its owner."""


class ReplyReading(Value):
    """What a reply was taken to say, and what that changed."""

    answered: tuple[ValidationQuestion, ...]
    revisions: tuple[str, ...]
    traits: tuple[Trait, ...]
    offered: str | None
    notes: tuple[str, ...]


class ChoiceRequest(Value):
    hypothesis: Key | None = None
    """With none, the one on offer."""
    reason: Text | None = None
    on: dt.date | None = None
    go_live: dt.date | None = None
    reassess_after: int = Field(28, ge=1, le=730)
    confirm: bool = False


class Choice(Value):
    """What choosing freezes. Nothing is stored until it is confirmed."""

    confirmed: bool
    scored: ScoredHypothesis
    predictions: tuple[Prediction, ...]
    reassess_on: dt.date
    warnings: tuple[str, ...]
    decision: str | None = None


class Adjustment(Value):
    outcome: Key
    reason: Text
    importance: Mark | None = None
    satisfaction: Mark | None = None
