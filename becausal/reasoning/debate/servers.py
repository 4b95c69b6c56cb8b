"""The MCP servers that research may call. Only an admin registers one, and allows its tools by name."""

import re
from typing import NamedTuple

from becausal.graph import research
from becausal.graph.ledger import Change
from becausal.ingest.sources import connections
from becausal.reasoning.debate.toolbox import Offer, Toolbox, ToolFailed, connection_of
from becausal.schema.access import Caller, Role
from becausal.schema.base import stable_id
from becausal.schema.errors import InvalidInput, NotFound
from becausal.schema.research import OWN_SERVER, ToolServer
from becausal.workspace import Workspace

_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,39}")


class Registration(NamedTuple):
    server: ToolServer
    offers: list[Offer]
    """All of its tools, allowed or not."""


def add_server(ws: Workspace, caller: Caller, server: ToolServer) -> Registration:
    """It replaces one of the same name. The server is asked for its tools first, so a mistake shows now."""
    caller.require(Role.ADMIN)
    if not _NAME.fullmatch(server.name) or server.name == OWN_SERVER:
        raise InvalidInput(
            f"Name the server with up to 40 small letters, digits and hyphens, and not {OWN_SERVER}."
        )
    connections.check(connection_of(server))
    try:
        offers = Toolbox(ws, caller, {server.name: server}).list_offers(server.name)
    except ToolFailed as failure:
        raise InvalidInput(
            f"{server.name} was not registered; check its address and token. {failure}"
        ) from None
    names = [offer.name for offer in offers]
    if unknown := [name for name in server.allowed if name not in names]:
        raise InvalidInput(
            f"{server.name} has no tool {unknown[0][:80]!r}; it offers {', '.join(names)[:500] or 'none'}."
        )
    allowed = tuple(dict.fromkeys(server.allowed))
    saved = server.model_copy(update={"id": stable_id("tool_server", server.name), "allowed": allowed})

    def save(tx: Change) -> None:
        research.save_server(tx, saved)
        tx.about(saved.id, name=saved.name, allowed=list(allowed))

    ws.change(caller, "tool_server.add", save)
    return Registration(saved, offers)


def list_servers(ws: Workspace, caller: Caller) -> list[ToolServer]:
    caller.require(Role.ADMIN)
    return research.servers(ws.db)


def remove_server(ws: Workspace, caller: Caller, name: str) -> ToolServer:
    """What it returned stays, as documents."""
    caller.require(Role.ADMIN)

    def remove(tx: Change) -> ToolServer:
        server = next((each for each in research.servers(tx) if each.name == name), None)
        if server is None:
            raise NotFound(f"No server is named {name[:80]!r}; see `becausal research server list`.")
        research.remove_server(tx, server.id)
        tx.about(server.id, name=server.name)
        return server

    return ws.change(caller, "tool_server.remove", remove)
