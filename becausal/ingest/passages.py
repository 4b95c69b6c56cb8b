"""Cuts a document into passages: exact slices that end where sentences do.

Every gap between two sentences is a possible cut. Gaps are closed from the weakest up, for as long as the
joined piece fits. A gap's strength follows from the words beside it and never from its position, so an
edit moves only the cuts near it, and the other passages of a changed file stay as they were.
"""

import re
import zlib
from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise

from becausal.ingest.readers.front_matter import fenced_front_matter
from becausal.language.sentences import Span, sentence_spans, trimmed
from becausal.schema.documents import ParsedDocument, Passage, Section

LONGEST_PASSAGE = 1500
"""In characters. It fits the 512 tokens that the embedder and the reranker read."""

_LONGEST_HEADING = 120
_HEADINGS_IN_CONTEXT = 2
_WORD = re.compile(r"\S{1,200}")
_LINE = re.compile(r"\S(?:[^\n]*\S)?")
_SENTENCE_END = re.compile(r"[.!?…:。！？][\"'”’)\]]*$")


def split_passages(document: ParsedDocument) -> list[Passage]:
    """Passages in order. Between them lies only white space."""
    text = document.text
    spans = [span for start, end in _blocks(document) for span in _join(text, _pieces(text, start, end))]
    page_starts = [page.start for page in document.pages]
    passages = []
    for (start, end), trail in zip(spans, _trails(document, spans), strict=True):
        page = bisect_right(page_starts, start) - 1
        passages.append(
            Passage(
                start=start,
                end=end,
                text=text[start:end],
                page=document.pages[page].number if page >= 0 else None,
                section=trail[-1] if trail else None,
                context=_context(document.title, trail),
            )
        )
    return passages


def _blocks(document: ParsedDocument) -> Iterator[Span]:
    """The stretches that no passage may leave."""
    text = document.text
    pages = {_page_cut(text, page.start, page.end) for page in document.pages}
    sections = {edge for section in document.sections for edge in (section.start, section.end)}
    titles = {section.start: section.title for section in document.sections}
    opened = 0
    for start, end in pairwise(sorted({0, len(text)} | pages | sections)):
        # A heading with nothing under it belongs with the subsection that follows.
        if end in titles and end not in pages and _is_only(titles.get(start), text[start:end]):
            continue
        # Front matter repeats the title, and alone it would outrank the text in a search.
        if end in titles and not start and _is_front_matter(text[:end]):
            continue
        yield opened, end
        opened = end


def _is_front_matter(stretch: str) -> bool:
    return fenced_front_matter(stretch)[1] >= len(stretch.rstrip()) > 0


def _is_only(title: str | None, stretch: str) -> bool:
    return title is not None and len("".join(filter(str.isalnum, stretch[:1000]))) <= len(title)


def _page_cut(text: str, start: int, end: int) -> int:
    """A sentence that runs over a page break stays whole, with the page on which it began."""
    opening = text[start : min(end, start + 400)]
    before = text[max(0, start - 40) : start].rstrip()
    runs_on = re.match(r"\s*([^\W\d_]+)[ ,.]", opening)
    if not (runs_on and runs_on[1].islower() and before) or _SENTENCE_END.search(before):
        return start
    first = next(iter(sentence_spans(opening)), (0, 0))[1]
    ended = _SENTENCE_END.search(opening[:first]) and opening[first:].strip()
    return start + first if ended else start


def _pieces(text: str, start: int, end: int) -> list[Span]:
    """Sentences with their list markers. One that is too long for a passage falls into lines, then words."""
    cuts = sorted({start, end} | {start + stop for _, stop in sentence_spans(text[start:end])})
    sentences = [span for cut in pairwise(cuts) for span in trimmed(text, *cut)]
    return [piece for sentence in sentences for piece in _fitted(text, sentence)]


def _fitted(text: str, span: Span) -> Iterator[Span]:
    if span[1] - span[0] <= LONGEST_PASSAGE:
        yield span
        return
    for line in _LINE.finditer(text, *span):
        if len(line[0]) <= LONGEST_PASSAGE:
            yield line.span()
        else:
            yield from _join(text, [word.span() for word in _WORD.finditer(text, *line.span())])


def _join(text: str, pieces: list[Span]) -> list[Span]:
    # Each run of joined pieces is known at both of its ends, which makes one join constant work.
    other_end = list(range(len(pieces)))
    for gap in sorted(range(len(pieces) - 1), key=lambda gap: _strength(text, pieces[gap], pieces[gap + 1])):
        first, last = other_end[gap], other_end[gap + 1]
        if pieces[last][1] - pieces[first][0] <= LONGEST_PASSAGE:
            other_end[first], other_end[last] = last, first
    joined, first = [], 0
    while first < len(pieces):
        joined.append((pieces[first][0], pieces[other_end[first]][1]))
        first = other_end[first] + 1
    return joined


def _strength(text: str, before: Span, after: Span) -> tuple[bool, bool, int]:
    """A heading or a lead-in holds on to what follows it; a paragraph's end is the best place to cut."""
    left = text[before[0] : before[1]]
    leads_in = left.endswith(":") or not (_SENTENCE_END.search(left[-10:]) or left[-1] in "0123456789)%|")
    paragraph_ends = text.count("\n", before[1], after[0]) > 1
    around = left[-30:] + text[after[0] : min(after[1], after[0] + 30)]
    holds_on = leads_in and len(left) <= _LONGEST_HEADING
    return not holds_on, paragraph_ends, zlib.crc32(around.encode("utf-8", "replace"))


def _trails(document: ParsedDocument, spans: list[Span]) -> Iterator[list[str]]:
    """The headings over each passage, outermost first."""
    waiting = sorted(document.sections, key=lambda section: (section.start, section.level), reverse=True)
    over: list[Section] = []
    for start, end in spans:
        while waiting and waiting[-1].start < end:
            over.append(waiting.pop())
        over = [section for section in over if section.end >= end or section.end > start >= section.start]
        yield [section.title for section in over]


def _context(title: str, trail: list[str]) -> str:
    nearest = [heading[:_LONGEST_HEADING] for heading in trail[-_HEADINGS_IN_CONTEXT:] if heading != title]
    return " > ".join(dict.fromkeys(filter(None, [title[: 3 * _LONGEST_HEADING], *nearest])))
