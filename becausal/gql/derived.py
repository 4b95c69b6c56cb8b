"""Gives every label one type: the one that an area wrote, completed, or one made from its node class."""

import datetime as dt
from collections.abc import Collection
from typing import Any

import strawberry
from strawberry.types import get_object_definition
from strawberry.utils.str_converters import to_camel_case

from becausal.gql.connections import object_type
from becausal.gql.context import Info, described
from becausal.gql.filters import SCALAR_OF
from becausal.gql.lineage import Lineage, lineage_of
from becausal.gql.loading import batched
from becausal.gql.nodes import GraphNode, Node
from becausal.gql.registry import NODE_TYPES, NodeType, id_of
from becausal.gql.relationships import every_node_field, neighbours_field, relationship_field
from becausal.graph.catalogue import labels
from becausal.reasoning.exploring import service
from becausal.schema.access import Role
from becausal.schema.catalogue import Label, Property, plural
from becausal.schema.exploring import USUAL_DEPTH, LineageDirection, Record


def complete_node_types(taken: Collection[str]) -> list[type]:
    """Call it once, after every area is imported. `taken` holds the names of the areas' types."""
    readable = {name: label for name, label in labels().items() if label.read_by}
    for name, label in readable.items():
        if name not in NODE_TYPES:
            made = object_type(f"{name}Node" if name in taken else name, label.description)
            NODE_TYPES[name] = NodeType(made, with_properties=True)
    _add(GraphNode, _shared_fields(""))
    for name, label in readable.items():
        _complete(label, NODE_TYPES[name], readable)
    return [NODE_TYPES[name].type for name in readable]


def every_node_query() -> type:
    fields = {
        f"all{plural(name)}": every_node_field(name, f"Every {name}, current or not.{_needs(label.read_by)}")
        for name, label in labels().items()
        if label.read_by
    }
    return _with_fields("Query", fields)


def _needs(role: Role) -> str:
    return "" if role is Role.READER else f" Needs {role}."


def _complete(label: Label, node_type: NodeType, readable: Collection[str]) -> None:
    definition = get_object_definition(node_type.type, strict=True)
    definition.interfaces = [get_object_definition(each, strict=True) for each in (Node, GraphNode)]
    definition.is_type_of = lambda *_: True
    fields = _shared_fields(label.name)
    written = {field.graphql_name or to_camel_case(field.python_name) for field in definition.fields}
    if "id" not in written:
        fields["id"] = described("Its id.", graphql_type=strawberry.ID)
    if node_type.with_properties:
        fields |= {
            each.name: _property_field(each)
            for each in label.public
            if to_camel_case(each.name) not in {*written, *fields}
        }
    for link in label.relationships:
        if link.other is None or link.other in readable:
            is_free = to_camel_case(link.name) not in written and link.name not in fields
            suffix = "" if is_free else "_node" if link.single else "_connection"
            fields[link.name + suffix] = relationship_field(label.name, link)
    _add(node_type.type, fields)


def _shared_fields(label: str) -> dict[str, Any]:
    async def caption(node: strawberry.Parent[Any], info: Info) -> str:
        record = (
            node
            if isinstance(node, Record)
            else await batched(info, service.get_nodes, id_of(label, node), label)
        )
        return (
            record.caption
            if record
            else str(getattr(node, labels()[label].caption, None) or id_of(label, node))
        )

    async def lineage(
        node: strawberry.Parent[Any],
        info: Info,
        direction: LineageDirection = LineageDirection.UPSTREAM,
        depth: int = USUAL_DEPTH,
        as_of: dt.date | None = None,
    ) -> Any:
        return await lineage_of(info, id_of(label, node), direction, depth, as_of)

    return {
        "caption": strawberry.field(caption, description="What to call it."),
        "lineage": strawberry.field(
            lineage, graphql_type=Lineage, description="What it leans on, or what leans on it."
        ),
        "neighbours": neighbours_field(label),
    }


def _property_field(stored: Property) -> Any:
    kind = SCALAR_OF[stored.kind]
    kind = list[kind] if stored.is_list else kind  # type: ignore[valid-type]
    description = stored.description or f"Its `{stored.name}`."
    return described(description, graphql_type=kind if stored.required else kind | None)


def _add(written: type, fields: dict[str, Any]) -> None:
    definition = get_object_definition(written, strict=True)
    added = get_object_definition(_with_fields(definition.name, fields), strict=True).fields
    definition.fields = [*(field for field in definition.fields if field.python_name not in fields), *added]


def _with_fields(name: str, fields: dict[str, Any]) -> type:
    return object_type(name, "", **fields)
