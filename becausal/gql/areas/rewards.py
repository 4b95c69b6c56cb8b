"""Rewards, people's ratings, and scored runs as rollouts."""

from datetime import datetime

import strawberry
from strawberry.scalars import JSON

from becausal.gql.connections import After, First, Page, connection_of, paged
from becausal.gql.context import Info, call, described, expose
from becausal.gql.registry import node_type
from becausal.reasoning.tuning import exporting, ratings
from becausal.schema import rewards as domain
from becausal.schema.rewards import RatingKind, RewardKind

expose(RewardKind, "The kind of work that a reward scores.")
expose(RatingKind, "What a rating is of: a piece of work, a result of a search, or a precedent.")


@node_type(description="The six-part score of a build, an answer or a dossier.")
class Reward:
    kind: RewardKind = described("What it scores.")
    total: float = described("The weighted sum of its parts: at most 0.9 until the outcome is known.")
    evidence: float = described("The share of claims with a sound quote. It weighs 0.25.")
    provenance: float = described(
        "The share of citations that resolve and bear on their claim. It weighs 0.2."
    )
    uncertainty: float = described("How far its weak points are owned up to. It weighs 0.15.")
    clarity: float = described("How far it can be acted on. It weighs 0.15.")
    protocol: float = described("How far the required steps were followed. It weighs 0.15.")
    outcome: float | None = described("From -1 to 1, by ratings, rulings and results. It weighs 0.1.")
    notes: list[str] = described("Where marks were lost.")
    scored_at: datetime = described("When it was scored.")


@node_type(description="One person's latest word on a piece of work, a result of a search, or a precedent.")
class Rating:
    kind: RatingKind = described("What it is of.")
    good: bool = described("Whether it was found good.")
    query: str | None = described("What was searched for.")
    note: str | None = described("Why.")
    rated_by: str = described("Who gave it.")
    rated_at: datetime = described("When.")


@strawberry.input(description="A rating to give.")
class RatingInput:
    subject: str = described("An answer, model version, dossier or run; or else a document or a decision.")
    good: bool = described("Whether it was good.")
    search: str | None = described("For a document: what was searched for.", default=None)
    precedents: str | None = described(
        "For a decision: the case that precedents were sought for.", default=None
    )
    note: str | None = described("Why.", default=None)


@strawberry.type(description="A scored run, in the form that Agent Lightning reads.")
class Rollout:
    rollout: JSON = described("Its task and times, as a `Rollout`.")
    spans: list[JSON] = described("Its steps, its chat and its reward, each as a `Span`.")


@strawberry.type
class Query:
    @strawberry.field(graphql_type=connection_of(Rollout), description="Scored runs, newest first.")
    async def rollouts(
        self,
        info: Info,
        kind: str | None = None,
        since: datetime | None = None,
        first: First = 50,
        after: After = None,
    ) -> Page:
        return await paged(info, first, after, exporting.list_rollouts, kind, since)


@strawberry.type
class Mutation:
    @strawberry.field(
        graphql_type=list[Rating],
        description="Give ratings, all or none. One replaces the caller's earlier rating of the same thing.",
    )
    async def rate(self, info: Info, given: list[RatingInput]) -> list[domain.Rating]:
        return await call(info, ratings.rate, [domain.RatingDraft(**vars(each)) for each in given])
