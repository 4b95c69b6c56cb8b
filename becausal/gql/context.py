"""What every resolver is given, and the two things that every area needs."""

import asyncio
from collections.abc import Callable
from enum import Enum
from typing import Any, Concatenate, ParamSpec, TypeAlias, TypeVar

import strawberry
from strawberry.fastapi import BaseContext

from becausal.schema.access import Caller
from becausal.workspace import Workspace

P = ParamSpec("P")
T = TypeVar("T")


class Context(BaseContext):
    def __init__(self, ws: Workspace, caller: Caller) -> None:
        super().__init__()
        self.ws = ws
        self.caller = caller


Info: TypeAlias = strawberry.Info[Context, None]


async def call(
    info: Info, service: Callable[Concatenate[Workspace, Caller, P], T], /, *args: P.args, **kwargs: P.kwargs
) -> T:
    """Call a service as this request's caller, in a thread, since services block."""
    return await asyncio.to_thread(service, info.context.ws, info.context.caller, *args, **kwargs)


def described(description: str, **options: Any) -> Any:
    """A field read from the attribute of the same name, so resolvers can return domain values as they are."""
    return strawberry.field(description=description, **options)


def expose(choices: type[Enum], description: str) -> None:
    """Offer a domain enum under its values, so that it reads alike in GraphQL, the CLI and Cypher."""
    strawberry.enum(choices, description=description, graphql_name_from="value")
