"""A search for precedents, and what it finds."""

import datetime as dt
from enum import StrEnum
from typing import Annotated, Self

from pydantic import Field, FiniteFloat, JsonValue, StringConstraints, model_validator

from becausal.schema.base import Value
from becausal.schema.decisions import (
    Data,
    DecisionRef,
    DecisionStatus,
    Fields,
    Moment,
    Name,
    PolicyName,
    PolicyUse,
    Verdict,
    Word,
)

MOST_PRECEDENTS = 100


class PrecedentMode(StrEnum):
    FULL = "full"
    VECTOR = "vector"
    """By meaning alone, which is quicker."""


class Range(Value):
    """Both ends are included."""

    name: Name
    low: FiniteFloat | None = None
    high: FiniteFloat | None = None

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.low is not None and self.high is not None and self.low > self.high:
            raise ValueError("the low end is above the high end")
        return self


class PrecedentFilter(Value):
    """Every part must hold, and is applied before the best are chosen."""

    type: Word | None = None
    context: Fields = Field({}, max_length=20)
    """Values that the context must have. A list means any of them; `a.b` reaches into a nested value."""
    ranges: tuple[Range, ...] = Field((), max_length=20)
    entity: Name | None = None
    since: Moment | None = None
    before: Moment | None = None
    """Decided strictly before this."""
    include_automatic: bool = False


class PrecedentRequest(Value):
    text: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=20_000)]
    top: int = Field(5, ge=1, le=MOST_PRECEDENTS)
    filter: PrecedentFilter = PrecedentFilter()
    entities: tuple[Name, ...] = Field((), max_length=20)
    """What the case is about. Decisions that share these rank higher."""
    policy: PolicyName | None = None
    """The policy that the case falls under. Decisions under it rank higher."""
    proposal: Data = None
    """The outcome that is proposed, to be compared with those of like cases."""
    mode: PrecedentMode = PrecedentMode.FULL


class Precedent(Value):
    id: str
    key: str
    title: str
    type: str
    status: DecisionStatus
    decided_at: dt.datetime
    excerpt: str
    """The part of its rationale that is nearest in meaning."""
    outcome: JsonValue = None
    is_exception: bool = False
    policy: PolicyUse | None = None
    score: float
    """Orders one search's results, and means nothing across searches."""
    similarity: float
    """The cosine between the case and the excerpt."""
    why: tuple[str, ...]
    superseded_by: tuple[DecisionRef, ...] = ()
    possibly_superseded_by: tuple[DecisionRef, ...] = ()
    older_policy: bool = False
    turned_out: Verdict | None = None
    turned_out_note: str | None = None


class Precedents(Value):
    precedents: tuple[Precedent, ...]
    warnings: tuple[str, ...] = ()
    """Where the proposal departs from how like cases were decided."""
