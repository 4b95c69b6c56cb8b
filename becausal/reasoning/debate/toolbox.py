"""Research's MCP client: it discovers the tools that it may use, and calls them within a time limit."""

import re
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

import anyio
from mcp import Client, types

from becausal.graph import research
from becausal.ingest.sources import resources
from becausal.ingest.sources.listing import secret_of
from becausal.schema.access import Caller, Role
from becausal.schema.errors import BecausalError
from becausal.schema.research import OWN_SERVER, ToolServer
from becausal.schema.runs import Json
from becausal.schema.sources import Connection, SourceKind
from becausal.schema.wording import printable_line
from becausal.workspace import Workspace

T = TypeVar("T")

_OWN_SECONDS = 600
"""Our first call may have to download and load a model."""
_MOST_PAGES = 20
_LONGEST_DESCRIPTION = 600
_ONE_SELECT = re.compile(r"\s*(?:select|with)\b[^;]*;?\s*", re.I)
_WRITES = re.compile(r"\b(?:insert|update|delete|merge|into|drop|alter|create|truncate|grant|attach)\b", re.I)


class ToolFailed(Exception):
    """It leaves a gap in the dossier, and the research goes on."""


class Offer(NamedTuple):
    """A tool, as its server describes it."""

    server: str
    name: str
    description: str
    schema: Json

    @property
    def required(self) -> list[str]:
        return [str(name) for name in self.schema.get("required") or ()]

    @property
    def gives_evidence(self) -> bool:
        return self.server != OWN_SERVER or self.name not in ("check_policy", "lineage")

    @property
    def sql_parameter(self) -> str | None:
        speaks_sql = re.search(
            r"\bsql(?:ite)?\b|\bSELECT\b", f"{self.name.replace('_', ' ')} {self.description}", re.I
        )
        names = ("sql", "statement", "query") if speaks_sql else ("sql",)
        return next((name for name in names if name in (self.schema.get("properties") or ())), None)


@dataclass
class Toolbox:
    ws: Workspace
    caller: Caller
    servers: dict[str, ToolServer]
    offers: list[Offer] = field(default_factory=list)
    unreachable: dict[str, str] = field(default_factory=dict)
    """Why a registered server's tools, or some of them, cannot be had."""

    def offer(self, server: str, tool: str) -> Offer | None:
        return next((each for each in self.offers if (each.server, each.name) == (server, tool)), None)

    def call(self, server: str, tool: str, arguments: Json) -> types.CallToolResult:
        if (offer := self.offer(server, tool)) is None:
            raise ToolFailed(
                self.unreachable.get(server) or "This tool is not offered, or is no longer allowed."
            )
        if offer.sql_parameter and not is_one_select(str(arguments.get(offer.sql_parameter, ""))):
            raise ToolFailed("The query was not sent, as it is not one SELECT statement.")
        reply = self._using(server, lambda client: client.call_tool(tool, arguments))
        if reply.is_error:
            said = " ".join(part.text for part in reply.content if isinstance(part, types.TextContent))
            raise ToolFailed(f"The tool refused: {self._safe(server, said)}")
        return reply

    def list_offers(self, server: str) -> list[Offer]:
        """All that a registered server has; of our own, those that store nothing."""
        tools = self._using(server, _every_tool)
        return [
            Offer(server, tool.name, (tool.description or "")[:_LONGEST_DESCRIPTION], tool.input_schema)
            for tool in tools
            if server != OWN_SERVER or (tool.annotations and tool.annotations.read_only_hint)
        ]

    def _using(self, server: str, work: Callable[[Client], Awaitable[T]]) -> T:
        """One connection for each call, so that a server that hung or restarted costs only that call."""
        seconds = _OWN_SECONDS if server == OWN_SERVER else self.ws.settings.research.tool_timeout_seconds

        async def connected() -> T:
            with anyio.fail_after(seconds):
                async with self._client(server) as client:
                    return await work(client)

        try:
            return anyio.run(connected)
        except TimeoutError:
            raise ToolFailed(f"It gave no reply within {seconds:g} seconds.") from None
        except BecausalError as error:
            raise ToolFailed(str(error)) from None
        except Exception as error:
            raise ToolFailed(
                f"It could not be reached ({self._safe(server, resources.cause_of(error))})."
            ) from None

    def _client(self, server: str) -> AbstractAsyncContextManager[Client]:
        if server == OWN_SERVER:
            # However much its requester may do, research only reads.
            return Client(self.ws.mcp_server(self.ws, Caller(name=self.caller.name, role=Role.READER)))
        connection = connection_of(self.servers[server])
        return resources.session(
            connection.location, secret_of(connection), self.ws.settings.research.tool_timeout_seconds * 2
        )

    def _safe(self, server: str, said: str) -> str:
        """Another server's words are kept in the graph, and may repeat the token that it was sent."""
        secret = secret_of(connection_of(self.servers[server])) if server in self.servers else None
        return printable_line(said.replace(secret, "…") if secret else said)[:300]


def discover(ws: Workspace, caller: Caller) -> Toolbox:
    toolbox = Toolbox(
        ws, caller, {server.name: server for server in research.servers(ws.db) if server.allowed}
    )
    toolbox.offers += toolbox.list_offers(OWN_SERVER)
    for name, server in toolbox.servers.items():
        try:
            toolbox.offers += _allowed(toolbox, server)
        except ToolFailed as failure:
            toolbox.unreachable[name] = str(failure)
    return toolbox


def _allowed(toolbox: Toolbox, server: ToolServer) -> Iterator[Offer]:
    offers = toolbox.list_offers(server.name)
    if gone := set(server.allowed) - {offer.name for offer in offers}:
        toolbox.unreachable[server.name] = f"It does not offer {', '.join(sorted(gone))}."
    return (offer for offer in offers if offer.name in server.allowed)


async def _every_tool(client: Client) -> list[types.Tool]:
    tools, cursor = [], None
    for _ in range(_MOST_PAGES):
        page = await client.list_tools(cursor=cursor)
        tools += page.tools
        if not (cursor := page.next_cursor):
            break
    return tools


def connection_of(server: ToolServer) -> Connection:
    return Connection(kind=SourceKind.MCP, location=server.url, secret_env=server.secret_env)


def is_one_select(sql: str) -> bool:
    """A guard against a planner's mistake. What a tool can do is for its server's own account to limit."""
    bare = re.sub(r"'[^']*'|\"[^\"]*\"", "''", sql)
    return bool(_ONE_SELECT.fullmatch(bare)) and not _WRITES.search(bare)
