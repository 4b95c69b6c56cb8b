"""Carries MCP between standard input and output and the server's `/mcp`. It knows no tool."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any, TypeVar

import anyio
import httpx2
from mcp import Client, MCPError, types
from mcp.client.streamable_http import streamable_http_client
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from becausal.client._graphql import Endpoint
from becausal.schema.errors import Unavailable

T = TypeVar("T")

_SECONDS_A_CALL = 600


def bridge(url: str, token: str) -> None:
    """Returns when the agent closes its end."""
    anyio.run(_serve, _Upstream(Endpoint(url, token, _SECONDS_A_CALL)))


class _Upstream:
    """A connection for each request, so that the agent's session outlives a restart of the server."""

    def __init__(self, endpoint: Endpoint) -> None:
        self._url, self._options = endpoint.url, endpoint.options

    async def ask(self, work: Callable[[Client], Awaitable[T]]) -> T:
        try:
            async with self._connected() as client:
                return await work(client)
        except Exception as error:
            raise Unavailable(
                f"{self._url} is not answering, or no longer takes this token; run `becausal doctor`."
            ) from error

    @asynccontextmanager
    async def _connected(self) -> AsyncIterator[Client]:
        http = httpx2.AsyncClient(
            headers=self._options["headers"],
            timeout=httpx2.Timeout(_SECONDS_A_CALL, connect=10),
            trust_env=self._options["trust_env"],
        )
        transport = streamable_http_client(f"{self._url}/mcp", http_client=http)
        async with http, Client(transport, validate_tool_results=False) as client:
            yield client


async def _serve(upstream: _Upstream) -> None:
    async def introduction(client: Client) -> tuple[types.Implementation | None, str | None]:
        return client.server_info, client.instructions

    async def list_tools(*_: object) -> types.ListToolsResult:
        try:
            return types.ListToolsResult(tools=(await upstream.ask(lambda client: client.list_tools())).tools)
        except Unavailable as error:
            raise MCPError(types.INTERNAL_ERROR, str(error)) from None

    async def call_tool(_: object, call: types.CallToolRequestParams) -> types.CallToolResult:
        try:
            return await upstream.ask(lambda client: client.call_tool(call.name, call.arguments))
        except Unavailable as error:
            return types.CallToolResult(
                content=[types.TextContent(text=f"{error.code}: {error}")], is_error=True
            )

    about, instructions = await upstream.ask(introduction)
    server: Server[Any] = Server(
        "becausal",
        version=about.version if about else "",
        instructions=instructions,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )
    async with stdio_server() as (incoming, outgoing):
        await server.run(incoming, outgoing, server.create_initialization_options())
