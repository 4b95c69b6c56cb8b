"""Assembles the schema from its areas, and from the node classes."""

import importlib
import pkgutil
from functools import cache
from types import ModuleType
from typing import Any

import strawberry
from graphql import GraphQLError
from strawberry.extensions import ParserCache, ValidationCache
from strawberry.schema.config import StrawberryConfig
from strawberry.tools import merge_types
from strawberry.types import get_object_definition

from becausal.gql import areas
from becausal.gql.derived import complete_node_types, every_node_query
from becausal.gql.errors import CodedErrors, give_code
from becausal.gql.executing import Executor
from becausal.gql.limits import Limits
from becausal.gql.registry import read_field
from becausal.gql.scalars import SCALARS

_ROOTS = {
    "Query": "Reads. A field needs only the reader role, unless it says otherwise.",
    "Mutation": "Changes. Each leaves an entry in the audit ledger, or starts a run that does.",
    "Subscription": "Streams, over a WebSocket.",
}


class _Schema(strawberry.Schema):
    def process_errors(self, errors: list[GraphQLError], execution_context: Any = None) -> None:
        """A subscription's errors pass only here. Unlike the default, it logs faults and not mistakes."""
        for error in errors:
            give_code(error)


@cache
def build_schema() -> strawberry.Schema:
    modules = [
        importlib.import_module(f"{areas.__name__}.{found.name}")
        for found in pkgutil.iter_modules(areas.__path__)
    ]
    node_types = complete_node_types(_type_names(modules))

    def root(name: str, *more: type) -> type:
        merged = merge_types(
            name, (*(vars(module)[name] for module in modules if name in vars(module)), *more)
        )
        get_object_definition(merged, strict=True).description = _ROOTS[name]
        return merged

    extensions: list[Any] = [
        CodedErrors,
        Limits,
        lambda: ParserCache(maxsize=256),
        lambda: ValidationCache(maxsize=256),
    ]
    return _Schema(
        root("Query", every_node_query()),
        root("Mutation"),
        root("Subscription"),
        types=node_types,
        extensions=extensions,
        execution_context_class=Executor,
        config=StrawberryConfig(scalar_map=SCALARS, default_resolver=read_field),
    )


def _type_names(modules: list[ModuleType]) -> set[str]:
    classes = (each for module in modules for each in vars(module).values() if isinstance(each, type))
    return {
        each.__strawberry_definition__.name for each in classes if hasattr(each, "__strawberry_definition__")
    }
