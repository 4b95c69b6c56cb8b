"""An answer. Its citations are numbers, from 1, into its `evidence`."""

import datetime as dt
from enum import StrEnum

from becausal.schema.advice import Question, quantity
from becausal.schema.base import Value
from becausal.schema.claims import Movement, Sign
from becausal.schema.decisions import DecisionStatus, Verdict
from becausal.schema.evidence import Evidence
from becausal.schema.worldmodel import Scope, Strength


class Direction(StrEnum):
    UP = "up"
    DOWN = "down"
    MIXED = "mixed"
    UNKNOWN = "unknown"

    @property
    def movement(self) -> Movement | None:
        """None unless the answer commits itself."""
        return Movement(self.value) if self in (Direction.UP, Direction.DOWN) else None


class Confidence(StrEnum):
    """That the direction is right. It says nothing of the effect's size."""

    LOW = "low"
    MEDIUM = "medium"
    HIGH = "high"


class PathStrength(StrEnum):
    """A path is as strong as its weakest edge."""

    WEAK = "weak"
    MODERATE = "moderate"
    STRONG = "strong"


class Remark(Value):
    text: str
    citations: tuple[int, ...] = ()


class Step(Value):
    """An edge of the model, weighed on the claims that fit the question."""

    cause: str
    effect: str
    sign: Sign | None
    strength: Strength
    confidence: float
    sources: int
    dissenting_sources: int
    basis: str
    """What it rests on, in words."""
    size: str | None = None
    citations: tuple[int, ...] = ()
    against: tuple[int, ...] = ()


class AnswerPath(Value):
    text: str
    """Drawn as `price ─(+)→ churn ─(−)→ revenue`."""
    outcome: str
    direction: Direction
    """Where this path alone takes the outcome."""
    strength: PathStrength
    confidence: float
    steps: tuple[Step, ...]


class Estimate(Value):
    value: float
    low: float
    high: float
    unit: str | None

    def __str__(self) -> str:
        value, low, high = (
            quantity(each, self.unit, signed=True) for each in (self.value, self.low, self.high)
        )
        return value if low == high else f"{value} ({low} to {high})"


class Scenario(Value):
    change: str
    estimate: Estimate


class Adjustment(Value):
    """What to allow for when measuring one lever's effect."""

    lever: str
    confounders: tuple[str, ...]
    adjustment_set: tuple[str, ...] | None
    """None if no measurable set exists."""


class Effect(Value):
    """What the levers do to one outcome."""

    outcome: str
    direction: Direction
    confidence: Confidence
    summary: str
    welcome: bool | None = None
    path_count: int = 0
    estimate: Estimate | None = None
    method: str | None = None
    """How the estimate was worked out."""
    scenarios: tuple[Scenario, ...] = ()
    break_even: tuple[str, ...] = ()
    mediators: tuple[str, ...] = ()
    moderators: tuple[Remark, ...] = ()
    loops: tuple[str, ...] = ()
    latent: tuple[str, ...] = ()
    adjustments: tuple[Adjustment, ...] = ()
    segments: tuple[Remark, ...] = ()


class Cause(Value):
    """One kind of cause of an outcome."""

    kind: str
    count: int
    counted: str
    """What was counted: "document" or "incident"."""
    sign: Sign | None
    reviewed: bool
    controllable: bool = False
    examples: tuple[str, ...] = ()
    note: str | None = None
    citations: tuple[int, ...] = ()


class Standing(StrEnum):
    SAFE = "safe"
    AT_RISK = "at_risk"
    BROKEN = "broken"
    UNCHECKED = "unchecked"


class ConstraintCheck(Value):
    constraint: str
    standing: Standing
    reason: str


class ConflictKind(StrEnum):
    CONTRADICTION = "contradiction"
    CONFOUNDER_MOVED = "confounder_moved"
    OTHER_CAUSE_MOVED = "other_cause_moved"
    WITHDRAWN = "withdrawn"


class Conflict(Value):
    """Something that has happened since the model was made, or lately."""

    kind: ConflictKind
    critical: bool
    text: str
    variables: tuple[str, ...]
    """The two ends of an edge, or the variable that moved."""
    citations: tuple[int, ...] = ()


class EscalationReason(StrEnum):
    CONFLICT = "conflict"
    STALE = "stale"
    MISSING_VARIABLE = "missing_variable"
    MISSING_PATH = "missing_path"
    NO_MODEL = "no_model"
    REQUESTED = "requested"


class Escalation(Value):
    """A call to build the model anew. It goes with the answer, and does not replace it."""

    reasons: tuple[EscalationReason, ...]
    message: str
    scope: Scope
    command: str


class RelatedDecision(Value):
    """An earlier decision on the same matter. An answer keeps only its id, and shows it as it stands."""

    id: str
    key: str = ""
    title: str = ""
    decided_at: dt.datetime | None = None
    status: DecisionStatus = DecisionStatus.ACCEPTED
    superseded_by: tuple[str, ...] = ()
    possibly_superseded_by: tuple[str, ...] = ()
    turned_out: Verdict | None = None
    turned_out_note: str | None = None


class RelatedBelief(Value):
    """What tracked results had taught when the question was asked."""

    id: str
    statement: str
    confidence: float
    cases_for: int
    cases_against: int


class Answer(Value):
    question: Question
    read_as: str
    model: str | None
    direction: Direction
    """Of the first of `effects`."""
    recommendation: str
    confidence: Confidence
    confidence_reason: str
    expected_outcome: str | None = None
    narrative: str | None = None
    """A language model's summary. It is withheld once any document that the answer cites is erased."""
    effects: tuple[Effect, ...] = ()
    paths: tuple[AnswerPath, ...] = ()
    slice: tuple[Step, ...] = ()
    causes: tuple[Cause, ...] = ()
    constraints: tuple[ConstraintCheck, ...] = ()
    conflicts: tuple[Conflict, ...] = ()
    risks: tuple[Remark, ...] = ()
    actions: tuple[Remark, ...] = ()
    data_to_collect: tuple[str, ...] = ()
    incidents: tuple[Remark, ...] = ()
    precedents: tuple[RelatedDecision, ...] = ()
    beliefs: tuple[RelatedBelief, ...] = ()
    unreviewed: tuple[Remark, ...] = ()
    passages: tuple[int, ...] = ()
    escalation: Escalation | None = None
    evidence: tuple[Evidence, ...] = ()
    engine: str = "keyless"
    notices: tuple[str, ...] = ()
    """Fallbacks that were used in making it."""
    id: str = ""
    """Empty, like the fields below, until it is stored."""
    run_id: str = ""
    audit_id: str = ""
    asked_by: str = ""
    asked_at: dt.datetime | None = None
