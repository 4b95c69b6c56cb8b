"""The types of a world model."""

import datetime as dt
from collections.abc import Sequence

import strawberry

from becausal.gql.areas.evidence import Evidence
from becausal.gql.context import described, expose
from becausal.gql.registry import node_type
from becausal.graph.worldmodels_rows import edge_id, listed_id
from becausal.reasoning.exploring import values
from becausal.schema import worldmodel as domain
from becausal.schema.claims import Modality, Movement, Stance
from becausal.schema.exploring import Identified
from becausal.schema.review import FlagKind
from becausal.schema.worldmodel import Measurement, Origin, SizeKind, Strength, VariableType

expose(Measurement, "Whether there is data for a variable, could be, or cannot be.")
expose(VariableType, "What values a variable takes.")
expose(Strength, "How well independent sources support an edge.")
expose(Origin, "Where an edge came from.")
expose(SizeKind, "An elasticity is per cent for per cent; a slope is units for units.")
expose(FlagKind, "Why a reviewer should look.")


def listed(label: str, owner: str, parts: Sequence[object]) -> list[Identified]:
    return [Identified(listed_id(label, owner, position), part) for position, part in enumerate(parts)]


def edges_of(version: str, edges: Sequence[domain.Edge]) -> list[Identified]:
    return [Identified(edge_id(version, edge.ends), edge) for edge in edges]


def paths_of(version: str, paths: Sequence[object]) -> list[Identified]:
    """A path is not stored, so what identifies it here is the version that its edges belong to."""
    return [Identified(version, path) for path in paths]


@strawberry.type(description="A variable of the corpus that a model's variable stands for.")
class ModelMember:
    name: str = described("Its name in the documents.")
    opposite: bool = described("Whether it falls when the model's variable rises.")
    narrower: bool = described("Whether it is one kind of the model's variable.")
    broader: bool = described("Whether it stands in for something that the documents seldom name so exactly.")


@node_type(description="A variable, as one version of a model has it.", load=values.get_model_variables)
class ModelVariable:
    name: str = described("Its name, which is unique in the version.")
    members: list[ModelMember] = described("What it stands for.")
    measurement: Measurement = described("Whether it can be adjusted for.")
    type: VariableType = described("What values it takes.")
    definition: str | None = described("A person's definition.")
    defined_in: Evidence | None = described("Where a document defines it.")
    data_source: str | None = described("Where a person says that its data is.")
    measured_in: Evidence | None = described("Where a document says that its data is.")
    is_outcome: bool = described("Whether the model is meant to explain it.")
    controllable: bool = described("Whether it is a lever that the organisation can move.")
    good: Movement | None = described("Which way the organisation wants it to move.")


@strawberry.type(description="How far an effect moves with its cause. The numbers carry their sign.")
class EdgeSize:
    kind: SizeKind = described("How to read the numbers.")
    value: float = described("The best estimate.")
    low: float | None = described("The low end of its interval.")
    high: float | None = described("The high end.")
    unit: str | None = described("A slope's unit.")


@strawberry.type(description="A claim, as it bears on one edge.")
class EdgeClaim:
    evidence: Evidence = described("The quote.")
    sign: str | None = described("`+` or `-`, between the edge's variables.")
    cause: str = described("The member of the edge's cause that it names.")
    effect: str = described("The member of the edge's effect that it names.")
    stance: Stance = described("Whether it asserts or denies the link.")
    modality: Modality = described("Whether it is observed, hedged or forecast.")
    population: str | None = described("Whom it concerns.")
    place: str | None = described("Where it holds.")
    size: str | None = described("The size that it states.")
    delay: str | None = described("The delay that it states.")
    current: bool = described("False once its document has been forgotten, or no longer says so.")


@node_type(description="What a table of data said about an edge.")
class DataCheck:
    method: str = described("How it was checked.")
    table: str = described("The table's name.")
    agrees: bool | None = described("Whether the data bears the edge out; null if it cannot tell.")
    finding: str = described("The result, in words.")


@node_type(description="One variable's effect on another.", load=values.get_edges)
class CausalEdge:
    cause: str = described("The cause's name.")
    effect: str = described("The effect's name.")
    sign: str | None = described("`+`, `-`, or null if no direction is known.")
    strength: Strength = described("Its class of evidence.")
    confidence: float = described("That it exists with this sign. It is not the effect's size.")
    sources: int = described("How many independent sources support it.")
    origin: Origin = described("Where it came from.")
    first_evidence: dt.date | None = described("The date of its oldest supporting document.")
    last_evidence: dt.date | None = described("The date of its newest.")
    mechanism: str | None = described("How it works, in a person's words. Without them, see its first quote.")
    moderators: list[str] = described("Variables that change its size.")
    size: EdgeSize | None = described("Its size, if known.")
    delay_days: float | None = described("How long it takes, if known.")
    delayed: bool = described("Whether it closes a loop, and so is not in counted paths.")
    accepted: bool = described("Whether a reviewer has ruled on this very edge.")

    @strawberry.field(graphql_type=list[DataCheck], description="What data said of it.")
    def checks(self, edge: strawberry.Parent[Identified]) -> list[Identified]:
        return listed("DataCheck", edge.id, edge.checks)

    @strawberry.field(description="A reviewer's assumptions, and the conditions that its documents state.")
    def assumptions(self, edge: strawberry.Parent[domain.Edge]) -> list[str]:
        return list(edge.stated_assumptions)

    @strawberry.field(graphql_type=list[EdgeClaim], description="Claims for it, the best first.")
    def supporting(
        self, edge: strawberry.Parent[domain.Edge], limit: int | None = None
    ) -> list[domain.EdgeClaim]:
        return list(edge.supporting[:limit])

    @strawberry.field(graphql_type=list[EdgeClaim], description="Claims of the other sign, and denials.")
    def opposing(
        self, edge: strawberry.Parent[domain.Edge], limit: int | None = None
    ) -> list[domain.EdgeClaim]:
        return list(edge.opposing[:limit])


@strawberry.type(description="A chain of edges.")
class CausalPath:
    variables: list[str] = described("Its variables, in order.")
    sign: str | None = described("The product of its edges' signs.")
    confidence: float = described("The product of its edges' confidences.")

    @strawberry.field(graphql_type=list[CausalEdge], description="Its edges, in order.")
    def edges(self, path: strawberry.Parent[Identified]) -> list[Identified]:
        return edges_of(path.id, path.edges)

    @strawberry.field(description="As in `price ─(+)→ churn ─(−)→ revenue`.")
    def text(self, path: strawberry.Parent[Identified]) -> str:
        return str(path.value)


@strawberry.type(
    description="A limit as a question or a scope states it, whether or not a model has stored it."
)
class StatedLimit:
    text: str = described("In its author's words.")
    variable: str | None = described("The variable that it limits; null if none could be read.")
    must_not: Movement | None = described("The way in which that variable is limited.")
    limit: float | None = described("The number that it names.")
    unit: str | None = described("That number's unit.")


@strawberry.type(description="What a model is for.")
class Scope:
    domain: str = described("The kind of decision, such as pricing.")
    outcomes: list[str] = described("What it explains.")
    horizon: str | None = described("How far ahead it looks.")
    constraints: list[StatedLimit] = described("Its limits.")


@strawberry.type(description="Something that a reviewer should look at.")
class ModelFlag:
    kind: FlagKind = described("Its kind.")
    message: str = described("What was noticed.")
    next_step: str = described("What to do about it.")
    variables: list[str] = described("A variable, the two ends of an edge, or the members of a loop.")


@node_type(description="What a draft left out, for one reason.")
class Omission:
    reason: str = described("Why.")
    count: int = described("How many.")
    examples: list[str] = described("The best attested of them.")
