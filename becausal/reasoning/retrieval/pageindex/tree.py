"""Places the headings of a PageIndex tree, which knows only page numbers, in our text of the document."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from pydantic import AliasChoices, BaseModel, Field

from becausal.schema.documents import Page, Section
from becausal.schema.errors import Unavailable


class Node(BaseModel):
    title: str
    page: int = Field(validation_alias=AliasChoices("start_index", "page_index"))
    nodes: list["Node"] | None = None


class Heading(NamedTuple):
    """Offsets alone, so that a cached outline holds none of a document's words."""

    start: int
    end: int
    level: int


def place_headings(tree: Sequence[Node], text: str, pages: Sequence[Page]) -> list[Heading]:
    """A tree whose headings mostly are not where it says describes some other file of the same name."""
    by_number = {page.number: page for page in pages}
    nodes = [(node, level) for node, level in _flattened(tree, 1) if not node.title.endswith("(intro)")]
    placed = {
        heading.start: heading for node, level in nodes if (heading := _place(node, level, text, by_number))
    }
    if not placed or 2 * len(placed) < len(nodes):
        raise Unavailable("its headings are not on this version's pages")
    return sorted(placed.values())


def sections_under(headings: Sequence[Heading], text: str) -> list[Section]:
    ends, waiting = {}, list[Heading]()
    for heading in headings:
        while waiting and waiting[-1].level >= heading.level:
            ends[waiting.pop()] = heading.start
        waiting.append(heading)
    return [
        Section(
            title=" ".join(text[h.start : h.end].split()),
            level=h.level,
            start=h.start,
            end=ends.get(h, len(text)),
        )
        for h in headings
    ]


def _flattened(tree: Sequence[Node], level: int) -> Iterator[tuple[Node, int]]:
    for node in tree:
        yield node, level
        yield from _flattened(node.nodes or [], level + 1)


def _place(node: Node, level: int, text: str, pages: Mapping[int, Page]) -> Heading | None:
    page, words = pages.get(node.page), re.findall(r"\w+", node.title[:300])
    if not (page and words):
        return None
    wording = r"\W{0,6}".join(words)
    # The same words often occur in a sentence above the heading, so a line that opens with them comes first.
    for pattern in (rf"^{wording}\b", rf"\b{wording}\b"):
        if match := re.compile(pattern, re.I | re.M).search(text, page.start, page.end):
            return Heading(*match.span(), level)
    return None
