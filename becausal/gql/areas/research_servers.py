"""The MCP servers that research may call."""

import strawberry

from becausal.gql.context import Info, call, described
from becausal.gql.registry import node_type
from becausal.reasoning.debate import servers
from becausal.schema import research as domain


@node_type(description="An MCP server that an admin has registered for research.")
class ToolServer:
    name: str = described("What plans call it.")
    url: str = described("Its address.")
    allowed: list[str] = described("The tools that research may call.")
    secret_env: str | None = described("The server's environment variable that holds its token.")


@strawberry.type(description="A tool, as its own server describes it.")
class OfferedTool:
    name: str = described("Its name.")
    description: str = described("What its server says of it.")


@strawberry.type(description="A server that has just been registered.")
class ToolServerRegistration:
    server: ToolServer = described("What was stored.")
    offers: list[OfferedTool] = described("All of its tools, allowed or not.")


@strawberry.type
class Query:
    @strawberry.field(graphql_type=list[ToolServer], description="The registered servers. Needs admin.")
    async def tool_servers(self, info: Info) -> list[domain.ToolServer]:
        return await call(info, servers.list_servers)


@strawberry.type
class Mutation:
    @strawberry.mutation(
        graphql_type=ToolServerRegistration,
        description="Register or replace a server. Only `allowed` tools are called. Needs admin.",
    )
    async def add_tool_server(
        self, info: Info, name: str, url: str, allowed: list[str], secret_env: str | None = None
    ) -> servers.Registration:
        server = domain.ToolServer(name=name, url=url, allowed=tuple(allowed), secret_env=secret_env)
        return await call(info, servers.add_server, server)

    @strawberry.mutation(description="Stop calling a server. What it returned stays. Needs admin.")
    async def remove_tool_server(self, info: Info, name: str) -> strawberry.ID:
        return strawberry.ID((await call(info, servers.remove_server, name)).id)
