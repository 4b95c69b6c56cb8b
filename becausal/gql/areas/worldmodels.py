"""Building, importing and reading world models."""

import datetime as dt
from typing import TypeAlias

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
    edges_of,
    listed,
    paths_of,
)
from becausal.gql.connections import After, First, Page, connection_of, page_of
from becausal.gql.context import Info, call, described, expose
from becausal.gql.loading import batched
from becausal.gql.registry import node_type
from becausal.gql.scalars import BigInt
from becausal.graph.worldmodels_rows import variable_id
from becausal.reasoning.exploring import values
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
from becausal.schema import review, runs
from becausal.schema import worldmodel as domain
from becausal.schema.exploring import Identified
from becausal.schema.paths import LoopKind
from becausal.schema.review import ModelFormat
from becausal.schema.worldmodel import ModelStatus

expose(ModelStatus, "Where a version is in its review. A domain has at most one active version.")
expose(ModelFormat, "A kind of file. Pictures and Markdown are only written.")
expose(LoopKind, "Whether a loop amplifies a change or damps it.")

_Model: TypeAlias = strawberry.Parent[domain.WorldModel]


@strawberry.type(description="A feedback loop. Its last edge is the delayed one.")
class Loop(CausalPath):
    name: str = described("R1, B1 and so on.")
    kind: LoopKind = described("Its kind.")


@strawberry.type(description="A scope as it was read from a sentence.")
class ProposedScope(Scope):
    engine: str = described("What read it.")
    notice: str | None = described("Why the LLM did not, if it failed.")


async def _in_full(info: Info, header: domain.WorldModel) -> domain.WorldModel:
    return await batched(info, values.get_models, header.version) or header


@node_type(description="One version of a domain's causal model.", load=values.get_headers, key="version")
class WorldModel:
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

    @strawberry.field(description="The same as `version`.")
    def id(self, model: _Model) -> strawberry.ID:
        return strawberry.ID(model.version)

    @strawberry.field(graphql_type=list[ModelVariable], description="Its variables, outcomes first.")
    async def variables(self, info: Info, model: _Model) -> list[Identified]:
        found = (await _in_full(info, model)).variables
        return [Identified(variable_id(model.version, each.name), each) for each in found]

    @strawberry.field(graphql_type=list[CausalEdge], description="Its edges, in the order to review them.")
    async def edges(self, info: Info, model: _Model) -> list[Identified]:
        found = (await _in_full(info, model)).edges
        info.context.count(len(found))
        return edges_of(model.version, found)

    @strawberry.field(description="What is true by definition, such as `revenue = price × volume`.")
    async def identities(self, info: Info, model: _Model) -> list[str]:
        return [str(each) for each in (await _in_full(info, model)).identities]

    @strawberry.field(
        graphql_type=list[Omission], description="What the documents suggest and the draft has no room for."
    )
    async def left_out(self, info: Info, model: _Model) -> list[Identified]:
        return listed("Omission", model.version, (await _in_full(info, model)).left_out)

    @strawberry.field(
        graphql_type=list[Loop], description="For each delayed edge, the shortest loop that it closes."
    )
    async def loops(self, info: Info, model: _Model) -> list[Identified]:
        return paths_of(model.version, loops.loops((await _in_full(info, model)).edges))

    @strawberry.field(graphql_type=list[ModelFlag], description="What to look at, the gravest first.")
    async def flags(self, info: Info, model: _Model) -> list[review.Flag]:
        return flags.flags_of(await _in_full(info, model))

    @strawberry.field(description="What to do next.")
    async def next_steps(self, info: Info, model: _Model) -> list[str]:
        whole = await _in_full(info, model)
        return flags.next_steps(whole, flags.flags_of(whole))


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
    mediators: list[str] = described("The variables on the way.")
    confounders: list[str] = described("Their common causes.")
    adjustment_set: list[str] | None = described(
        "A minimal set to hold fixed when measuring the effect; null if there is none."
    )

    @strawberry.field(graphql_type=list[CausalPath], description="The surest of them.")
    def paths(self, report: strawberry.Parent[review.PathReport]) -> list[Identified]:
        return paths_of(report.version, report.paths)

    @strawberry.field(
        graphql_type=list[CausalPath],
        description="Paths of up to four steps that take a delayed edge. They are not counted.",
    )
    def feedback_paths(self, report: strawberry.Parent[review.PathReport]) -> list[Identified]:
        return paths_of(report.version, report.feedback_paths)


@strawberry.type(description="A variable, by its influence on the outcomes.")
class ModelLever:
    name: str = described("Its name.")
    influence: float = described("Its share of all the influence, from 0 to 1.")
    controllable: bool = described("Whether it is marked as one that the organisation can move.")


@strawberry.type
class Query:
    @strawberry.field(
        graphql_type=connection_of(WorldModel),
        description="Every version, or one domain's; the newest first.",
    )
    async def models(
        self, info: Info, domain: str | None = None, first: First = 50, after: After = None
    ) -> Page:
        return page_of(await call(info, versions.list_models, domain), first, after)

    @strawberry.field(
        graphql_type=WorldModel,
        description="A version, or a domain's active one (else its newest). `asOf` is the end of a UTC day.",
    )
    async def model(self, info: Info, name: str, as_of: dt.date | None = None) -> domain.WorldModel:
        return await call(info, versions.get_outline, name, as_of)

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
        graphql_type=WorldModel,
        description="Make a draft from a file, whose name tells its format. Needs contributor.",
    )
    async def import_model(
        self, info: Info, domain: str, name: str, content: Base64, options: ReadOptionsInput | None = None
    ) -> domain.WorldModel:
        return await call(info, exchange.import_model, domain, name, content, read_options(options))
