"""Reviewing world models, and their history."""

import datetime as dt

import strawberry
from strawberry.scalars import JSON

from becausal.gql.connections import After, First, Page, connection_of, page_of
from becausal.gql.context import Info, call, described, expose
from becausal.gql.registry import node_type, type_of
from becausal.reasoning.exploring import values
from becausal.reasoning.worldmodel import review, versions
from becausal.reasoning.worldmodel.rulings import ruling_from
from becausal.schema import review as domain
from becausal.schema.claims import Movement
from becausal.schema.review import ChangeKind, RulingAction, Verdict
from becausal.schema.worldmodel import Measurement, SizeKind, VariableType, WorldModel

expose(RulingAction, "What a ruling does.")
expose(ChangeKind, "How a part of a model differs.")


@strawberry.input(description="How far an effect moves with its cause. The numbers carry their sign.")
class SizeInput:
    value: float = described("The best estimate.")
    low: float | None = described("The low end of its interval.", default=None)
    high: float | None = described("The high end.", default=None)
    kind: SizeKind | None = described("An elasticity, unless given.", default=None)
    unit: str | None = described("A slope's unit.", default=None)


@strawberry.input(
    description="One change to a draft. Null changes nothing; an empty text or list clears a field."
)
class Ruling:
    action: RulingAction = described("What to do.")
    note: str | None = described("Why.", default=None)
    cause: str | None = described("The edge's cause.", default=None)
    effect: str | None = described("The edge's effect.", default=None)
    new_cause: str | None = described("For `repoint`.", default=None)
    new_effect: str | None = described("For `repoint`.", default=None)
    sign: str | None = described("`+` or `-`, for `flip` and `add_edge`.", default=None)
    misread: bool | None = described(
        "For `flip`: the quotes say the new sign, and were misread.", default=None
    )
    mechanism: str | None = described("How the edge works.", default=None)
    assumptions: list[str] | None = described("What must hold for it to work.", default=None)
    moderators: list[str] | None = described("Variables that change its size.", default=None)
    size: SizeInput | None = described("Its size.", default=None)
    delay_days: float | None = described("How long it takes.", default=None)
    closes_loop: bool | None = described("Whether it is the delayed edge of its loop.", default=None)
    variable: str | None = described("The variable's name.", default=None)
    definition: str | None = described("What the variable means.", default=None)
    type: VariableType | None = described("What values it takes.", default=None)
    measurement: Measurement | None = described("Whether there is data for it.", default=None)
    data_source: str | None = described("Where that data is.", default=None)
    controllable: bool | None = described("Whether it is a lever.", default=None)
    is_outcome: bool | None = described("Whether it is an outcome.", default=None)
    good: Movement | None = described("Which way is good.", default=None)
    identity: str | None = described(
        "Such as `revenue = price * volume`; to remove one, its result.", default=None
    )


@node_type(description="A ruling, or a verdict on a whole version.", load=values.get_reviews)
class Review:
    version: strawberry.ID = described("The version.")
    action: str = described("What was done.")
    subject: str | None = described("The edge, variable or identity that was ruled on.")
    by: str = described("Who did it.")
    at: dt.datetime = described("When.")
    note: str | None = described("Why.")

    @strawberry.field(graphql_type=JSON | None, description="All that was ruled; null for a verdict.")
    def ruling(self, entry: strawberry.Parent[domain.Review]) -> dict[str, object] | None:
        return entry.ruling.model_dump(mode="json", exclude_none=True) if entry.ruling else None


@strawberry.type(description="One difference between two versions.")
class ModelChange:
    kind: ChangeKind = described("Its kind.")
    part: str = described("`scope`, `variable`, `edge` or `identity`.")
    subject: str = described("Which one.")
    details: list[str] = described("Each thing that differs, before and after.")


@strawberry.type
class Query:
    @strawberry.field(
        graphql_type=connection_of(Review), description="Of a domain or a version, the oldest first."
    )
    async def model_history(self, info: Info, name: str, first: First = 50, after: After = None) -> Page:
        return page_of(await call(info, versions.list_history, name), first, after)

    @strawberry.field(
        graphql_type=list[ModelChange],
        description="What a version changed, in the version `against` or in the one that it is based on.",
    )
    async def model_diff(self, info: Info, name: str, against: str | None = None) -> list[domain.Change]:
        return await call(info, versions.compare, name, against)


@strawberry.type
class Mutation:
    @strawberry.field(
        graphql_type=type_of("WorldModel"),
        description="Apply all of the rulings or none. "
        "An approved version is copied to a new draft first. Needs reviewer.",
    )
    async def review_model(self, info: Info, name: str, rulings: list[Ruling]) -> WorldModel:
        return await call(info, review.rule, name, [ruling_from(strawberry.asdict(each)) for each in rulings])

    @strawberry.field(
        graphql_type=type_of("WorldModel"),
        description="Make a draft its domain's active version, unless it has changed since `revision`. "
        "Needs reviewer.",
    )
    async def approve_model(
        self, info: Info, name: str, note: str | None = None, revision: str | None = None
    ) -> WorldModel:
        return await call(info, review.decide, name, Verdict.APPROVE, note, revision)

    @strawberry.field(
        graphql_type=type_of("WorldModel"), description="Close a draft without approving it. Needs reviewer."
    )
    async def reject_model(self, info: Info, name: str, note: str | None = None) -> WorldModel:
        return await call(info, review.decide, name, Verdict.REJECT, note)

    @strawberry.field(
        graphql_type=type_of("WorldModel"),
        description="Send a draft back with a note; it stays open. Needs reviewer.",
    )
    async def request_model_changes(self, info: Info, name: str, note: str | None = None) -> WorldModel:
        return await call(info, review.decide, name, Verdict.REQUEST_CHANGES, note)

    @strawberry.field(
        graphql_type=type_of("WorldModel"),
        description="Make a retired version active again; for a domain, the one before its active one. "
        "Needs reviewer.",
    )
    async def roll_back_model(self, info: Info, name: str, note: str | None = None) -> WorldModel:
        return await call(info, review.decide, name, Verdict.ROLL_BACK, note)
