"""Finds the node that a person means by a name."""

from contextlib import suppress

from becausal.cli.server import Server
from becausal.schema.errors import NotFound

_BY_OTHER_NAMES = (
    "query ($name: String!) { document(name: $name) { id } }",
    "query ($name: ID!) { decision(id: $name) { id } }",
)


def node_id_of(server: Server, name: str) -> str:
    """`name` is a node's id, a document's name, or a decision's own id."""
    if server.call("query ($id: ID!) { node(id: $id) { id } }", id=name):
        return name
    for query in _BY_OTHER_NAMES:
        with suppress(NotFound):
            return str(server.call(query, name=name)["id"])
    raise NotFound(
        f"Nothing has the id {name[:80]!r}, and no document that name; any command's --json gives ids."
    )
