"""What a node was made from, and what has been made from it."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from operator import itemgetter
from typing import Any

from becausal.graph import lineage
from becausal.graph.exploring import caption
from becausal.reasoning.exploring.service import MOST_LINKS, no_such_node
from becausal.schema.access import Caller, Role
from becausal.schema.errors import InvalidInput
from becausal.schema.exploring import (
    GREATEST_DEPTH,
    LARGEST_LINEAGE,
    USUAL_DEPTH,
    Lineage,
    LineageDirection,
    LineageLink,
    LineageNode,
)
from becausal.workspace import Workspace

_UPSTREAM = {
    LineageDirection.UPSTREAM: (True,),
    LineageDirection.DOWNSTREAM: (False,),
    LineageDirection.BOTH: (True, False),
}

# Thousands are made at once, and these take a third of the constructors' time.
_link, _node = partial(tuple.__new__, LineageLink), partial(tuple.__new__, LineageNode)


def trace(
    ws: Workspace,
    caller: Caller,
    node_id: str,
    direction: LineageDirection = LineageDirection.UPSTREAM,
    depth: int = USUAL_DEPTH,
    as_of: dt.date | None = None,
) -> Lineage:
    """`as_of` leaves out whatever was made after that UTC day, and all that lies beyond it."""
    if found := trace_each(ws, caller, [node_id], direction, depth, as_of).get(node_id):
        return found
    raise no_such_node(node_id)


def trace_each(
    ws: Workspace,
    caller: Caller,
    ids: Sequence[str],
    direction: LineageDirection,
    depth: int,
    as_of: dt.date | None,
) -> dict[str, Lineage]:
    """Several lineages in the same queries. They share the limit on links."""
    caller.require(Role.READER)
    if not 1 <= depth <= GREATEST_DEPTH:
        raise InvalidInput(f"A depth is from 1 to {GREATEST_DEPTH}, not {depth}.")
    most = min(LARGEST_LINEAGE, MOST_LINKS // len(ids))
    found: dict[str, _Found] = {}
    for upstream in _UPSTREAM[direction]:
        for walk in lineage.walk(
            ws.db, caller.role, ids, upstream=upstream, depth=depth, as_of=as_of, most=most + 1
        ):
            found.setdefault(walk.id, _Found(most)).take(walk, -1 if upstream else 1)
    return {start: each.lineage() for start, each in found.items()}


@dataclass
class _Found:
    """One lineage, as its walks come in."""

    most: int
    nodes: dict[str, LineageNode] = field(default_factory=dict)
    links: dict[LineageLink, None] = field(default_factory=dict)
    unexplored: set[str] = field(default_factory=set)
    cut_at: set[int] = field(default_factory=set)

    def take(self, walk: lineage.Walk, sign: int) -> None:
        self.nodes[walk.id] = LineageNode(walk.id, walk.label, caption(walk.label, walk.id, walk.caption), 0)
        ids = {walk.number: walk.id}
        for depth, (links, nodes) in enumerate(walk.levels, 1):
            self._add(links, nodes, sign * depth, ids)
        self.unexplored.update(walk.frontier)

    def _add(self, links: list[list[Any]], reached: list[list[Any]], depth: int, ids: dict[int, str]) -> None:
        nodes, known = self.nodes, self.links
        if len(known) + len(links) > self.most:
            self._cut(depth)
            links = links[: self.most - len(known)]
            kept = {far for _, _, far in links}
            reached = [node for node in reached if node[2] in kept]
        reached.sort(key=itemgetter(1))
        reached.sort(key=itemgetter(0))
        for label, node_id, number, name in reached:
            ids[number] = node_id
            if node_id not in nodes:
                nodes[node_id] = _node((node_id, label, caption(label, node_id, name), depth))
        for near, kind, far in links:
            # Either may be a node that was cut, or that this caller may not see.
            if far in ids and near in ids:
                known[_link((ids[near], kind, ids[far]) if depth < 0 else (ids[far], kind, ids[near]))] = None

    def _cut(self, depth: int) -> None:
        """The query stopped within this level too, so any node of the one before may lead further."""
        if depth not in self.cut_at:
            self.cut_at.add(depth)
            before = depth + 1 if depth < 0 else depth - 1
            self.unexplored.update(node.id for node in self.nodes.values() if node.depth == before)

    def lineage(self) -> Lineage:
        nodes = sorted(self.nodes.values(), key=lambda node: abs(node.depth))
        return Lineage(
            nodes, list(self.links), sorted(self.unexplored & self.nodes.keys()), bool(self.cut_at)
        )
