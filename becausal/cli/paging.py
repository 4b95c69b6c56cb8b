"""Reads a long list from the server, a page at a time."""

from collections.abc import Iterator
from typing import Any

from becausal.cli.server import Json, Server

_PAGE = 1000


def paged(server: Server, query: str, most: int, **variables: Any) -> Iterator[Json]:
    """`query` takes `$skip` and `$limit`."""
    for skip in range(0, most, _PAGE):
        yield from (page := server.call(query, skip=skip, limit=min(_PAGE, most - skip), **variables))
        if len(page) < _PAGE:
            return
