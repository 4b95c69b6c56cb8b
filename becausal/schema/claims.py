"""Causal claims as a reader finds them. Offsets are into the text that the reader was given."""

from enum import StrEnum
from typing import Self

from pydantic import Field

from becausal.schema.base import Value


class Sign(StrEnum):
    POSITIVE = "+"
    NEGATIVE = "-"

    def flipped(self) -> "Sign":
        return Sign.NEGATIVE if self is Sign.POSITIVE else Sign.POSITIVE


class Stance(StrEnum):
    ASSERTS = "asserts"
    DENIES = "denies"


class Modality(StrEnum):
    OBSERVED = "observed"
    HEDGED = "hedged"
    FORECAST = "forecast"


class Movement(StrEnum):
    UP = "up"
    DOWN = "down"

    def flipped(self) -> "Movement":
        return Movement.DOWN if self is Movement.UP else Movement.UP


class Mention(Value):
    """One side of a claim: "lower mortgage rates" is the variable "mortgage rates", moving down."""

    start: int
    end: int
    text: str
    variable: str
    movement: Movement | None = None

    def shifted(self, by: int) -> Self:
        return self.model_copy(update={"start": self.start + by, "end": self.end + by})


class Claim(Value):
    start: int
    end: int
    quote: str
    """The sentence that states it, with the one before when the cause stands there."""
    cause: Mention
    effect: Mention
    sign: Sign | None
    """Between the two variables, not between the two events."""
    stance: Stance = Stance.ASSERTS
    modality: Modality = Modality.OBSERVED
    size: str | None = None
    delay: str | None = None
    condition: str | None = None
    population: str | None = None
    """Whom it concerns, in the text's words: "residential builders"."""
    place: str | None = None
    """Where it holds, in the text's words: "the EU cluster"."""
    reader: str
    confidence: float = Field(ge=0, le=1)

    def shifted(self, by: int) -> Self:
        sides = {"cause": self.cause.shifted(by), "effect": self.effect.shifted(by)}
        return self.model_copy(update={"start": self.start + by, "end": self.end + by, **sides})


class Reading(Value):
    """What a reader made of one passage."""

    reader: str
    """The reader that really did the work, which differs from the one asked when it fell back."""
    claims: tuple[Claim, ...] = ()
    dropped: int = 0
    """Claims thrown away because their words were not in the text."""
    notice: str | None = None
    """What the user should know: that the text is not English, or why a fallback was used."""
