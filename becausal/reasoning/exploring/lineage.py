"""What a node was made from, and what has been made from it."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, field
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
    found = {each: _Found(each, min(LARGEST_LINEAGE, MOST_LINKS // len(ids))) for each in ids}
    for upstream in _UPSTREAM[direction]:
        starts = [each.begin() for each in found.values()]
        for reached in range(0, depth, lineage.LEVELS_AT_ONCE):
            walks = lineage.walk(
                ws.db, caller.role, starts, upstream=upstream, depth=depth - reached, as_of=as_of
            )
            onward = (found[walk.id].take(walk, reached, upstream) for walk in walks)
            if not (starts := [start for start in onward if start]):
                break
        for start in starts:
            found[start.id].unexplored.update(node for _, node in start.resumed)
    return {each.start: each.lineage() for each in found.values() if each.nodes}


@dataclass
class _Found:
    """One lineage, as its walks come in."""

    start: str
    most: int
    nodes: dict[str, LineageNode] = field(default_factory=dict)
    links: dict[LineageLink, None] = field(default_factory=dict)
    explored: set[str] = field(default_factory=set)
    unexplored: set[str] = field(default_factory=set)
    truncated: bool = False

    def begin(self) -> lineage.Start:
        self.explored = {self.start}
        return lineage.Start(self.start, self.most + 1, [])

    def take(self, walk: lineage.Walk, reached: int, upstream: bool) -> lineage.Start | None:
        """Where to go on from, if anywhere."""
        label, name = walk.start
        if label and not self.nodes:
            self.nodes[self.start] = LineageNode(self.start, label, caption(label, self.start, name), 0)
        used = 0
        for depth, level in enumerate(walk.levels, reached + 1):
            used += self._add(level, -depth if upstream else depth)
        frontier = [pair for pair in walk.frontier if pair[1] not in self.explored]
        self.truncated |= used > self.most
        if self.truncated:
            self.unexplored.update(node for _, node in frontier)
        return lineage.Start(self.start, self.most + 1, frontier) if frontier and not self.truncated else None

    def _add(self, level: list[list[Any]], depth: int) -> int:
        nodes, links, used = self.nodes, self.links, 0
        for far, label, name, ways in level:
            used += len(ways)
            for near, kind in ways:
                self.explored.add(near)
                if len(links) >= self.most or near not in nodes:
                    self.truncated = True
                    self.unexplored.add(near)
                    continue
                links[LineageLink(near, kind, far) if depth < 0 else LineageLink(far, kind, near)] = None
                if far not in nodes:
                    nodes[far] = LineageNode(far, label, caption(label, far, name), depth)
        return used

    def lineage(self) -> Lineage:
        nodes = sorted(
            self.nodes.values(), key=lambda node: (abs(node.depth), node.depth, node.label, node.id)
        )
        return Lineage(nodes, list(self.links), sorted(self.unexplored & self.nodes.keys()), self.truncated)
