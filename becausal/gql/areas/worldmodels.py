"""Building, importing and reading world models."""

import datetime as dt

import strawberry
from strawberry.scalars import Base64

from becausal.gql.areas.documents import ReadOptionsInput, read_options
from becausal.gql.areas.runs import Run
from becausal.gql.areas.worldmodel_types import (
    CausalEdge,
    CausalPath,
    ModelFlag,
    ModelVariable,
    Omission,
    Scope,
)
from becausal.gql.context import Info, call, described, expose
from becausal.gql.scalars import BigInt
from becausal.reasoning.worldmodel import (
    analysis,
    building,
    exchange,
    flags,
    loops,
    proposal,
    scope,
    versions,
)
from becausal.schema import paths, review, runs
from becausal.schema import worldmodel as domain
from becausal.schema.paths import LoopKind
from becausal.schema.review import ModelFormat
from becausal.schema.worldmodel import ModelStatus

expose(ModelStatus, "Where a version is in its review. A domain has at most one active version.")
expose(ModelFormat, "A kind of file. Pictures and Markdown are only written.")
expose(LoopKind, "Whether a loop amplifies a change or damps it.")


@strawberry.type(description="A feedback loop. Its last edge is the delayed one.")
class Loop(CausalPath):
    name: str = described("R1, B1 and so on.")
    kind: LoopKind = described("Its kind.")


@strawberry.type(description="A scope as it was read from a sentence.")
class ProposedScope(Scope):
    engine: str = described("What read it.")
    notice: str | None = described("Why the LLM did not, if it failed.")


@strawberry.type(description="A version of a model, without its content.")
class ModelVersion:
    version: strawberry.ID = described("Its id, such as `pricing-v3`.")
    revision: str = described("Changes with every edit of a draft.")
    scope: Scope = described("What it is for.")
    status: ModelStatus = described("Its status.")
    engine: str = described("The readers of its claims, or the format that it was imported from.")
    based_on: strawberry.ID | None = described(
        "The version that it was edited from, or was built to replace."
    )
    created_at: dt.datetime = described("When it was made.")
    created_by: str = described("Who made it.")
    approved_at: dt.datetime | None = described("When it was approved.")
    approved_by: str | None = described("Who approved it.")


@strawberry.type(description="A version of a model, with its variables, edges and evidence.")
class WorldModel(ModelVersion):
    variables: list[ModelVariable] = described("Its variables, outcomes first.")
    edges: list[CausalEdge] = described("Its edges, in the order to review them.")
    identities: list[str] = described("What is true by definition, such as `revenue = price × volume`.")
    left_out: list[Omission] = described("What the documents suggest and the draft has no room for.")

    @strawberry.field(
        graphql_type=list[Loop], description="For each delayed edge, the shortest loop that it closes."
    )
    def loops(self, model: strawberry.Parent[domain.WorldModel]) -> list[paths.Loop]:
        return loops.loops(model.edges)

    @strawberry.field(graphql_type=list[ModelFlag], description="What to look at, the gravest first.")
    def flags(self, model: strawberry.Parent[domain.WorldModel]) -> list[review.Flag]:
        return flags.flags_of(model)

    @strawberry.field(description="What to do next.")
    def next_steps(self, model: strawberry.Parent[domain.WorldModel]) -> list[str]:
        return flags.next_steps(model, flags.flags_of(model))


@strawberry.type(description="All the paths of one sign.")
class PathTally:
    count: int = described("How many there are.", graphql_type=BigInt)
    total: float = described("The sum of their confidences.")
    best: float = described("The highest of their confidences.")


@strawberry.type(description="How one variable bears on another.")
class PathReport:
    version: strawberry.ID = described("The version that was used.")
    cause: str = described("The first variable, by the model's name for it.")
    effect: str = described("The second.")
    path_count: int = described("How many paths lead from one to the other.", graphql_type=BigInt)
    positive: PathTally = described("Those by which they move together.")
    negative: PathTally = described("Those by which they move apart.")
    unsigned: PathTally = described("Those with an unsigned edge.")
    paths: list[CausalPath] = described("The surest of them.")
    feedback_paths: list[CausalPath] = described(
        "Paths of up to four steps that take a delayed edge. They are not counted."
    )
    mediators: list[str] = described("The variables on the way.")
    confounders: list[str] = described("Their common causes.")
    adjustment_set: list[str] | None = described(
        "A minimal set to hold fixed when measuring the effect; null if there is none."
    )


@strawberry.type(description="A variable, by its influence on the outcomes.")
class ModelLever:
    name: str = described("Its name.")
    influence: float = described("Its share of all the influence, from 0 to 1.")
    controllable: bool = described("Whether it is marked as one that the organisation can move.")


@strawberry.type
class Query:
    @strawberry.field(
        graphql_type=list[ModelVersion], description="Every version, or one domain's; the newest first."
    )
    async def models(self, info: Info, domain: str | None = None) -> list[domain.WorldModel]:
        return await call(info, versions.list_models, domain)

    @strawberry.field(
        graphql_type=WorldModel,
        description="A version, or a domain's active one (else its newest). `asOf` is the end of a UTC day.",
    )
    async def model(self, info: Info, name: str, as_of: dt.date | None = None) -> domain.WorldModel:
        return await call(info, versions.get_model, name, as_of)

    @strawberry.field(
        graphql_type=PathReport, description="The paths between two variables, and what confounds them."
    )
    async def model_paths(
        self, info: Info, name: str, cause: str, effect: str, top: int = 5, as_of: dt.date | None = None
    ) -> review.PathReport:
        return await call(info, analysis.trace, name, (cause, effect), top, as_of)

    @strawberry.field(
        graphql_type=list[ModelLever], description="The most influential first. Needs the GDS plugin."
    )
    async def model_levers(self, info: Info, name: str) -> list[review.Lever]:
        return await call(info, analysis.rank_levers, name)

    @strawberry.field(description="Groups of variables that belong together. Needs the GDS plugin.")
    async def model_clusters(self, info: Info, name: str) -> list[list[str]]:
        return await call(info, analysis.find_clusters, name)

    @strawberry.field(description="A model as a file.")
    async def model_file(
        self, info: Info, name: str, format: ModelFormat, as_of: dt.date | None = None
    ) -> Base64:
        return Base64(await call(info, exchange.export_model, name, format, as_of))

    @strawberry.field(
        graphql_type=ProposedScope,
        description="The scope that a sentence asks for, to confirm before building. Needs contributor.",
    )
    async def proposed_scope(self, info: Info, request: str) -> review.ProposedScope:
        return await call(info, proposal.propose_scope, request)


@strawberry.type
class Mutation:
    @strawberry.field(
        graphql_type=Run,
        description="Draft a model; the run's result has its `version`. Needs contributor. "
        "With no outcomes, the domain's last scope is used.",
    )
    async def build_model(
        self,
        info: Info,
        domain: str,
        outcomes: list[str] | None = None,
        horizon: str | None = None,
        constraints: list[str] | None = None,
    ) -> runs.Run:
        wanted = scope.scope_of(domain, outcomes or (), horizon, constraints or ())
        return await call(info, building.start_build, wanted)

    @strawberry.field(
        graphql_type=ModelVersion,
        description="Make a draft from a file, whose name tells its format. Needs contributor.",
    )
    async def import_model(
        self, info: Info, domain: str, name: str, content: Base64, options: ReadOptionsInput | None = None
    ) -> domain.WorldModel:
        return await call(info, exchange.import_model, domain, name, content, read_options(options))
