"""Reads a long list from the server, a page at a time."""

import sys
from collections.abc import Iterator
from typing import Any

from becausal.cli.server import Json, Server

_PAGE = 1000
PAGE_INFO = "pageInfo { hasNextPage endCursor }"


def pages(server: Server, query: str, most: int = sys.maxsize, **variables: Any) -> Iterator[Json]:
    """`query` takes `$first` and `$after`, and selects a connection's `nodes` and `PAGE_INFO`."""
    after = None
    for given in range(0, most, _PAGE):
        page = server.call(query, first=min(_PAGE, most - given), after=after, **variables)
        yield from page["nodes"]
        if not page["page_info"]["has_next_page"]:
            return
        after = page["page_info"]["end_cursor"]
