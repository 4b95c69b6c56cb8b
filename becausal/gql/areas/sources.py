"""Sources, and their syncs."""

from datetime import datetime

import strawberry

from becausal.gql.areas.documents import ReadOptionsInput, read_options
from becausal.gql.areas.runs import Run
from becausal.gql.connections import After, First, Page, connection_of, page_of
from becausal.gql.context import Info, call, described, expose
from becausal.gql.nodes import typed
from becausal.gql.registry import node_type
from becausal.gql.relationships import linked
from becausal.ingest.sources import service
from becausal.reasoning.exploring import values
from becausal.schema import runs
from becausal.schema import sources as domain
from becausal.schema.exploring import Selection
from becausal.schema.sources import SourceKind

expose(SourceKind, "What the server reads a source's documents from.")


@strawberry.type(description="How the server reaches a source. Only an admin sees its address and query.")
class SourceAccess:
    kind: SourceKind = described("Its kind.")
    location: str = described("Its path or address.")
    query: str | None = described("A SQL source's query.")
    endpoint: str | None = described("The address of an S3 service other than Amazon's.")
    secret_env: str | None = described("The worker's environment variable that holds its password or token.")
    schedule: str | None = described("Its cron schedule, in UTC.")
    claims: bool = described("Whether its documents are read for claims.")


@strawberry.input(description="How the server is to reach a source. It must hold no credential.")
class NewSource:
    kind: SourceKind = described("Its kind.")
    location: str = described(
        "A folder's full path, s3://BUCKET/PREFIX, a database's URL or an MCP server's."
    )
    name: str | None = described("What to call it; its location by default.", default=None)
    query: str | None = described("For SQL: one SELECT with an `id` column.", default=None)
    endpoint: str | None = described("For S3: the address of a service other than Amazon's.", default=None)
    secret_env: str | None = described(
        "A BECAUSAL_SOURCE_… variable with its password or token.", default=None
    )
    schedule: str | None = described("A cron schedule, in UTC.", default=None)
    claims: bool = described("Whether to read its documents for claims.", default=True)
    options: ReadOptionsInput | None = described("Settles what its files leave open.", default=None)


@node_type(description="Where documents come from.", load=values.get_sources)
class Source:
    id: strawberry.ID = described("Its id.")
    name: str = described("Its name.")
    document_count: int = described("How many current documents it has.")
    connection: SourceAccess | None = described("How it is reached; null if its files are uploaded.")
    next_sync_at: datetime | None = described("When its schedule is next due.")

    @strawberry.field(graphql_type=list[Run], description="Its latest syncs, newest first.")
    async def syncs(self, info: Info, limit: int = 20) -> list[runs.Run]:
        latest = Selection(order_by="created_at", descending=True, limit=limit)
        return await typed(info, await linked(info, "Source", self, "runs_via_synced", latest))


@strawberry.type
class Query:
    @strawberry.field(graphql_type=connection_of(Source), description="Every source.")
    async def sources(self, info: Info, first: First = 50, after: After = None) -> Page:
        return page_of(await call(info, service.list_sources), first, after)

    @strawberry.field(graphql_type=Source, description="A source, by its name or id.")
    async def source(self, info: Info, name: str) -> domain.Source:
        return await call(info, service.get_source, name)


@strawberry.type
class Mutation:
    @strawberry.field(graphql_type=Source, description="Add a source, or change its settings. Needs admin.")
    async def add_source(self, info: Info, source: NewSource) -> domain.Source:
        fields = {key: value for key, value in vars(source).items() if key not in ("name", "options")}
        connection = domain.Connection(**fields, options=read_options(source.options))
        return await call(info, service.add_source, connection, source.name)

    @strawberry.field(
        graphql_type=Run,
        description="Sync a source now. Needs contributor. With `prune`, which needs admin, "
        "missing documents are withdrawn even if most or all are missing.",
    )
    async def sync_source(self, info: Info, name: str, prune: bool = False) -> runs.Run:
        return await call(info, service.start_sync, name, prune=prune)

    @strawberry.field(
        graphql_type=Source, description="Stop reading a source. Its documents stay. Needs admin."
    )
    async def remove_source(self, info: Info, name: str) -> domain.Source:
        return await call(info, service.remove_source, name)
