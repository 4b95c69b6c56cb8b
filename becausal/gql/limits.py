"""Refuses an operation that is too large from its text alone, before it is validated or anything is read."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import graphql
from graphql import FieldNode, FragmentDefinitionNode, FragmentSpreadNode, SelectionSetNode
from strawberry.extensions import SchemaExtension

from becausal.schema.errors import InvalidInput

MOST_TOKENS = 5000


class Size(NamedTuple):
    depth: int = 0
    aliases: int = 0
    fields: int = 0
    nodes: int = 0
    """How many would come back if every page were full."""


LARGEST = Size(depth=15, aliases=50, fields=1000, nodes=500_000)
_REFUSALS = {
    "depth": "is nested {:,} deep, and the most is {:,}; use `lineage`, or go on from an id",
    "aliases": "has {:,} aliases, and the most is {:,}; use `nodes(ids:)`, or several requests",
    "fields": "has {:,} fields, counting each use of a fragment, and the most is {:,}; split it",
    "nodes": "could return {:,} nodes, and the most is {:,}; lower `first` in its nested connections",
}


class Limits(SchemaExtension):
    def on_operation(self) -> Iterator[None]:
        self.execution_context.parse_options["max_tokens"] = MOST_TOKENS
        if context := self.execution_context.context:
            context.fetched = 0
        yield

    def on_validate(self) -> Iterator[None]:
        context = self.execution_context
        if context.graphql_document:
            size = _Measure(context.schema._schema, context.graphql_document, context.variables or {}).whole()
            for name, found, most in zip(Size._fields, size, LARGEST, strict=True):
                if found > most:
                    message = f"This operation {_REFUSALS[name].format(found, most)}."
                    raise graphql.GraphQLError(message, extensions={"code": InvalidInput.code})
        yield


class _Measure:
    """The document is not yet known to be valid, so any name in it may be unknown, and fragments may loop."""

    def __init__(self, schema: graphql.GraphQLSchema, document: graphql.DocumentNode, variables: Any) -> None:
        self._schema = schema
        self._variables = dict(variables)
        parts = document.definitions
        self._operations = [each for each in parts if isinstance(each, graphql.OperationDefinitionNode)]
        self._fragments = {
            each.name.value: each for each in parts if isinstance(each, FragmentDefinitionNode)
        }
        self._measured: dict[str, Size] = {}

    def whole(self) -> Size:
        for declared in (
            each for operation in self._operations for each in operation.variable_definitions or ()
        ):
            if declared.default_value:
                default = graphql.value_from_ast_untyped(declared.default_value)
                self._variables.setdefault(declared.variable.name.value, default)
        sizes = [
            self._set(each.selection_set, self._schema.get_root_type(each.operation))
            for each in self._operations
        ]
        return _beside(
            [*sizes, *(self._fragment(name) for name in self._fragments if name not in self._measured)]
        )

    def _set(self, selections: SelectionSetNode | None, parent: Any) -> Size:
        return _beside(
            [self._selection(each, parent) for each in selections.selections] if selections else []
        )

    def _selection(self, selection: Any, parent: Any) -> Size:
        if isinstance(selection, FieldNode):
            return self._field(selection, getattr(parent, "fields", {}).get(selection.name.value))
        if isinstance(selection, FragmentSpreadNode):
            return self._fragment(selection.name.value)
        named = selection.type_condition
        return self._set(
            selection.selection_set, self._schema.get_type(named.name.value) if named else parent
        )

    def _fragment(self, name: str) -> Size:
        if name in self._fragments and name not in self._measured:
            self._measured[name] = Size()
            self._measured[name] = self._selection(self._fragments[name], None)
        return self._measured.get(name, Size())

    def _field(self, node: FieldNode, field: graphql.GraphQLField | None) -> Size:
        inner = self._set(node.selection_set, field and graphql.get_named_type(field.type))
        first = self._first(node, field)
        return Size(
            depth=1 if node.name.value.startswith("__") else inner.depth + 1,
            aliases=inner.aliases + bool(node.alias),
            fields=inner.fields + 1,
            nodes=first * (1 + inner.nodes) if first else inner.nodes,
        )

    def _first(self, node: FieldNode, field: graphql.GraphQLField | None) -> int | None:
        if field is None or "first" not in field.args:
            return None
        given = next((each.value for each in node.arguments or () if each.name.value == "first"), None)
        value = given and graphql.value_from_ast_untyped(given, self._variables)
        usual: int = field.args["first"].extensions["strawberry-definition"].default
        return int(value) if isinstance(value, int | float) and 0 < value < 2**31 else usual


def _beside(sizes: list[Size]) -> Size:
    depths, *rest = zip(Size(), *sizes, strict=True)
    return Size(max(depths), *map(sum, rest))
