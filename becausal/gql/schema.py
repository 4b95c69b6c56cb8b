"""Assembles the schema from its areas."""

import importlib
import pkgutil
from functools import cache
from typing import Any

import strawberry
from graphql import GraphQLError
from strawberry.extensions import ParserCache, ValidationCache
from strawberry.schema.config import StrawberryConfig
from strawberry.tools import merge_types

from becausal.gql import areas
from becausal.gql.errors import CodedErrors, give_code
from becausal.gql.scalars import SCALARS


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

    def root(name: str) -> type:
        return merge_types(name, tuple(vars(module)[name] for module in modules if name in vars(module)))

    extensions: list[Any] = [
        CodedErrors,
        lambda: ParserCache(maxsize=256),
        lambda: ValidationCache(maxsize=256),
    ]
    config = StrawberryConfig(scalar_map=SCALARS)
    return _Schema(
        root("Query"), root("Mutation"), root("Subscription"), extensions=extensions, config=config
    )
