"""Precedent search."""

import dataclasses
import datetime as dt
from typing import Any

import strawberry
from strawberry.scalars import JSON

from becausal.gql.areas.decision_types import DecisionRef, PolicyUse
from becausal.gql.context import Info, call, described, expose
from becausal.gql.nodes import load_node
from becausal.gql.registry import type_of
from becausal.reasoning.precedents import search
from becausal.schema import precedents as domain
from becausal.schema.decisions import DecisionStatus, Verdict
from becausal.schema.precedents import PrecedentMode

expose(
    PrecedentMode, "Whether to weigh words, citations and entities too, or meaning alone, which is quicker."
)


@strawberry.input(description="The span that a number of the context must lie in. Both ends are included.")
class RangeInput:
    name: str = described("The context's key.")
    low: float | None = described("The least.", default=None)
    high: float | None = described("The most.", default=None)


@strawberry.input(description="Every part must hold, and is applied before the best are chosen.")
class PrecedentFilterInput:
    type: str | None = described("Of this type.", default=None)
    context: JSON | None = described("Values that the context must have. A list means any.", default=None)
    ranges: list[RangeInput] | None = described("Spans that its numbers must lie in.", default=None)
    entity: str | None = described("About this entity.", default=None)
    since: str | None = described("Decided at or after this ISO date or time.", default=None)
    before: str | None = described("Decided strictly before this.", default=None)
    include_automatic: bool = described("Take in Becausal's own traces.", default=False)


@strawberry.input(description="A case to find precedents for.")
class PrecedentRequestInput:
    text: str = described("The case, in words.")
    top: int = described(f"How many to give, at most {domain.MOST_PRECEDENTS}.", default=5)
    filter: PrecedentFilterInput | None = described("Which decisions may be given.", default=None)
    entities: list[str] | None = described("What it is about. Sharing these ranks higher.", default=None)
    policy: str | None = described("The policy that it falls under. Sharing it ranks higher.", default=None)
    proposal: JSON | None = described("An outcome to compare with those of like cases.", default=None)
    mode: PrecedentMode = described("How to search.", default=PrecedentMode.FULL)


@strawberry.type(description="An earlier decision that bears on a case.")
class Precedent:
    id: strawberry.ID = described("The decision's id.")
    key: str = described("Its author's own id.")
    title: str = described("Its title.")
    type: str = described("Its type.")
    status: DecisionStatus = described("Whether it stands.")
    decided_at: dt.datetime = described("When it was decided.")
    excerpt: str = described("The part of its rationale that is nearest in meaning.")
    outcome: JSON | None = described("What was decided.")
    is_exception: bool = described("Whether it departed from its policy.")
    policy: PolicyUse | None = described("The policy that it fell under.")
    score: float = described("Orders one search's results, and means nothing across searches.")
    similarity: float = described("The cosine between the case and the excerpt.")
    why: list[str] = described("Why it matched.")
    superseded_by: list[DecisionRef] = described("The decisions that replace it.")
    possibly_superseded_by: list[DecisionRef] = described("Those that seem to reverse it.")
    older_policy: bool = described("Whether its policy has had a new version since.")
    turned_out: Verdict | None = described("How it turned out, if that was recorded.")
    turned_out_note: str | None = described("What was said of that.")

    @strawberry.field(graphql_type=type_of("Decision"), description="The decision in full.")
    @staticmethod
    async def decision(precedent: strawberry.Parent[domain.Precedent], info: Info) -> Any:
        return await load_node(info, precedent.id)


@strawberry.type(description="What a search for precedents found.")
class Precedents:
    precedents: list[Precedent] = described("The best first.")
    warnings: list[str] = described("Where the proposal departs from how like cases were decided.")


def _given(value: Any) -> Any:
    """An input as plain data, without the fields that were left out. A user's own JSON stays as it is."""
    if dataclasses.is_dataclass(value):
        return {name: _given(item) for name, item in vars(value).items() if item is not None}
    return [_given(item) for item in value] if isinstance(value, list) else value


@strawberry.type
class Query:
    @strawberry.field(graphql_type=Precedents, description="The earlier decisions that bear on a case.")
    async def precedents(self, info: Info, request: PrecedentRequestInput) -> domain.Precedents:
        return await call(
            info, search.find_precedents, domain.PrecedentRequest.model_validate(_given(request))
        )
