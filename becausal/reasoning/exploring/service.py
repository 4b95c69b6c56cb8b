"""Reads nodes of any label. A node that the caller may not see is reported as if it did not exist."""

from collections.abc import Sequence

from becausal.graph import exploring
from becausal.graph.catalogue import labels
from becausal.schema.access import Caller, Role
from becausal.schema.base import page_size
from becausal.schema.catalogue import ValueKind
from becausal.schema.errors import InvalidInput, NotFound
from becausal.schema.exploring import LinkCount, LinkDirection, Neighbours, Record, Selection
from becausal.workspace import Workspace

MOST_LINKS = 50_000
Way = tuple[str | None, LinkDirection | None]


def no_such_node(node_id: str) -> NotFound:
    where = "ids are in the `--json` output of any command, and a decision's is its `node_id`"
    return NotFound(f"Nothing has the id {node_id[:80]!r}; {where}.")


def get_nodes(
    ws: Workspace, caller: Caller, ids: Sequence[str], label: str | None = None
) -> dict[str, Record]:
    """Knowing their label makes it quicker."""
    caller.require(Role.READER)
    if label and label not in exploring.visible(caller.role):
        return {}
    return exploring.by_ids(ws.db, caller.role, ids, label)


def get_node(ws: Workspace, caller: Caller, node_id: str) -> Record:
    if found := get_nodes(ws, caller, [node_id]).get(node_id):
        return found
    raise no_such_node(node_id)


def list_nodes(ws: Workspace, caller: Caller, label: str, wanted: Selection) -> tuple[int, list[Record]]:
    """How many match, and one page of them."""
    caller.require(Role.READER)
    if (kind := labels().get(label)) is None or kind.read_by is None:
        raise InvalidInput(f"No kind of node is named {label[:80]!r}; see docs/cypher.md.")
    caller.require(kind.read_by)
    _check(caller, label, wanted)
    return exploring.select(ws.db, label, wanted)


def neighbours(
    ws: Workspace,
    caller: Caller,
    node_id: str,
    *,
    type: str | None = None,
    direction: LinkDirection | None = None,
    label: str | None = None,
    skip: int = 0,
    limit: int = 50,
) -> Neighbours:
    """Its links of any type, both ways, unless narrowed."""
    near = get_node(ws, caller, node_id)
    wanted = Selection(label=label, skip=max(skip, 0), limit=limit)
    return linked(ws, caller, [node_id], near.label, (type, direction), wanted).get(
        node_id, Neighbours(0, [])
    )


def linked(
    ws: Workspace, caller: Caller, ids: Sequence[str], label: str, way: Way, wanted: Selection
) -> dict[str, Neighbours]:
    """One page of links for each of these nodes of one label."""
    caller.require(Role.READER)
    if label not in exploring.visible(caller.role):
        return {}
    _check(caller, wanted.label, wanted)
    pages = exploring.links(ws.db, caller.role, (label, ids), way, wanted, MOST_LINKS + 1)
    if sum(len(page.links) or 1 for page in pages.values()) > MOST_LINKS:
        raise InvalidInput(f"This reads more than {MOST_LINKS:,} links; ask for less, a page at a time.")
    return pages


def count_links(ws: Workspace, caller: Caller, node_id: str) -> list[LinkCount]:
    return exploring.count_links(ws.db, caller.role, get_node(ws, caller, node_id))


def _check(caller: Caller, label: str | None, wanted: Selection) -> None:
    """To filter or sort by a private property would give it away."""
    page_size(wanted.limit)
    kind = exploring.visible(caller.role).get(label or "")
    usable = {each.name for each in kind.public if each.kind is not ValueKind.JSON} if kind else set()
    for name in filter(None, (wanted.order_by, *(each.property for each in wanted.conditions))):
        if name not in (*usable, "id"):
            raise InvalidInput(f"{label or 'A node'} cannot be filtered or sorted by {name[:80]!r}.")
