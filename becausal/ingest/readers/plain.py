"""Text, Markdown and reStructuredText. The text is the file's own, so every quote is found in it verbatim."""

import re
from collections.abc import Callable, Iterator
from itertools import accumulate, pairwise

from markdown_it import MarkdownIt

from becausal.ingest.decoding.text import decode_text
from becausal.ingest.readers.draft import Draft, File, Heading
from becausal.ingest.readers.front_matter import describe, fenced_front_matter, read_top
from becausal.ingest.readers.numbering import LONGEST_HEADING, level_by_wording
from becausal.schema.documents import DateOrigin, Page

_BLOCKS = MarkdownIt("commonmark").disable(["inline", "reference"])
_INLINE = MarkdownIt("commonmark")
_RULE = re.compile(r"([-=~^\"'`#*+_.:])\1{2,}")
_HASHED = re.compile(r"(#{1,6}) +(\S.*)")
_LONE_LINE = re.compile(
    rf"(?:\A\n?|(?<=\n\n))(\S[^\n]{{1,{LONGEST_HEADING + 20}}})(?=\n[ \t]*\n|\n[^\n]{{60}})"
)


def read_markdown(file: File) -> Draft:
    return _read(decode_text(file.data, file.options.encoding), markdown_headings)


def read_rst(file: File) -> Draft:
    return _read(decode_text(file.data, file.options.encoding), underlined_headings)


def read_text(file: File) -> Draft:
    draft = _read(decode_text(file.data, file.options.encoding), text_headings)
    draft.pages = _form_feed_pages(draft.text)
    return draft


def _read(text: str, find_headings: Callable[[str], list[Heading]]) -> Draft:
    fields, start = fenced_front_matter(text)
    draft = Draft(
        text, headings=[Heading(h.title, h.level, h.start + start) for h in find_headings(text[start:])]
    )
    describe(draft, fields, DateOrigin.FRONT_MATTER)
    read_top(draft, start)
    draft.title = (
        draft.title or opening_title(draft.headings, start) or _first_line(text[start : start + 400])
    )
    return draft


def opening_title(headings: list[Heading], start: int = 0) -> str:
    """A heading at the top that no later one outranks or equals; or any, if it opens the document."""
    if not headings or headings[0].start > start + 500:
        return ""
    first = headings[0]
    is_alone = all(other.level > first.level for other in headings[1:])
    return first.title if is_alone or (first.start <= start + 2 and first.level == 1) else ""


def _first_line(top: str) -> str:
    line, blank, _ = re.sub(r"[ \t]+\n", "\n", top).strip().partition("\n\n")
    is_title = blank and "\n" not in line and len(line) <= 100 and line[-1].isalnum() and line[0].isupper()
    return line if is_title else ""


def markdown_headings(text: str) -> list[Heading]:
    starts = _line_starts(text.split("\n"))
    return [
        Heading(_without_markup(content.content), int(opening.tag[1]), starts[opening.map[0]])
        for opening, content in pairwise(_BLOCKS.parse(text))
        if opening.type == "heading_open" and opening.map and opening.level == 0
    ]


def _without_markup(title: str) -> str:
    tokens = _INLINE.parseInline(re.sub(r"\{#[\w-]+\}$", "", title[:1000]))[0].children or []
    return "".join(t.content or " " for t in tokens if t.type in ("text", "code_inline", "softbreak"))


def underlined_headings(text: str) -> list[Heading]:
    """As in reStructuredText, each new style of underline is one level deeper."""
    lines = ["", "", *text.split("\n")]
    starts = _line_starts(lines)
    levels: dict[tuple[str, bool], int] = {}
    headings = []
    for index in range(2, len(lines) - 1):
        above, title, rule = (line.rstrip() for line in lines[index - 1 : index + 2])
        overlined = above == rule
        if _RULE.fullmatch(rule) and _fits(title, rule) and (overlined or not (above or title[0].isspace())):
            level = levels.setdefault((rule[0], overlined), len(levels) + 1)
            headings.append(Heading(title.strip().replace("``", ""), level, starts[index - overlined] - 2))
    return headings


def _fits(title: str, rule: str) -> bool:
    return (
        bool(title) and not _RULE.fullmatch(title) and len(title) <= 200 and len(rule) >= min(len(title), 4)
    )


def text_headings(text: str) -> list[Heading]:
    underlined = underlined_headings(text)
    taken = {heading.start for heading in underlined}
    return sorted(
        underlined + [heading for heading in _lone_headings(text) if heading.start not in taken],
        key=lambda heading: heading.start,
    )


def _lone_headings(text: str) -> Iterator[Heading]:
    for match in _LONE_LINE.finditer(text):
        line = match[1].strip()
        if hashed := _HASHED.match(line):
            yield Heading(hashed[2], len(hashed[1]), match.start(1))
        elif (level := level_by_wording(line)) and (len(line) < 60 or text[match.end() + 1].isspace()):
            yield Heading(line, level, match.start(1))


def _form_feed_pages(text: str) -> list[Page]:
    sheets = text.rstrip().split("\f")
    if len(sheets) == 1:
        return []
    spans = pairwise(_line_starts(sheets))
    return [Page(number=number, start=start, end=end - 1) for number, (start, end) in enumerate(spans, 1)]


def _line_starts(lines: list[str]) -> list[int]:
    return [0, *accumulate(len(line) + 1 for line in lines)]
