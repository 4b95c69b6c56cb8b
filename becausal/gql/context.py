"""What every resolver is given, and the two things that every area needs."""

import asyncio
from collections.abc import Callable, Hashable
from enum import Enum
from typing import Any, Concatenate, ParamSpec, TypeAlias, TypeVar

import strawberry
from strawberry.dataloader import DataLoader
from strawberry.fastapi import BaseContext

from becausal.schema.access import Caller
from becausal.schema.errors import InvalidInput
from becausal.workspace import Workspace

P = ParamSpec("P")
T = TypeVar("T")

MOST_FETCHED = 50_000


class Context(BaseContext):
    def __init__(self, ws: Workspace, caller: Caller, sign_in: Callable[[], Caller] | None = None) -> None:
        """A socket outlasts the revoking of its token, so it gives `sign_in`, which is asked at each call."""
        super().__init__()
        self.ws = ws
        self.caller = caller
        self.sign_in = sign_in or (lambda: caller)
        self.loaders: dict[Hashable, DataLoader[Any, Any]] = {}
        self.fetched = 0

    def count(self, nodes: int) -> None:
        self.fetched += nodes
        if self.fetched > MOST_FETCHED:
            raise InvalidInput(
                f"This reads more than {MOST_FETCHED:,} nodes; ask for less, a page at a time."
            )


Info: TypeAlias = strawberry.Info[Context, None]


async def call(
    info: Info, service: Callable[Concatenate[Workspace, Caller, P], T], /, *args: P.args, **kwargs: P.kwargs
) -> T:
    """Call a service as this request's caller, in a thread, since services block."""
    return await asyncio.to_thread(lambda: service(info.context.ws, info.context.sign_in(), *args, **kwargs))


def described(description: str, **options: Any) -> Any:
    """A field read from the attribute of the same name, so resolvers can return domain values as they are."""
    return strawberry.field(description=description, **options)


def expose(choices: type[Enum], description: str) -> None:
    """Offer a domain enum under its values, so that it reads alike in GraphQL, the CLI and Cypher."""
    implicit = vars(choices).get("__strawberry_definition__")
    strawberry.enum(choices, description=description, graphql_name_from="value")
    if implicit:
        # An area imported earlier has used it, and holds the definition that strawberry made up then.
        vars(implicit).update(vars(vars(choices)["__strawberry_definition__"]))
        choices.__strawberry_definition__ = implicit  # type: ignore[attr-defined]
