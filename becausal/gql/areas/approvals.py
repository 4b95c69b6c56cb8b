"""Requests for approval."""

from datetime import datetime

import strawberry
from strawberry.scalars import JSON

from becausal.gql.connections import After, First, Page, connection_of, paged
from becausal.gql.context import Info, call, described, expose
from becausal.gql.registry import node_type
from becausal.reasoning.policies import approvals
from becausal.schema import approvals as domain
from becausal.schema.access import Role
from becausal.schema.approvals import ApprovalState

expose(ApprovalState, "Where a request for approval stands.")


@node_type(description="A request for someone with a role to allow something.", load=approvals.get_approvals)
class Approval:
    subject: str = described("What is asked for.")
    reason: str = described("Why.")
    case: JSON = described("The facts that the approver is shown.")
    role: Role = described("The least role that may answer it.")
    state: ApprovalState = described("Where it stands.")
    requested_by: str = described("Who asked, and so cannot answer.")
    requested_at: datetime = described("When.")
    expires_at: datetime | None = described("When it lapses, if nobody has answered.")
    policy: str | None = described("The policy that its case was checked against.")
    policy_version: int | None = described("That policy's version then.")
    broken_rules: list[str] = described("The rules that the case breaks.")
    settled_by: str | None = described("Who granted, refused or withdrew it.")
    settled_as: Role | None = described("The role that they held.")
    settled_at: datetime | None = described("When they did.")
    note: str | None = described("What they said.")


@strawberry.input(description="What is asked for, and of whom.")
class ApprovalRequestInput:
    subject: str = described("What is asked for, in a line.")
    reason: str = described("Why.")
    case: JSON | None = described("Its facts. A decision that cites it must say the same.", default=None)
    role: Role | None = described("Reviewer, unless this or a broken rule calls for admin.", default=None)
    policy: str | None = described("A policy to check the case against.", default=None)
    id: str | None = described("Your own id for it, which makes asking harmless to repeat.", default=None)
    expires_at: datetime | None = described("When it lapses, if nobody has answered.", default=None)


@strawberry.type
class Query:
    @strawberry.field(graphql_type=Approval, description="One request for approval.")
    async def approval(self, info: Info, id: strawberry.ID) -> domain.Approval:
        return await call(info, approvals.get_approval, id)

    @strawberry.field(
        graphql_type=connection_of(Approval), description="Requests for approval, newest first."
    )
    async def approvals(
        self, info: Info, state: ApprovalState | None = None, first: First = 50, after: After = None
    ) -> Page:
        return await paged(info, first, after, approvals.list_approvals, state)


@strawberry.type
class Mutation:
    @strawberry.mutation(graphql_type=Approval, description="Ask for an approval. Needs contributor.")
    async def request_approval(self, info: Info, request: ApprovalRequestInput) -> domain.Approval:
        given = {name: value for name, value in vars(request).items() if value is not None}
        return await call(info, approvals.request_approval, domain.ApprovalRequest(**given))

    @strawberry.mutation(
        graphql_type=Approval,
        description="Grant another's request. Needs reviewer, or admin if the request names that role.",
    )
    async def grant_approval(self, info: Info, id: strawberry.ID, note: str | None = None) -> domain.Approval:
        return await call(info, approvals.grant_approval, id, note)

    @strawberry.mutation(
        graphql_type=Approval,
        description="Refuse another's request. Needs reviewer, or admin if the request names that role.",
    )
    async def refuse_approval(
        self, info: Info, id: strawberry.ID, note: str | None = None
    ) -> domain.Approval:
        return await call(info, approvals.refuse_approval, id, note)

    @strawberry.mutation(
        graphql_type=Approval,
        description="Take back a pending request. Needs contributor, or admin for another's.",
    )
    async def withdraw_approval(
        self, info: Info, id: strawberry.ID, note: str | None = None
    ) -> domain.Approval:
        return await call(info, approvals.withdraw_approval, id, note)
