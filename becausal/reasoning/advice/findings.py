"""What the three specialists hand on."""

import datetime as dt
from dataclasses import dataclass, field
from typing import NamedTuple

from becausal.reasoning.advice.forecasting import Forecast
from becausal.reasoning.advice.grounding import Term
from becausal.reasoning.advice.routes import Reach, Route
from becausal.reasoning.advice.verdict import Verdict
from becausal.schema.advice import Move, Question
from becausal.schema.advice_answer import Adjustment, ConflictKind
from becausal.schema.claims import Movement
from becausal.schema.evidence import Evidence
from becausal.schema.incidents import Incident, Remedy
from becausal.schema.paths import Loop
from becausal.schema.worldmodel import Constraint, Edge, EdgeClaim, Ends, WorldModel


@dataclass(frozen=True)
class Finding:
    """What the levers do to one outcome."""

    outcome: Term
    verdict: Verdict = field(default_factory=Verdict)
    reaches: tuple[Reach, ...] = ()
    forecast: Forecast | None = None
    good: Movement | None = None
    """Which way the outcome, as it was named, is wanted to go."""
    adjustments: tuple[Adjustment, ...] = ()
    loops: tuple[Loop, ...] = ()
    doubts: tuple[str, ...] = ()
    """Where the evidence fits the question only loosely."""

    @property
    def name(self) -> str:
        return self.outcome.move.phrase

    @property
    def routes(self) -> list[Route]:
        return [route for reach in self.reaches for route in reach.routes]

    @property
    def deciding(self) -> list[Edge]:
        """The edges that the direction rests on."""
        leading = self.verdict.leading
        if leading is None:
            return []
        pooled = [route for route in self.routes if route.is_reported] if leading.is_reported else [leading]
        sized = self.forecast.edges if self.forecast else ()
        rivals = () if self.verdict.direction.movement else self.verdict.against[:1]
        edges = (*(edge for route in (*pooled, *rivals) for edge in route.path.edges), *sized)
        return list({edge.ends: edge for edge in edges}.values())

    @property
    def welcome(self) -> bool | None:
        movement = self.verdict.direction.movement
        return movement is self.good if movement and self.good else None


@dataclass(frozen=True)
class Limit:
    """A constraint, with what a change does to its variable."""

    constraint: Constraint
    finding: Finding | None = None
    own_move: Move | None = None
    """The change itself, when the constraint is on the lever."""


@dataclass(frozen=True)
class Option:
    """One cause of an outcome, taken as a lever and weighed over all of its paths."""

    when_raised: Finding
    limits: tuple[Limit, ...] = ()
    side_effects: tuple[Finding, ...] = ()
    """Like `limits`, for the move that serves the aim."""


@dataclass(frozen=True)
class Analysis:
    """What the approved model says."""

    question: Question
    now: dt.datetime
    model: WorldModel | None = None
    levers: tuple[Term, ...] = ()
    findings: tuple[Finding, ...] = ()
    limits: tuple[Limit, ...] = ()
    drivers: tuple[Route, ...] = ()
    """For a question that starts from its outcome: what leads there, as that cause rises."""
    options: dict[str, Option] = field(default_factory=dict)
    withdrawn: tuple[Edge, ...] = ()

    @property
    def edges(self) -> list[Edge]:
        """The slice. Of a very large one, only the edges of the best paths were read."""
        between = (edge for finding in self.findings for reach in finding.reaches for edge in reach.edges)
        driving = (edge for route in self.drivers for edge in route.path.edges)
        return list({edge.ends: edge for edge in (*between, *driving)}.values())

    @property
    def deciding(self) -> list[Edge]:
        driving = (edge for route in self.drivers[:3] for edge in route.path.edges)
        return [*(edge for finding in self.findings for edge in finding.deciding), *driving]

    @property
    def missing(self) -> list[Term]:
        terms = (*self.levers, *(finding.outcome for finding in self.findings))
        return [term for term in terms if not term.anchors]


class Sighting(NamedTuple):
    """A sentence that says that a variable has moved."""

    variable: str
    movement: Movement
    evidence: Evidence


@dataclass(frozen=True)
class CauseOnRecord:
    """A kind of cause, with the claims of every document that names one, reviewed or not."""

    kind: str
    edge: Edge
    count: int
    counted: str


@dataclass(frozen=True)
class Gathered:
    """What the documents say beyond the model."""

    fresh_claims: dict[Ends, list[EdgeClaim]] = field(default_factory=dict)
    sightings: tuple[Sighting, ...] = ()
    unreviewed: tuple[Edge, ...] = ()
    passages: tuple[Evidence, ...] = ()
    causes: tuple[CauseOnRecord, ...] = ()
    remedies: tuple[Remedy, ...] = ()
    incidents: tuple[Incident, ...] = ()
    fresh_documents: int = 0


class Clash(NamedTuple):
    kind: ConflictKind
    critical: bool
    text: str
    variables: tuple[str, ...]
    evidence: tuple[Evidence, ...] = ()


@dataclass(frozen=True)
class Validation:
    """Whether the model can still be trusted on this question."""

    clashes: tuple[Clash, ...] = ()
    staleness: str | None = None

    @property
    def critical(self) -> list[Clash]:
        return [clash for clash in self.clashes if clash.critical]
