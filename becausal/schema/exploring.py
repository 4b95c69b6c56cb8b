"""Any node of the graph, its links, and its lineage.

These are named tuples and dataclasses because one reply holds thousands, straight from the database.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Literal, NamedTuple

USUAL_DEPTH = 10
GREATEST_DEPTH = 25
LARGEST_LINEAGE = 10_000
"""Links. A larger lineage is cut short, nearest first, and says so."""


@dataclass(frozen=True)
class Record:
    """A stored node, with the properties that the caller may see."""

    label: str
    id: str
    caption: str
    properties: dict[str, Any]


class Identified:
    """A part of a larger value, with the id of the node that stores it."""

    def __init__(self, id: str, value: Any) -> None:
        self.id = id
        self.value = value

    def __getattr__(self, name: str) -> Any:
        return getattr(self.value, name)


class LinkDirection(StrEnum):
    OUTGOING = "outgoing"
    INCOMING = "incoming"


class Neighbour(NamedTuple):
    type: str
    direction: LinkDirection
    properties: dict[str, Any]
    """The relationship's own."""
    node: Record


class Neighbours(NamedTuple):
    """One page of a node's links."""

    total: int
    links: list[Neighbour]


class LinkCount(NamedTuple):
    type: str
    direction: LinkDirection
    label: str
    """Of the nodes at the other end."""
    total: int


class Condition(NamedTuple):
    property: str
    test: Literal["eq", "in", "contains", "gte", "lte", "isNull"]
    value: Any


@dataclass(frozen=True)
class Selection:
    """Which nodes, in what order. Without `order_by`, in their label's own."""

    label: str | None = None
    conditions: tuple[Condition, ...] = ()
    order_by: str | None = None
    descending: bool = False
    skip: int = 0
    limit: int = 50


class LineageDirection(StrEnum):
    UPSTREAM = "upstream"
    DOWNSTREAM = "downstream"
    BOTH = "both"


class LineageNode(NamedTuple):
    id: str
    label: str
    caption: str
    depth: int
    """Links from the start: negative upstream, positive downstream."""


class LineageLink(NamedTuple):
    """`dependent` leans on `basis`, whichever way the relationship is stored."""

    dependent: str
    type: str
    basis: str


@dataclass(frozen=True)
class Lineage:
    nodes: list[LineageNode]
    """The start, and then the nearest first."""
    links: list[LineageLink]
    unexplored: list[str]
    """The nodes whose own links were not followed, because the depth or the size ran out."""
    truncated: bool
    """Whether it was cut short for its size."""

    @property
    def start(self) -> LineageNode:
        return self.nodes[0]
