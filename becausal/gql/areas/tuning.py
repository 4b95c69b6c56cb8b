"""Evaluation, tuning, and reviewers' word on its candidates."""

from datetime import datetime

import strawberry
from strawberry.scalars import JSON, Base64

from becausal.gql.connections import After, First, Page, connection_of, paged
from becausal.gql.context import Info, call, described, expose
from becausal.gql.registry import node_type, type_of
from becausal.reasoning.tuning import adoption, evaluating, scheduling, tuning
from becausal.schema import tuning as domain
from becausal.schema.runs import Run
from becausal.schema.tuning import CandidateState

expose(
    CandidateState, "Where a tuning candidate stands. `passed` awaits a reviewer; `refused` failed the gate."
)

_BASIS = "The model or shipped prompt that it was made for. With any other, it has no effect."


@strawberry.type(description="Two set-ups on the same tasks.")
class TuningComparison:
    tasks: int = described("How many.")
    baseline: float = described("The mean score of what was in force.")
    candidate: float = described("The mean score of the candidate.")
    gain: float | None = described("The difference, as a fraction of the baseline.")
    low: float = described("The lower end of the 95% interval of the difference.")
    high: float = described("Its upper end.")


@node_type(description="Weights or a prompt's wording that tuning proposed.", load=adoption.get_candidates)
class TuningCandidate:
    target: str = described("What it tunes.")
    basis: str = described(_BASIS)
    weights: JSON = described("Its numbers, by name.")
    instructions: str | None = described("Its wording, if it is a prompt.")
    state: CandidateState = described("Where it stands.")
    reason: str = described("Why.")
    engine: str = described("What found it.")
    learned_from: int = described("How many tasks its optimiser saw.")
    held_out: TuningComparison = described("How it did on tasks that its optimiser never saw.")
    watched: TuningComparison | None = described("How it has done on tasks that came after its adoption.")
    created_at: datetime = described("When it was judged.")
    ruled_by: str | None = described("Who last changed its state.")
    ruled_at: datetime | None = described("When they did.")


@strawberry.type(description="Something that can be tuned, as it is set now.")
class TuningStatus:
    target: str = described("Its name.")
    description: str = described("What it is, and what it learns from.")
    basis: str = described("The model or shipped prompt that is in use.")
    weights: JSON = described("Its numbers, by name.")
    instructions: str | None = described("Its wording, if it is a prompt.")
    candidate: strawberry.ID | None = described("The adopted candidate; null if it is set as shipped.")
    tasks: int = described("How many tasks tuning would use.")
    held_out_tasks: int = described("How many of those only judge.")
    next_run_at: datetime | None = described("When it will next be tuned, if that is done weekly.")


@strawberry.type
class Query:
    @strawberry.field(graphql_type=list[TuningStatus], description="All that can be tuned.")
    async def tuning_status(self, info: Info) -> list[domain.TuningStatus]:
        return await call(info, tuning.tuning_status)

    @strawberry.field(graphql_type=TuningCandidate, description="One candidate.")
    async def tuning_candidate(self, info: Info, id: strawberry.ID) -> domain.Candidate:
        return await call(info, adoption.get_candidate, id)

    @strawberry.field(graphql_type=connection_of(TuningCandidate), description="Candidates, newest first.")
    async def tuning_candidates(
        self,
        info: Info,
        target: str | None = None,
        state: CandidateState | None = None,
        first: First = 50,
        after: After = None,
    ) -> Page:
        return await paged(info, first, after, adoption.list_candidates, target, state)


@strawberry.type
class Mutation:
    @strawberry.field(
        graphql_type=type_of("Run"),
        description="Answer a file of questions; compare a candidate or an earlier run. Needs contributor.",
    )
    async def evaluate(
        self,
        info: Info,
        name: str,
        content: Base64,
        domain: str | None = None,
        candidate: strawberry.ID | None = None,
        against: strawberry.ID | None = None,
    ) -> Run:
        options = {"domain": domain, "candidate": candidate, "against": against}
        return await call(info, evaluating.start_evaluation, name, content, **options)

    @strawberry.field(
        graphql_type=type_of("Run"),
        description="Learn a candidate, or take `instructions` as one, and judge it. Needs contributor.",
    )
    async def tune(self, info: Info, target: str, rounds: int = 2, instructions: str | None = None) -> Run:
        request = domain.TuneRequest(target=target, rounds=rounds, instructions=instructions)
        return await call(info, tuning.start_tuning, request)

    @strawberry.field(graphql_type=TuningCandidate, description="Put a candidate in force. Needs reviewer.")
    async def adopt_candidate(
        self, info: Info, id: strawberry.ID, note: str | None = None
    ) -> domain.Candidate:
        return await call(info, adoption.adopt_candidate, id, note)

    @strawberry.field(graphql_type=TuningCandidate, description="Turn a candidate down. Needs reviewer.")
    async def reject_candidate(
        self, info: Info, id: strawberry.ID, note: str | None = None
    ) -> domain.Candidate:
        return await call(info, adoption.reject_candidate, id, note)

    @strawberry.field(
        graphql_type=TuningCandidate,
        description="Withdraw a target's candidate, and put back what it replaced. Needs reviewer.",
    )
    async def roll_back_tuning(self, info: Info, target: str, note: str | None = None) -> domain.Candidate:
        return await call(info, adoption.roll_back, target, note)

    @strawberry.field(
        description="Start or stop tuning a target weekly, and say when it is next. Needs reviewer."
    )
    async def schedule_tuning(self, info: Info, target: str, weekly: bool) -> datetime | None:
        return await call(info, scheduling.schedule_tuning, target, weekly)
