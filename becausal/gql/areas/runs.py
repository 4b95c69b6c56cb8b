"""Runs: their state, progress and spans."""

import asyncio
from collections.abc import AsyncGenerator
from datetime import datetime

import strawberry
from strawberry.scalars import JSON

from becausal.gql.connections import After, First, Page, connection_of, paged
from becausal.gql.context import Info, call, described, expose
from becausal.gql.loading import batched
from becausal.gql.registry import node_type, type_of
from becausal.gql.relationships import linked
from becausal.reasoning.exploring import values
from becausal.reasoning.tuning.rewards.service import rewards_of_runs
from becausal.schema import runs as domain
from becausal.schema.exploring import Condition, Record, Selection
from becausal.schema.rewards import Reward
from becausal.schema.runs import RunState
from becausal.workspace import runs

expose(RunState, "Where a run is in its life.")

_SECONDS_BETWEEN_LOOKS = 0.25


@node_type(description="A timed step of a run.")
class Span:
    id: strawberry.ID = described("Its id.")
    name: str = described("What was done.")
    attempt: int = described("The attempt that did it.")
    started_at: datetime = described("When it began.")
    seconds: float = described("How long it took.")
    attributes: JSON = described("Its counts, ids and engines.")
    error: str | None = described("The kind of error that ended it.")

    @strawberry.field(graphql_type=strawberry.ID | None, description="The id of the step that it is part of.")
    @staticmethod
    async def parent_id(span: strawberry.Parent[domain.StoredSpan | Record], info: Info) -> str | None:
        if isinstance(span, Record):
            return next((each.id for each in await linked(info, "Span", span, "parent", Selection())), None)
        return span.parent_id


@node_type(description="A piece of work that survives restarts.", load=values.get_runs)
class Run:
    id: strawberry.ID = described("Its id.")
    kind: str = described("What it does, such as `ingest`.")
    state: RunState = described("Its state.")
    caller: str = described("Who asked for it.")
    attempt: int = described("1, and one more each time that it is resumed or retried.")
    created_at: datetime = described("When it was asked for.")
    finished_at: datetime | None = described("When it ended.")
    step: str | None = described("What it is doing, or did last.")
    done: int | None = described("How much of that step is done.")
    total: int | None = described("How much there is in that step.")
    item_count: int = described("How many pieces it has finished.")
    failure_count: int = described("How many of those failed.")
    result: JSON | None = described("What it made, once it has succeeded.")
    error: str | None = described("Why it failed.")
    error_code: str | None = described("The code of that error.")

    @strawberry.field(
        graphql_type=list[JSON], description="Its finished pieces, such as an ingest's documents."
    )
    async def items(self, info: Info, skip: int = 0, limit: int = 1000) -> list[domain.Json]:
        return await _items(info, self, Selection(skip=max(skip, 0), limit=limit))

    @strawberry.field(graphql_type=list[JSON], description="The pieces that failed, each with its `error`.")
    async def failures(self, info: Info, limit: int = 100) -> list[domain.Json]:
        return await _items(info, self, Selection(conditions=(Condition("failed", "eq", True),), limit=limit))

    @strawberry.field(graphql_type=list[Span], description="The steps of its ended attempts, in order.")
    async def spans(self, info: Info) -> list[domain.StoredSpan]:
        return await batched(info, values.get_spans, self.id) or []

    @strawberry.field(
        graphql_type=type_of("Reward") | None,
        description="Its score, if it made a model, an answer or a dossier.",
    )
    async def reward(self, info: Info) -> Reward | None:
        return await batched(info, rewards_of_runs, self.id)


async def _items(info: Info, run: Run, wanted: Selection) -> list[domain.Json]:
    return [item.properties["content"] for item in await linked(info, "Run", run, "items", wanted)]


@strawberry.type
class Query:
    @strawberry.field(graphql_type=Run, description="One run.")
    async def run(self, info: Info, id: strawberry.ID) -> domain.Run:
        return await call(info, runs.get_run, id)

    @strawberry.field(
        graphql_type=connection_of(Run),
        description="Runs, newest first. `needsAttention` drops those that wholly succeeded.",
    )
    async def runs(
        self,
        info: Info,
        kind: str | None = None,
        state: RunState | None = None,
        needs_attention: bool = False,
        first: First = 50,
        after: After = None,
    ) -> Page:
        wanted = domain.RunFilter(kind=kind, state=state, needs_attention=needs_attention)
        return await paged(info, first, after, runs.list_runs, wanted)


@strawberry.type
class Mutation:
    @strawberry.field(graphql_type=Run, description="Stop a run. Needs its requester, or admin.")
    async def cancel_run(self, info: Info, id: strawberry.ID) -> domain.Run:
        return await call(info, runs.cancel_run, id)

    @strawberry.field(
        graphql_type=Run, description="Resume a failed or cancelled run. Needs its requester, or admin."
    )
    async def retry_run(self, info: Info, id: strawberry.ID) -> domain.Run:
        return await call(info, runs.retry_run, id)


@strawberry.type
class Subscription:
    @strawberry.subscription(
        graphql_type=Run, description="The run each time that it changes, until it ends."
    )
    async def run_progress(self, info: Info, id: strawberry.ID) -> AsyncGenerator[domain.Run, None]:
        # Reading the record, not a channel, works across processes and misses nothing when Redis is lost.
        last = None
        while not (last and last.state.is_final):
            run = await call(info, runs.get_run, id)
            if run == last:
                await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
            else:
                yield run
            last = run
