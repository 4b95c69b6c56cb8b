"""The fields that lead from one node to others. Sibling nodes share one query for each."""

from dataclasses import replace
from enum import Enum
from typing import Any

import strawberry

from becausal.gql.connections import Page, connection_of, window
from becausal.gql.context import Info, call, described, expose
from becausal.gql.filters import filter_type, order_type, selection
from becausal.gql.loading import batched
from becausal.gql.nodes import GraphNode, typed
from becausal.gql.registry import id_of, type_of
from becausal.graph.catalogue import labels
from becausal.reasoning.exploring import service
from becausal.schema.catalogue import Relationship
from becausal.schema.exploring import LinkDirection, Neighbours, Record, Selection

expose(LinkDirection, "Which way a relationship points, seen from one of its ends.")


@strawberry.type(description="A relationship, and the node at its other end.")
class Neighbour:
    type: str = described("The relationship's type.")
    direction: LinkDirection = described("Which way it points.")
    node: GraphNode = described("The other node.")


def relationship_field(label: str, link: Relationship) -> Any:
    far = type_of(link.other) if link.other else GraphNode
    arrow = "-[:{}]->" if link.direction is LinkDirection.OUTGOING else "<-[:{}]-"
    pattern = f"`{arrow.format(link.type)}({':' + link.other if link.other else ''})`"
    description = f"{link.description} {pattern}" if link.description else f"Along {pattern}."

    async def page(info: Info, near: Any, wanted: Selection) -> Page:
        found = await _links(info, near, label, (link.type, link.direction), wanted)
        return await _page(info, found.total, wanted, [each.node for each in found.links], found)

    async def one(near: strawberry.Parent[Any], info: Info) -> Any:
        return next(iter((await page(info, near, Selection(link.other, limit=1))).nodes), None)

    async def of_any_label(
        near: strawberry.Parent[Any], info: Info, first: int = 50, after: str | None = None
    ) -> Page:
        return await page(info, near, selection(None, None, None, first, after))

    async def many(
        near: strawberry.Parent[Any],
        info: Info,
        where: Any = None,
        order_by: Enum | None = None,
        first: int = 50,
        after: str | None = None,
    ) -> Page:
        return await page(info, near, selection(link.other, where, order_by, first, after))

    if link.single:
        return strawberry.field(one, graphql_type=far | None, description=description)
    resolver = _filtered(many, link.other) if link.other else of_any_label
    return strawberry.field(resolver, graphql_type=connection_of(far), description=description)


def neighbours_field(own_label: str) -> Any:
    async def neighbours(
        near: strawberry.Parent[Any],
        info: Info,
        type: str | None = None,
        direction: LinkDirection | None = None,
        label: str | None = None,
        first: int = 50,
        after: str | None = None,
    ) -> Page:
        skip, limit = window(first, after)
        found = await _links(
            info, near, own_label, (type, direction), Selection(label, skip=skip, limit=limit)
        )
        values = await typed(info, [each.node for each in found.links])
        kept = [(each, value) for each, value in zip(found.links, values, strict=True) if value is not None]
        links = [each._replace(node=value) for each, value in kept]
        return Page(links, skip, skip + limit < found.total, found.total, [each.properties for each in links])

    description = "Its relationships of every type, both ways; or those of one type, direction or far label."
    return strawberry.field(neighbours, graphql_type=connection_of(Neighbour), description=description)


def every_node_field(label: str, description: str) -> Any:
    async def every(
        info: Info, where: Any = None, order_by: Enum | None = None, first: int = 50, after: str | None = None
    ) -> Page:
        wanted = selection(label, where, order_by, first, after)
        total, records = await call(info, service.list_nodes, label, wanted)
        info.context.count(len(records))
        return await _page(info, total, wanted, records)

    return strawberry.field(
        _filtered(every, label), graphql_type=connection_of(type_of(label)), description=description
    )


async def linked(info: Info, label: str, near: Any, relationship: str, wanted: Selection) -> list[Record]:
    """For a written field that gives a relationship in a shape of its own."""
    link = labels()[label].relationship(relationship)
    found = await _links(info, near, label, (link.type, link.direction), replace(wanted, label=link.other))
    return [each.node for each in found.links]


def _filtered(resolver: Any, label: str) -> Any:
    resolver.__annotations__ |= {
        "where": filter_type(label) | None,
        "order_by": order_type(label) | None,
    }
    return resolver


async def _links(info: Info, near: Any, label: str, way: service.Way, wanted: Selection) -> Neighbours:
    found = await batched(info, service.linked, id_of(label, near), label, way, wanted) or Neighbours(0, [])
    info.context.count(len(found.links))
    return found


async def _page(
    info: Info, total: int, wanted: Selection, records: list[Record], links: Neighbours | None = None
) -> Page:
    values = await typed(info, records)
    kept = [position for position, value in enumerate(values) if value is not None]
    properties = [links.links[position].properties for position in kept] if links else None
    return Page(
        [values[each] for each in kept], wanted.skip, wanted.skip + wanted.limit < total, total, properties
    )
