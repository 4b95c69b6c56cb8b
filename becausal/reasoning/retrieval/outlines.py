"""Where a document's section tree comes from: our own readers, or PageIndex with ours to fall back on."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from redis import RedisError

from becausal.graph import search
from becausal.reasoning.retrieval.pageindex.sdk import tree_from_sdk
from becausal.reasoning.retrieval.pageindex.tree import Heading, Node, place_headings, sections_under
from becausal.schema.documents import Section
from becausal.schema.errors import NotFound, Unavailable
from becausal.schema.ingest import Version
from becausal.workspace import Workspace

_KEPT_SECONDS = 30 * 24 * 3600
_FAILURE_KEPT_SECONDS = 60
"""So that a batch of searches waits for a dead service once, and not once each."""


class Outline(NamedTuple):
    sections: Sequence[Section]
    origin: str = "builtin"
    notice: str | None = None


def _from_sdk(ws: Workspace, version: Version) -> list[Node]:
    pdf = ws.files.get(search.origin(ws.db, version.id).file_hash or "")
    return tree_from_sdk(pdf, ws.settings.retrieval.pageindex.timeout_seconds)


def _from_service(ws: Workspace, version: Version) -> list[Node]:
    from becausal.reasoning.retrieval.pageindex.service import (
        tree_from_service,  # The MCP client is slow to load.
    )

    return tree_from_service(version.content.name.rpartition("/")[2], ws.settings.retrieval.pageindex)


_BACK_ENDS: dict[str, Callable[[Workspace, Version], list[Node]]] = {
    "pageindex-sdk": _from_sdk,
    "pageindex-mcp": _from_service,
}
"""Each gives a PDF's tree of headings with their pages, or raises Unavailable."""


def outline_of(ws: Workspace, version: Version) -> Outline:
    back_end, content = ws.settings.retrieval.outlines, version.content
    if back_end not in _BACK_ENDS or content.format != "pdf":
        return Outline(content.sections)
    found = _remembered(ws, back_end, version)
    if isinstance(found, str):
        notice = f"{back_end} gave no outline of {content.name}, so the built-in one was used: {found}."
        return Outline(content.sections, notice=notice)
    return Outline(sections_under([Heading(*heading) for heading in found], content.text), back_end)


def _remembered(ws: Workspace, back_end: str, version: Version) -> Sequence[tuple[int, int, int]] | str:
    """The headings, or why there are none."""
    key = f"becausal:outline:{back_end}:{version.id}:{version.hash}"
    with suppress(RedisError):
        if isinstance(cached := ws.redis.get(key), bytes | str):
            kept: list[tuple[int, int, int]] | str = json.loads(cached)
            return kept
    found: list[Heading] | str
    try:
        found = place_headings(_BACK_ENDS[back_end](ws, version), version.content.text, version.content.pages)
    except (Unavailable, NotFound) as failure:
        found = str(failure).rstrip(".")
    with suppress(RedisError):
        ws.redis.set(
            key, json.dumps(found), ex=_FAILURE_KEPT_SECONDS if isinstance(found, str) else _KEPT_SECONDS
        )
    return found
