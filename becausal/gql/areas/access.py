"""Tokens, and the audit ledger."""

from datetime import datetime

import strawberry

from becausal.gql.connections import After, First, Page, connection_of, paged
from becausal.gql.context import Info, call, described, expose
from becausal.gql.registry import node_type
from becausal.schema import access as domain
from becausal.schema import audit as ledger
from becausal.schema.access import Role
from becausal.workspace import access, audit

expose(Role, "What a token may do. Each role may do all that the ones before it may.")


@strawberry.type(description="Who is calling.")
class Caller:
    name: str = described("The name on their token.")
    role: Role = described("Their role.")


@node_type(description="A bearer token, without its secret.")
class Token:
    id: strawberry.ID = described("Its id.")
    name: str = described("The person or agent that holds it.")
    role: Role = described("What it may do.")
    created_at: datetime = described("When it was made.")
    revoked_at: datetime | None = described("When it stopped working.")


@strawberry.type(description="A token that was just made.")
class NewToken:
    token: domain.Token = described("The token.", graphql_type=Token)
    secret: str = described("What to send as `Authorization: Bearer`. It is never shown again.")


@node_type(description="One change, as the audit ledger holds it.")
class AuditEntry:
    id: strawberry.ID = described("Its id.")
    sequence: int = described("Its place in the chain, from 1.")
    at: datetime = described("When it happened.")
    actor: str = described("Who did it.")
    action: str = described("What they did, such as `model.approve`.")
    subjects: list[strawberry.ID] = described("What it was done to.")
    details: str = described("More about it, as JSON text.")
    hash: str = described("Its hash, which covers all the entries before it.")


@strawberry.type(description="The result of checking the audit ledger.")
class AuditReport:
    intact: bool = described("Whether no problem was found.")
    entries: int = described("How many entries were checked.")
    head: str = described("The last entry's hash. Keep it elsewhere, to detect a rewritten chain later.")
    problems: list[str] = described("What is wrong.")


@strawberry.type
class Query:
    @strawberry.field(graphql_type=Caller, description="Who this request's token belongs to.")
    async def me(self, info: Info) -> domain.Caller:
        return await call(info, lambda _, caller: caller)

    @strawberry.field(graphql_type=list[Token], description="Every token. Needs admin.")
    async def tokens(self, info: Info) -> list[domain.Token]:
        return await call(info, access.list_tokens)

    @strawberry.field(graphql_type=connection_of(AuditEntry), description="Audit entries, newest first.")
    async def audit_entries(
        self, info: Info, subject: strawberry.ID | None = None, first: First = 50, after: After = None
    ) -> Page:
        return await paged(info, first, after, audit.list_entries, subject)

    @strawberry.field(
        graphql_type=AuditReport, description="Check the ledger, and that it still holds `head`."
    )
    async def verify_audit(self, info: Info, head: str | None = None) -> ledger.AuditReport:
        return await call(info, audit.verify, head)


@strawberry.type
class Mutation:
    @strawberry.field(description="Make a token. Needs admin.")
    async def create_token(self, info: Info, name: str, role: Role) -> NewToken:
        token, secret = await call(info, access.create_token, name, role)
        return NewToken(token=token, secret=secret)

    @strawberry.field(graphql_type=Token, description="Stop a token from working. Needs admin.")
    async def revoke_token(self, info: Info, id: strawberry.ID) -> domain.Token:
        return await call(info, access.revoke_token, id)
