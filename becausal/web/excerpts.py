"""Cuts a document into blocks for reading, with a quote and the claims marked in them."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from becausal.schema.documents import ParsedDocument

Span = tuple[int, int]

WINDOW = 40_000
"""Characters on one page. A long report is read in parts."""
_BLOCK = re.compile(r"\S.*(?:\n[^\S\n]*\S.*)*")
_LINE = re.compile(r"\S.*")
_WIDEST_WRAP = 200
_LISTED = re.compile(r"\n\s*(?:[-*•|>]|\d+[.)]|[\w -]{1,24}:)")
_HASHES = re.compile(r"#{1,6} +")
_LONGEST_HEADING = 200


class Piece(NamedTuple):
    text: str
    start: int
    quoted: bool
    claimed: bool


class Block(NamedTuple):
    start: int
    kind: str
    """`heading`, `prose`, or `lines` where its line breaks mean something."""
    pieces: list[Piece]
    page: int | None
    """The page that begins here."""


def window(text: str, at: int, quote: Span | None) -> Span:
    """The part that holds `at`, widened so that it cuts neither a line nor the quote."""
    first = min(at, max(len(text) - 1, 0)) // WINDOW * WINDOW
    start, end = _line_end(text, first) if first else 0, _line_end(text, first + WINDOW)
    return (min(start, quote[0]), max(end, quote[1])) if quote else (start, end)


def _line_end(text: str, at: int) -> int:
    found = text.find("\n", at, at + 4000)
    return min(at, len(text)) if found < 0 else found


def blocks(document: ParsedDocument, part: Span, quote: Span | None, claims: Sequence[Span]) -> list[Block]:
    pages = {page.start: page.number for page in document.pages if part[0] <= page.start < part[1]}
    found = []
    for start, end, kind in _spans(document, part):
        begun = [pages.pop(at) for at in list(pages) if at < end]
        pieces = list(_pieces(document.text, (start, end), quote, claims))
        found.append(Block(start, kind, pieces, begun[-1] if begun else None))
    return found


def _spans(document: ParsedDocument, part: Span) -> Iterator[tuple[int, int, str]]:
    text, headings = document.text, {section.start: section.title for section in document.sections}
    for block in _paragraphs(text, part):
        start, end = block.span()
        line = block[0].partition("\n")[0]
        if start in headings and len(line) <= min(len(headings[start]) + 12, _LONGEST_HEADING):
            hashes = _HASHES.match(line)
            yield start + (hashes.end() if hashes else 0), start + len(line), "heading"
            start += len(line) + 1
        if start < end:
            yield start, end, "lines" if _LISTED.search(text, start, end) else "prose"


def _paragraphs(text: str, part: Span) -> Iterator[re.Match[str]]:
    """Text that is not wrapped has a paragraph on each line."""
    for block in _BLOCK.finditer(text, *part):
        is_wrapped = max(map(len, block[0].split("\n"))) <= _WIDEST_WRAP
        yield from [block] if is_wrapped else _LINE.finditer(text, *block.span())


def _pieces(text: str, block: Span, quote: Span | None, claims: Sequence[Span]) -> Iterator[Piece]:
    inside = [claim for claim in claims if claim[0] < block[1] and claim[1] > block[0]]
    marks = (at for span in (*inside, quote or block) for at in span if block[0] < at < block[1])
    for start, end in pairwise(sorted({*block, *marks})):
        quoted = quote is not None and quote[0] <= start < quote[1]
        yield Piece(text[start:end], start, quoted, any(first <= start < last for first, last in inside))
