"""A decision question, as it was asked and as it was read."""

import datetime as dt
from enum import StrEnum

from pydantic import Field, FiniteFloat

from becausal.schema.base import Value
from becausal.schema.claims import Movement
from becausal.schema.worldmodel import Constraint

LONGEST_QUESTION = 1000
MOST_MOVES = 8
"""Levers, outcomes or sizes to compare, in one question."""
PERCENT = "%"


class QuestionKind(StrEnum):
    WHAT_IF = "what_if"
    SHOULD_WE = "should_we"
    WHY = "why"
    HOW = "how"
    WHAT_CAUSES = "what_causes"
    BUILD = "build"

    @property
    def looks_forward(self) -> bool:
        """It starts from a lever. The others start from an outcome."""
        return self in (QuestionKind.WHAT_IF, QuestionKind.SHOULD_WE)


class AskRequest(Value):
    """The question's words. Each other field overrules what was read from them."""

    text: str
    kind: QuestionKind | None = None
    domain: str | None = None
    levers: tuple[str, ...] = ()
    """Such as "price +8%", "support staff down" or "cheaper fuel"."""
    outcomes: tuple[str, ...] = ()
    about: str | None = None
    since: dt.date | None = None
    compare: tuple[FiniteFloat, ...] = ()
    """Other sizes of the first lever's move."""


class Move(Value):
    """Something that the question names, and which way it goes."""

    phrase: str
    direction: Movement | None = None
    """Of a lever, the change asked about. Of an outcome, the change that is hoped for, seen or suspected."""
    size: FiniteFloat | None = Field(None, ge=0)
    unit: str | None = None
    """Of the size: "%" for a relative change."""
    also: tuple[str, ...] = ()
    """Other wordings that the question may mean, such as "consumer spending" for "people spend"."""

    def __str__(self) -> str:
        size = None if self.size is None else quantity(self.size, self.unit)
        return " ".join(filter(None, (self.phrase, self.direction, size)))


class Assumption(Value):
    """A size that the question gives to the edge from its lever to `effect`, for this answer only."""

    effect: str
    elasticity: FiniteFloat


class Question(Value):
    text: str
    kind: QuestionKind = QuestionKind.WHAT_IF
    levers: tuple[Move, ...] = ()
    outcomes: tuple[Move, ...] = ()
    """With none, the answer covers all of the model's."""
    constraints: tuple[Constraint, ...] = ()
    assumption: Assumption | None = None
    compare: tuple[FiniteFloat, ...] = ()
    horizon: str | None = None
    domain: str | None = None
    about: str | None = None
    since: dt.date | None = None
    notes: tuple[str, ...] = ()
    """What was assumed in reading it."""


def quantity(value: float, unit: str | None, *, signed: bool = False) -> str:
    """To three figures, which is more than most sizes deserve."""
    digits = (
        f"{abs(value):,.0f}" if abs(value) >= 100 else f"{round(abs(value), 2 if abs(value) < 1 else 1):g}"
    )
    sign = "" if digits == "0" else "−" if value < 0 else "+" if signed else ""
    if unit in ("$", "€", "£"):
        return f"{sign}{unit}{digits}"
    return f"{sign}{digits}{unit}" if unit == PERCENT else f"{sign}{digits} {unit or ''}".strip()
