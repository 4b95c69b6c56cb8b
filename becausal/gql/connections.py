"""Relay connections: one shape for every long list."""

import base64
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any

import strawberry
from strawberry.scalars import JSON
from strawberry.types.lazy_type import LazyType

from becausal.gql.context import Info, call, described
from becausal.gql.registry import NODE_TYPES, type_of
from becausal.schema.base import LARGEST_PAGE
from becausal.schema.errors import InvalidInput

First = Annotated[int, strawberry.argument(description=f"How many to give, from 1 to {LARGEST_PAGE}.")]
After = Annotated[str | None, strawberry.argument(description="The `endCursor` of the page before.")]
_LONGEST_CURSOR = 16


@strawberry.type(description="Where a page stands in its list.")
class PageInfo:
    has_next_page: bool = described("Whether more follow.")
    has_previous_page: bool = described("Whether any came before.")
    start_cursor: str | None = described("The cursor of its first item.")
    end_cursor: str | None = described("The cursor of its last: pass it as `after`.")


@dataclass(frozen=True)
class Edge:
    cursor: str
    node: Any
    properties: dict[str, Any] | None


@dataclass(frozen=True)
class Page:
    nodes: Sequence[Any]
    skip: int
    more: bool
    total_count: int | None
    link_properties: Sequence[dict[str, Any]] | None = None

    @property
    def edges(self) -> list[Edge]:
        properties = self.link_properties or (None for _ in self.nodes)
        return [
            Edge(_cursor(position), *pair)
            for position, pair in enumerate(zip(self.nodes, properties, strict=True), self.skip + 1)
        ]

    @property
    def page_info(self) -> PageInfo:
        return PageInfo(
            has_next_page=self.more,
            has_previous_page=self.skip > 0,
            start_cursor=_cursor(self.skip + 1) if self.nodes else None,
            end_cursor=_cursor(self.skip + len(self.nodes)) if self.nodes else None,
        )


def window(first: int, after: str | None) -> tuple[int, int]:
    """How many to skip, and how many to give."""
    if not 1 <= first <= LARGEST_PAGE:
        raise InvalidInput(f"`first` is from 1 to {LARGEST_PAGE}, not {first}.")
    try:
        digits = base64.b64decode(after[:_LONGEST_CURSOR], validate=True) if after else b"0"
    except ValueError:
        digits = b""
    if not digits.isdigit():
        raise InvalidInput("`after` is not a cursor; pass the `endCursor` of the page before.")
    return int(digits), first


def page_of(items: Sequence[Any], first: int, after: str | None) -> Page:
    """A page of a list that is already whole."""
    skip, limit = window(first, after)
    return Page(items[skip : skip + limit], skip, skip + limit < len(items), len(items))


async def paged(
    info: Info,
    first: int,
    after: str | None,
    service: Callable[..., Sequence[Any]],
    /,
    *args: Any,
    **kwargs: Any,
) -> Page:
    """A page from `service(ws, caller, *args, skip=, limit=, **kwargs)`."""
    skip, limit = window(first, after)

    def fetch(skip: int, limit: int) -> Awaitable[Sequence[Any]]:
        return call(info, service, *args, skip=skip, limit=limit, **kwargs)

    items = await fetch(skip, min(limit + 1, LARGEST_PAGE))
    more = bool(await fetch(skip + limit, 1)) if len(items) == limit == LARGEST_PAGE else len(items) > limit
    info.context.count(len(items))
    ends_here = not more and (items or not skip)
    return Page(items[:limit], skip, more, skip + len(items) if ends_here else None)


def connection_of(item: Any) -> Any:
    """The type `XConnection`, for `graphql_type`. Its resolver returns a `Page`."""
    if isinstance(item, LazyType):
        return _connection(item.type_name, type_of(item.type_name))
    name = item.__strawberry_definition__.name
    return _connection(name, type_of(name) if name in NODE_TYPES and NODE_TYPES[name].type is item else item)


@cache
def _connection(name: str, item: Any) -> type:
    edge = object_type(
        f"{name}ConnectionEdge",
        "An item, and its place in the list.",
        cursor=described("Pass it as `after` for the items that follow.", graphql_type=str),
        node=described("The item.", graphql_type=item),
        properties=described(
            "Those of the relationship that led here, if one did.", graphql_type=JSON | None
        ),
    )
    return object_type(
        f"{name}Connection",
        f"A page of {name}.",
        nodes=described("Its items.", graphql_type=list[item]),
        edges=described("The same, with their cursors.", graphql_type=list[edge]),  # type: ignore[valid-type]
        page_info=described("Where it stands.", graphql_type=PageInfo),
        total_count=described(
            "How many there are in all; null if that is not yet known.", graphql_type=int | None
        ),
    )


def object_type(name: str, description: str, /, *, is_input: bool = False, **fields: Any) -> type:
    """A type whose fields are not known until the node classes have been read."""
    annotations = {
        key: field.type_annotation.raw_annotation for key, field in fields.items() if not field.base_resolver
    }
    made = type(name, (), {"__annotations__": annotations, "__doc__": description, **fields})
    return (strawberry.input if is_input else strawberry.type)(made, description=description)


def _cursor(position: int) -> str:
    return base64.b64encode(str(position).encode()).decode()
