"""A world model: one version of a domain's variables and the signed edges between them.

A version is a snapshot. Inside it a variable is known by its name, and an edge by its two ends.
"""

import datetime as dt
from collections.abc import Iterable
from enum import StrEnum
from typing import Self

from pydantic import Field, FiniteFloat, model_validator

from becausal.schema.base import Value
from becausal.schema.claims import Modality, Movement, Sign, Stance
from becausal.schema.evidence import Evidence

Ends = tuple[str, str]
"""An edge's cause and effect."""


def arrow(sign: str | None) -> str:
    return {"+": "─(+)→", "-": "─(−)→"}.get(sign or "", "─(?)→")


class Measurement(StrEnum):
    MEASURED = "measured"
    OBSERVABLE = "observable"
    """It could be measured, though no source of data is known."""
    LATENT = "latent"


class VariableType(StrEnum):
    CONTINUOUS = "continuous"
    DISCRETE = "discrete"
    BINARY = "binary"
    CATEGORICAL = "categorical"


class Member(Value):
    """A variable of the corpus that a model's variable stands for."""

    name: str
    id: str | None = None
    """None for a name that no claim uses, such as an acronym."""
    opposite: bool = False
    """It falls when the model's variable rises, as retention does for churn."""
    narrower: bool = False
    broader: bool = False
    """It stands in for an outcome that the documents seldom name so exactly."""


class ModelVariable(Value):
    name: str
    members: tuple[Member, ...] = ()
    measurement: Measurement = Measurement.OBSERVABLE
    type: VariableType = VariableType.CONTINUOUS
    definition: str | None = None
    """A person's words. What a document says is in `defined_in`, where it can be erased."""
    defined_in: Evidence | None = None
    data_source: str | None = None
    measured_in: Evidence | None = None
    is_outcome: bool = False
    controllable: bool = False
    good: Movement | None = None
    """Which way the organisation wants it to move."""

    @property
    def measurable(self) -> bool:
        return self.measurement is not Measurement.LATENT

    @property
    def synonyms(self) -> set[str]:
        return {m.name for m in self.members if not (m.opposite or m.narrower or m.broader)}


class Strength(StrEnum):
    STRONG = "strong"
    MODERATE = "moderate"
    HYPOTHESIS = "hypothesis"
    CONTESTED = "contested"


class Origin(StrEnum):
    DOCUMENTS = "documents"
    REVIEWER = "reviewer"
    IMPORT = "import"
    IDENTITY = "identity"
    SUGGESTION = "suggestion"


class SizeKind(StrEnum):
    ELASTICITY = "elasticity"
    """Per cent of the effect for each per cent of the cause."""
    SLOPE = "slope"
    """Units of the effect for each unit of the cause."""


class Size(Value):
    """How far the effect moves. The numbers carry their sign."""

    kind: SizeKind = SizeKind.ELASTICITY
    value: FiniteFloat
    low: FiniteFloat | None = None
    high: FiniteFloat | None = None
    unit: str | None = None

    @model_validator(mode="after")
    def _lies_in_its_interval(self) -> Self:
        low, high = self.interval
        if not low <= self.value <= high:
            raise ValueError(f"the size {self.value:g} lies outside its interval {low:g} to {high:g}")
        return self

    @property
    def sign(self) -> Sign | None:
        return None if self.value == 0 else Sign.POSITIVE if self.value > 0 else Sign.NEGATIVE

    @property
    def interval(self) -> tuple[float, float]:
        return self.value if self.low is None else self.low, self.value if self.high is None else self.high

    def __str__(self) -> str:
        low, high = self.interval
        spread = f" ({low:g} to {high:g})" if low != high else ""
        return f"{self.kind} {self.value:g}{spread} {self.unit or ''}".strip()


class EdgeClaim(Value):
    """A claim as it bears on one edge. `sign` is between the edge's variables, not the claim's own."""

    id: str
    sign: Sign | None
    cause: str
    """The corpus variable that the claim names, which may be narrower than the edge's, or its opposite."""
    effect: str
    evidence: Evidence
    document_id: str
    source_key: str | None
    """Copies and versions of one text share a key. A summary of other documents has none."""
    stance: Stance = Stance.ASSERTS
    modality: Modality = Modality.OBSERVED
    confidence: float = Field(ge=0, le=1)
    """The reader's, in having read the sentence rightly."""
    population: str | None = None
    place: str | None = None
    condition: str | None = None
    size: str | None = None
    delay: str | None = None
    current: bool = True
    """False once its document was forgotten or replaced. The model itself does not change."""

    @property
    def date(self) -> dt.date | None:
        return self.evidence.date


class CorpusClaim(Value):
    """A claim before it bears on any edge: its sign is between the two corpus variables."""

    cause_id: str
    effect_id: str
    claim: EdgeClaim


class DataCheck(Value):
    """What a table of data said about an edge. It never blocks approval."""

    method: str
    table: str
    agrees: bool | None = None
    finding: str


class Edge(Value):
    cause: str
    effect: str
    sign: Sign | None = None
    strength: Strength = Strength.HYPOTHESIS
    confidence: float = Field(0.5, ge=0, le=1)
    """That the edge exists with this sign. It says nothing of the effect's size."""
    sources: int = 0
    """How many independent sources supported it when it was weighed."""
    origin: Origin = Origin.DOCUMENTS
    supporting: tuple[EdgeClaim, ...] = ()
    """The best first."""
    opposing: tuple[EdgeClaim, ...] = ()
    """Claims of the other sign, and denials."""
    first_evidence: dt.date | None = None
    last_evidence: dt.date | None = None
    mechanism: str | None = None
    """A person's words; without them the best supporting quote stands for it."""
    assumptions: tuple[str, ...] = ()
    moderators: tuple[str, ...] = ()
    size: Size | None = None
    delay_days: FiniteFloat | None = Field(None, ge=0)
    delayed: bool = False
    """It closes a loop, so it is outside the acyclic view."""
    delay_ruling: bool | None = None
    """A reviewer's word on whether a loop should be cut here."""
    accepted: bool = False
    """A reviewer has ruled on this very edge, beyond approving its model."""
    checks: tuple[DataCheck, ...] = ()

    def __str__(self) -> str:
        return f"{self.cause} {arrow(self.sign)} {self.effect}"

    @property
    def ends(self) -> Ends:
        return self.cause, self.effect

    @property
    def claims(self) -> tuple[EdgeClaim, ...]:
        return self.supporting + self.opposing

    @property
    def is_vouched_for(self) -> bool:
        """By a person or a definition, so it needs no quote."""
        return self.accepted or self.origin in (Origin.REVIEWER, Origin.IMPORT, Origin.IDENTITY)

    @property
    def stated_assumptions(self) -> tuple[str, ...]:
        """The reviewer's, and the conditions under which its documents say that it holds."""
        conditions = (claim.condition for claim in self.supporting if claim.condition)
        return tuple(dict.fromkeys((*self.assumptions, *conditions)))

    @property
    def withdrawn(self) -> bool:
        """Every document that supported it has since been forgotten or replaced."""
        return bool(self.supporting) and not any(claim.current for claim in self.supporting)


class Operator(StrEnum):
    PRODUCT = "product"
    SUM = "sum"


class Identity(Value):
    """True by definition: revenue = price × volume. `inverse` terms divide a product, or are subtracted."""

    result: str
    operator: Operator
    terms: tuple[str, ...]
    inverse: tuple[str, ...] = ()

    def __str__(self) -> str:
        forward, back = (" × ", " ÷ ") if self.operator is Operator.PRODUCT else (" + ", " − ")
        return f"{self.result} = {back.join([forward.join(self.terms), *self.inverse])}"


class Constraint(Value):
    """A limit in the user's words, with what code could read of it: "churn must not rise above 5%"."""

    text: str
    variable: str | None = None
    must_not: Movement | None = None
    limit: float | None = None
    unit: str | None = None


class Scope(Value):
    domain: str
    outcomes: tuple[str, ...] = ()
    horizon: str | None = None
    constraints: tuple[Constraint, ...] = ()


class ModelStatus(StrEnum):
    DRAFT = "draft"
    CHANGES_REQUESTED = "changes_requested"
    REJECTED = "rejected"
    ACTIVE = "active"
    RETIRED = "retired"

    @property
    def is_open(self) -> bool:
        return self in (ModelStatus.DRAFT, ModelStatus.CHANGES_REQUESTED)


class Omission(Value):
    """Edges that the documents suggest and that the draft has no room for."""

    reason: str
    count: int
    examples: tuple[str, ...] = ()


class WorldModel(Value):
    scope: Scope
    variables: tuple[ModelVariable, ...] = ()
    edges: tuple[Edge, ...] = ()
    """In the order in which to review them."""
    identities: tuple[Identity, ...] = ()
    left_out: tuple[Omission, ...] = ()
    engine: str = ""
    """What made it: the readers of its claims, or the format of an import."""
    version: str = ""
    """Such as "pricing-v3". Empty until it is stored."""
    revision: str = ""
    """Changes with every edit of a draft."""
    status: ModelStatus = ModelStatus.DRAFT
    based_on: str | None = None
    created_at: dt.datetime | None = None
    created_by: str | None = None
    approved_at: dt.datetime | None = None
    approved_by: str | None = None

    @property
    def domain(self) -> str:
        return self.scope.domain

    @property
    def outcomes(self) -> tuple[ModelVariable, ...]:
        return tuple(variable for variable in self.variables if variable.is_outcome)

    def variable(self, name: str) -> ModelVariable | None:
        return next((variable for variable in self.variables if variable.name == name), None)

    def edge(self, cause: str, effect: str) -> Edge | None:
        return next((edge for edge in self.edges if edge.ends == (cause, effect)), None)

    def with_edges(self, edges: Iterable[Edge]) -> Self:
        return self.model_copy(update={"edges": tuple(edges)})
