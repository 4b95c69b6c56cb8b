"""How good a build, an answer or a dossier was, and what people said of it."""

import datetime as dt
from enum import StrEnum

from becausal.schema.base import Value

PART_WEIGHTS = {
    "evidence": 0.25,
    "provenance": 0.20,
    "uncertainty": 0.15,
    "clarity": 0.15,
    "protocol": 0.15,
    "outcome": 0.10,
}
MOST_RATINGS = 1000
"""In one request."""


class RewardKind(StrEnum):
    BUILD = "build"
    ANSWER = "answer"
    DOSSIER = "dossier"


class Breakdown(Value):
    """Each part is from 0 to 1, but for `outcome`, which is from -1 to 1 and absent until it is known."""

    evidence: float
    provenance: float
    uncertainty: float
    clarity: float
    protocol: float
    outcome: float | None = None
    notes: tuple[str, ...] = ()
    """Where marks were lost. They hold counts, and none of the work's words."""

    @property
    def total(self) -> float:
        return round(sum(weight * (getattr(self, part) or 0) for part, weight in PART_WEIGHTS.items()), 4)


class Reward(Breakdown):
    id: str
    kind: RewardKind
    subject: str
    """The id of the model, answer or dossier."""
    run_id: str
    scored_at: dt.datetime


class RatingKind(StrEnum):
    WORK = "work"
    SEARCH = "search"
    PRECEDENT = "precedent"


class RatingDraft(Value):
    subject: str
    """An answer, a model's version or a dossier; with `search` a document; with `precedents` a decision."""
    good: bool
    search: str | None = None
    """What was searched for."""
    precedents: str | None = None
    """The case for which precedents were sought."""
    note: str | None = None


class Rating(Value):
    id: str
    kind: RatingKind
    subject: str
    good: bool
    query: str | None = None
    note: str | None = None
    rated_by: str
    rated_at: dt.datetime
