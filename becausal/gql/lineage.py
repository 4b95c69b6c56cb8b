"""The types of a lineage, and the field by which every node gives its own."""

import asyncio
import datetime as dt
from typing import Annotated, Any

import strawberry
from strawberry.scalars import JSON

from becausal.gql.context import Info, described, expose
from becausal.gql.loading import batched
from becausal.gql.nodes import GraphNode, load_node
from becausal.reasoning.exploring.lineage import trace_each
from becausal.reasoning.exploring.prov import to_prov
from becausal.reasoning.exploring.service import no_such_node
from becausal.schema import exploring as domain
from becausal.schema.exploring import GREATEST_DEPTH, LARGEST_LINEAGE, LineageDirection

expose(LineageDirection, "Upstream is what a node was made from; downstream is what has been made from it.")

Depth = Annotated[
    int, strawberry.argument(description=f"How many links to follow, at most {GREATEST_DEPTH}.")
]
AsOf = Annotated[
    dt.date | None, strawberry.argument(description="Leave out what was made after this UTC day.")
]


@strawberry.type(description="A node, and how far it is from where a lineage starts.")
class LineageNode:
    id: strawberry.ID = described("Its id.")
    label: str = described("Its label, which is the name of its type.")
    caption: str = described("What to call it.")
    depth: int = described("The fewest links from the start: negative upstream, positive downstream.")

    @strawberry.field(graphql_type=GraphNode | None, description="The node itself, with all its fields.")
    async def node(self, info: Info) -> Any:
        return await load_node(info, self.id, self.label)


@strawberry.type(description="One node leans on another, whichever way their relationship is stored.")
class LineageLink:
    dependent: strawberry.ID = described("What was made.")
    type: str = described("The relationship's type.")
    basis: strawberry.ID = described("What it was made from.")


@strawberry.type(description="The nodes that provenance links lead to from one node. Each is given once.")
class Lineage:
    links: list[LineageLink] = described("The links among them.")
    unexplored: list[strawberry.ID] = described("Nodes that may lead further, but the depth or size ran out.")
    truncated: bool = described(f"Whether it was cut short for its size: {LARGEST_LINEAGE:,} links at most.")

    @strawberry.field(
        graphql_type=list[LineageNode],
        description="The start and then the nearest first; all, or of some labels.",
    )
    @staticmethod
    def nodes(
        lineage: strawberry.Parent[domain.Lineage], labels: list[str] | None = None
    ) -> list[domain.LineageNode]:
        return [node for node in lineage.nodes if labels is None or node.label in labels]

    @strawberry.field(graphql_type=JSON, description="The whole of it, as W3C PROV-JSON.")
    @staticmethod
    async def prov(lineage: strawberry.Parent[domain.Lineage]) -> dict[str, Any]:
        return await asyncio.to_thread(to_prov, lineage)


async def lineage_of(
    info: Info, node_id: str, direction: LineageDirection, depth: int, as_of: dt.date | None
) -> domain.Lineage:
    if (found := await batched(info, trace_each, node_id, direction, depth, as_of)) is None:
        raise no_such_node(node_id)
    info.context.count(len(found.nodes))
    return found
