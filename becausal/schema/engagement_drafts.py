"""An engagement as its author writes it. Its parts refer to one another by name."""

import datetime as dt
from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from itertools import pairwise
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, StringConstraints, model_validator

from becausal.schema.base import Value
from becausal.schema.claims import Movement
from becausal.schema.decisions import Entity

MOST_PARTS = 50
LOWEST, HIGHEST = 1, 10


def _one_line(value: object) -> object:
    return " ".join(value.split()) if isinstance(value, str) else value


def _lower(value: object) -> object:
    return " ".join(value.casefold().split()) if isinstance(value, str) else value


def _word(value: object) -> object:
    return "_".join(value.casefold().replace("-", " ").split()) if isinstance(value, str) else value


Line = Annotated[str, BeforeValidator(_one_line), StringConstraints(min_length=1, max_length=300)]
Key = Annotated[str, BeforeValidator(_lower), StringConstraints(min_length=1, max_length=200)]
Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=4000)]
Mark = Annotated[int, Field(ge=LOWEST, le=HIGHEST)]
Number = Annotated[float, Field(allow_inf_nan=False, ge=-1e15, le=1e15)]
Way = Annotated[Movement, BeforeValidator(_word)]


class Grade(StrEnum):
    LOW = "low"
    MEDIUM_LOW = "medium_low"
    MEDIUM = "medium"
    MEDIUM_HIGH = "medium_high"
    HIGH = "high"

    @property
    def rank(self) -> int:
        return list(Grade).index(self)


Graded = Annotated[Grade, BeforeValidator(_word)]


class Anchor(Value):
    value: Number
    satisfaction: float = Field(ge=LOWEST, le=HIGHEST)


class OutcomeDraft(Value):
    name: Key
    importance: Mark
    satisfaction: Mark
    statement: Text | None = None
    metric: Line | None = None
    unit: Line | None = None
    direction: Way | None = None
    """The way in which it should move."""
    benchmark: Number | None = None
    baseline: Number | None = None
    baseline_on: dt.date | None = None
    threshold: Number | None = None
    """An alert fires when the metric is worse than this."""
    anchors: tuple[Anchor, ...] = Field((), max_length=10)

    @model_validator(mode="after")
    def _can_be_scaled(self) -> Self:
        numbers = (self.benchmark, self.baseline, self.threshold, *self.anchors)
        if self.metric is None and any(number is not None for number in numbers):
            raise ValueError("a benchmark, baseline, threshold or anchor needs a metric; name one")
        if self.metric and self.direction is None:
            raise ValueError("say which way its metric should move, with direction: up or down")
        ordered = sorted(self.anchors, key=lambda anchor: anchor.value * self.sense)
        if any(a.value == b.value or a.satisfaction >= b.satisfaction for a, b in pairwise(ordered)):
            raise ValueError(f"its anchors' satisfaction must rise as the metric goes {self.direction}")
        return self

    @property
    def sense(self) -> int:
        return -1 if self.direction is Movement.DOWN else 1

    @property
    def opportunity(self) -> int:
        return 2 * self.importance - self.satisfaction


class ConstraintDraft(Value):
    name: Key
    text: Line
    outcome: Key | None = None
    """The outcome that must not get worse or, with `limit`, worse than that."""
    limit: Number | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, given: object) -> object:
        fields = {"text": given} if isinstance(given, str) else given
        return {"name": fields.get("text"), **fields} if isinstance(fields, dict) else fields


class Stakeholder(Value):
    name: Line
    weight: float = Field(gt=0, le=1000)
    outcomes: tuple[Key, ...] = Field((), max_length=MOST_PARTS)
    """Those that they care about. With none, all."""


class ExpectationDraft(Value):
    outcome: Key
    points: int = Field(ge=LOWEST - HIGHEST, le=HIGHEST - LOWEST)
    confidence: float = Field(gt=0, le=1)


class HypothesisDraft(Value):
    name: Key
    title: Line
    description: Text | None = None
    expects: tuple[ExpectationDraft, ...] = Field((), max_length=MOST_PARTS)
    combines: tuple[Key, ...] = Field((), max_length=MOST_PARTS)
    complexity: Graded | None = None
    risk: Graded | None = None
    tags: tuple[Key, ...] = Field((), max_length=20)
    """Kinds of change. A belief learned from one hypothesis acts on others with the same tag."""
    lever: Line | None = None
    lever_direction: Way | None = None
    keeps: tuple[Key, ...] = Field((), max_length=MOST_PARTS)
    breaks: tuple[Key, ...] = Field((), max_length=MOST_PARTS)
    deferred: Text | None = None
    """Why it is put off."""

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not (self.expects or self.combines):
            raise ValueError("say what it expects, or which hypotheses it combines")
        if (self.lever is None) != (self.lever_direction is None):
            raise ValueError("give lever and lever_direction together")
        _distinct("expectation", (each.outcome for each in self.expects))
        _distinct("part", self.combines)
        _distinct("constraint", (*self.keeps, *self.breaks))
        return self


class Revision(Value):
    """What an answer does to a hypothesis."""

    hypothesis: Key
    complexity: Graded | None = None
    risk: Graded | None = None
    confidence: float | None = Field(None, ge=-1, le=1)
    """Added to that of each of its expectations."""
    rules_out: bool = False


class QuestionDraft(Value):
    name: Key
    text: Line
    statement: Line | None = None
    """What a yes means, as a sentence. Replies are read against it."""
    entity: Line | None = None
    if_yes: tuple[Revision, ...] = Field((), max_length=MOST_PARTS)
    if_no: tuple[Revision, ...] = Field((), max_length=MOST_PARTS)


class EngagementDraft(Value):
    title: Line
    request: Text | None = None
    domain: Key | None = None
    entities: tuple[Entity, ...] = Field((), max_length=MOST_PARTS)
    outcomes: tuple[OutcomeDraft, ...] = Field(min_length=1, max_length=MOST_PARTS)
    constraints: tuple[ConstraintDraft, ...] = Field((), max_length=MOST_PARTS)
    stakeholders: tuple[Stakeholder, ...] = Field((), max_length=MOST_PARTS)
    hypotheses: tuple[HypothesisDraft, ...] = Field((), max_length=MOST_PARTS)
    questions: tuple[QuestionDraft, ...] = Field((), max_length=MOST_PARTS)

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        outcomes = _distinct("outcome", (each.name for each in self.outcomes))
        constraints = _distinct("constraint", (each.name for each in self.constraints))
        hypotheses = _distinct("hypothesis", (each.name for each in self.hypotheses))
        entities = _distinct("entity", (each.key for each in self.entities))
        _distinct("stakeholder", (each.name.casefold() for each in self.stakeholders))
        _distinct("question", (each.name for each in self.questions))
        _known("outcome", outcomes, (each.outcome for each in self.constraints))
        _known("outcome", outcomes, (name for each in self.stakeholders for name in each.outcomes))
        simple = [each.name for each in self.hypotheses if not each.combines]
        for each in self.hypotheses:
            _known("outcome", outcomes, (expected.outcome for expected in each.expects))
            _known("constraint", constraints, (*each.keeps, *each.breaks))
            _known("simple hypothesis", simple, each.combines)
        for asked in self.questions:
            _known("hypothesis", hypotheses, (r.hypothesis for r in (*asked.if_yes, *asked.if_no)))
            _known("entity", entities, [asked.entity and asked.entity.casefold()])
        return self


def _distinct(kind: str, names: Iterable[str]) -> list[str]:
    counts = Counter(names)
    if twice := [name for name, count in counts.items() if count > 1]:
        raise ValueError(f"the {kind} {twice[0]!r} is given twice; keep one")
    return list(counts)


def _known(kind: str, names: list[str], used: Iterable[str | None]) -> None:
    for name in filter(None, used):
        if name not in names:
            choices = f"use one of {', '.join(names[:12])}" if names else "add it"
            raise ValueError(f"no {kind} is named {name!r}; {choices}")
