"""What every node's type shares, and the way from an id to a value of that type."""

import asyncio
from collections.abc import Sequence
from typing import Any

import strawberry
from strawberry.types import get_object_definition

from becausal.gql.context import Info, described
from becausal.gql.loading import batched
from becausal.gql.registry import NODE_TYPES
from becausal.reasoning.exploring import service
from becausal.schema.exploring import Identified, Record

_LABEL_OF_CLASS: dict[type, str] = {}


@strawberry.interface(description="An object that `node` can fetch again by its id, as Relay expects.")
class Node:
    id: strawberry.ID = described("Its id, which is unique across all types, and the same in Cypher.")

    @classmethod
    def resolve_type(cls, value: Any, *_: Any) -> str:
        label = value.label if isinstance(value, Record) else _LABEL_OF_CLASS[_class_of(value)]
        return get_object_definition(NODE_TYPES[label].type, strict=True).name


@strawberry.interface(description="A node of the graph. Its type's name is its label.")
class GraphNode(Node):
    """Its fields are those that `derived` gives to every label's type."""


async def load_node(info: Info, node_id: str, label: str | None = None) -> Any:
    """None if there is none that the caller may see."""
    if label and NODE_TYPES[label].load:
        return await _value(info, label, node_id)
    record = await batched(info, service.get_nodes, node_id, label)
    return record and (await typed(info, [record]))[0]


async def typed(info: Info, records: Sequence[Record]) -> list[Any]:
    """Each as its type's resolvers expect it. One that has just been deleted is None."""
    richer = [record for record in records if NODE_TYPES[record.label].load]
    values = await asyncio.gather(*(_value(info, record.label, record.id) for record in richer))
    by_id = {record.id: value for record, value in zip(richer, values, strict=True)}
    return [by_id.get(record.id, record) for record in records]


async def _value(info: Info, label: str, node_id: str) -> Any:
    load = NODE_TYPES[label].load
    value = load and await batched(info, load, node_id)
    if value is not None:
        _LABEL_OF_CLASS[_class_of(value)] = label
    return value


def _class_of(value: Any) -> type:
    return type(value.value if isinstance(value, Identified) else value)
