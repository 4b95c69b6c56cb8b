"""An LLM's commentary on decisions."""

from datetime import datetime

import strawberry

from becausal.gql.areas.runs import Run
from becausal.gql.context import Info, call, described, expose
from becausal.gql.registry import node_type
from becausal.reasoning.enrichment import service
from becausal.schema import enrichment as domain
from becausal.schema import runs
from becausal.schema.enrichment import CommentaryLevel, EnrichmentMode, EnrichmentState

expose(EnrichmentMode, "Which decisions are enriched: none, those of chosen types, or all.")
expose(EnrichmentState, "Where an enrichment stands.")
expose(CommentaryLevel, "A degree, in the LLM's opinion.")


@strawberry.type(description="A fact that mattered to a decision, in the LLM's opinion.")
class CommentaryFactor:
    factor: str = described("The fact.")
    impact: CommentaryLevel = described("How much it mattered.")
    reasoning: str = described("Why.")


@strawberry.type(description="Another course, as the LLM weighs it.")
class CommentaryAlternative:
    option: str = described("The course.")
    pros: list[str] = described("What speaks for it.")
    cons: list[str] = described("What speaks against it.")
    why_not: str = described("Why it was, or could be, passed over.")


@strawberry.type(description="What an LLM made of a decision. None of it is the author's word.")
class Commentary:
    deeper_rationale: str = described("What carried the decision, and what it assumes.")
    factors: list[CommentaryFactor] = described("The facts that mattered.")
    risk: CommentaryLevel = described("How much could go wrong.")
    risks: list[str] = described("In which ways.")
    mitigation: str = described("What would lessen them.")
    alternatives: list[CommentaryAlternative] = described("Other courses.")
    confidence: CommentaryLevel = described("The LLM's own, which nothing has checked.")
    dropped: int = described("Statements left out for giving a number that the decision does not hold.")


@node_type(
    description="An LLM's commentary on a decision, or why there is none.",
    load=service.get_enrichments_by_ids,
)
class Enrichment:
    state: EnrichmentState = described("Where it stands.")
    commentary: Commentary | None = described("The commentary, once it is done.")
    error: str | None = described("Why the last attempt failed.")
    engine: str = described("The LLM that was asked.")
    attempts: int = described("How often it has been tried.")
    cost: float | None = described("Of the last attempt, if the LLM's prices are set.")
    tried_at: datetime = described("When that began.")


@strawberry.type(description="How enrichment is set, and what it has spent today, in UTC.")
class EnrichmentStatus:
    mode: EnrichmentMode = described("Its mode.")
    types: list[str] | None = described("The decision types that are enriched; null for all.")
    count_today: int = described("Attempts today.")
    daily_count: int = described("The most in a day.")
    cost_today: float | None = described("Their cost, if the LLM's prices are set.")
    daily_cost: float | None = described("The most in a day.")
    obstacle: str | None = described("Why nothing is being enriched now.")


@strawberry.type
class Query:
    @strawberry.field(graphql_type=Enrichment | None, description="A decision's enrichment, if it has one.")
    async def enrichment(self, info: Info, decision: strawberry.ID) -> domain.Enrichment | None:
        return await call(info, service.get_enrichment, decision)

    @strawberry.field(
        graphql_type=EnrichmentStatus, description="How enrichment is set, and what it has spent."
    )
    async def enrichment_status(self, info: Info) -> domain.EnrichmentStatus:
        return await call(info, service.enrichment_status)


@strawberry.type
class Mutation:
    @strawberry.mutation(
        graphql_type=Run, description="Enrich a decision of any type or age. Needs contributor."
    )
    async def start_enrichment(self, info: Info, decision: strawberry.ID) -> runs.Run:
        return await call(info, service.start_enrichment, decision)
