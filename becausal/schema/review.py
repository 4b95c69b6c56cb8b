"""What reviewers see of a model, and what they do to it."""

import datetime as dt
from enum import StrEnum

from pydantic import Field, FiniteFloat

from becausal.schema.base import Value
from becausal.schema.claims import Movement, Sign
from becausal.schema.paths import CausalPath, PathTotals
from becausal.schema.worldmodel import Measurement, Scope, Size, VariableType


class ProposedScope(Scope):
    engine: str
    notice: str | None = None


class FlagKind(StrEnum):
    NO_EVIDENCE = "no_evidence"
    STAND_IN = "stand_in"
    WITHDRAWN = "withdrawn"
    CONTESTED = "contested"
    DATA_DISAGREES = "data_disagrees"
    LOOP = "loop"
    UNCITED = "uncited"
    UNSIGNED = "unsigned"
    WEAK = "weak"
    LATENT = "latent"
    NO_GOAL = "no_goal"


class Flag(Value):
    """Something that a reviewer should look at, and what to do about it."""

    kind: FlagKind
    message: str
    next_step: str
    variables: tuple[str, ...] = ()
    """One variable, the two ends of an edge, or the members of a loop."""


class RulingAction(StrEnum):
    ACCEPT = "accept"
    REJECT = "reject"
    FLIP = "flip"
    REVERSE = "reverse"
    REPOINT = "repoint"
    ADD_EDGE = "add_edge"
    SET_EDGE = "set_edge"
    ADD_VARIABLE = "add_variable"
    SET_VARIABLE = "set_variable"
    REMOVE_VARIABLE = "remove_variable"
    ADD_IDENTITY = "add_identity"
    REMOVE_IDENTITY = "remove_identity"


class Ruling(Value):
    """One change to a draft. It is kept, and applied again to the domain's later builds.

    A field left as None changes nothing; an empty text or list clears what was there.
    """

    action: RulingAction
    note: str | None = None

    cause: str | None = None
    effect: str | None = None
    new_cause: str | None = None
    new_effect: str | None = None
    sign: Sign | None = None
    misread: bool | None = None
    """With a flip: the quotes do say the new sign, and the reader got them wrong."""
    mechanism: str | None = None
    assumptions: tuple[str, ...] | None = None
    moderators: tuple[str, ...] | None = None
    size: Size | None = None
    delay_days: FiniteFloat | None = Field(None, ge=0)
    closes_loop: bool | None = None

    variable: str | None = None
    definition: str | None = None
    type: VariableType | None = None
    measurement: Measurement | None = None
    data_source: str | None = None
    controllable: bool | None = None
    is_outcome: bool | None = None
    good: Movement | None = None

    identity: str | None = None
    """Such as "revenue = price * volume"."""

    quotes: tuple[str, ...] = ()
    """The ids of the evidence that the reviewer saw and read anew. Later evidence is taken as it comes."""

    @property
    def subject(self) -> str:
        moved = f", now {self.new_cause} → {self.new_effect}" if self.new_cause else ""
        return self.identity or self.variable or f"{self.cause} → {self.effect}{moved}"


class Verdict(StrEnum):
    APPROVE = "approve"
    REJECT = "reject_version"
    REQUEST_CHANGES = "request_changes"
    ROLL_BACK = "roll_back"


class Review(Value):
    """An entry of a domain's history: a ruling, or a verdict on a whole version."""

    id: str = ""
    version: str
    action: str
    by: str
    at: dt.datetime
    note: str | None = None
    ruling: Ruling | None = None

    @property
    def subject(self) -> str | None:
        return self.ruling.subject if self.ruling else None


class ChangeKind(StrEnum):
    ADDED = "added"
    REMOVED = "removed"
    CHANGED = "changed"


class Change(Value):
    kind: ChangeKind
    part: str
    """One of variable, edge, identity and scope."""
    subject: str
    details: tuple[str, ...] = ()


class ModelFormat(StrEnum):
    CSV = "csv"
    JSON = "json"
    DOT = "dot"
    GRAPHML = "graphml"
    DAGITTY = "dagitty"
    SVG = "svg"
    PNG = "png"
    MARKDOWN = "markdown"

    @classmethod
    def of_file(cls, name: str) -> "ModelFormat | None":
        suffix = name.rpartition(".")[2].lower()
        others = {
            "tsv": "csv",
            "xlsx": "csv",
            "gv": "dot",
            "xml": "graphml",
            "dag": "dagitty",
            "md": "markdown",
        }
        return next((known for known in cls if known == others.get(suffix, suffix)), None)


class PathReport(PathTotals):
    """How one variable of a model bears on another."""

    version: str
    cause: str
    effect: str
    path_count: int
    paths: tuple[CausalPath, ...]
    feedback_paths: tuple[CausalPath, ...]
    """Short paths that take a delayed edge, and so are not among those counted."""
    mediators: tuple[str, ...]
    confounders: tuple[str, ...]
    adjustment_set: tuple[str, ...] | None


class Lever(Value):
    name: str
    influence: float
    """Its share of all the influence on the outcomes."""
    controllable: bool
