"""What results have taught: beliefs, which act on later hypotheses, and experiences, which inform people."""

import datetime as dt
from enum import StrEnum

from becausal.schema.base import Value
from becausal.schema.claims import Movement


class BeliefKind(StrEnum):
    SIDE_EFFECT = "side_effect"
    SHORTFALL = "shortfall"


class BeliefCase(Value):
    """One implementation's result, for or against a belief."""

    record: str
    """The id of its accuracy record."""
    prediction: str
    supports: bool
    weight: float
    points: int
    note: str
    assessed_on: dt.date


class Belief(Value):
    """That changes like `action` move `outcome` by about `points` of satisfaction."""

    id: str
    kind: BeliefKind
    statement: str
    confidence: float
    action: str
    outcome: str
    points: float
    importance: int
    """Of the outcome where it was learned, for an engagement that lacks that outcome."""
    formed_on: dt.date
    engagement: str
    metric: str | None = None
    tags: tuple[str, ...] = ()
    lever: str | None = None
    lever_direction: Movement | None = None
    domain: str | None = None
    entities: tuple[str, ...] = ()
    bundle: str | None = None
    """The title of a hypothesis that guards the outcome."""
    cases: tuple[BeliefCase, ...] = ()

    @property
    def evidence_for(self) -> tuple[BeliefCase, ...]:
        return tuple(case for case in self.cases if case.supports)

    @property
    def evidence_against(self) -> tuple[BeliefCase, ...]:
        return tuple(case for case in self.cases if not case.supports)


class Experience(Value):
    id: str
    gist: str
    engagement: str
    learned_on: dt.date
    entities: tuple[str, ...] = ()


class Trait(Value):
    """Something that a reply told of an entity, or of the person who gave it."""

    id: str
    subject: str
    name: str
    value: str
    learned_on: dt.date
