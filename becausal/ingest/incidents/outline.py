"""Cuts a report into items, each under the part that its heading, label or table row names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from becausal.ingest.incidents.labels import Part, part_named
from becausal.schema.documents import ParsedDocument

_LINE = re.compile(r"[^\n]+")
_MARKER = re.compile(r"([ \t>]*)((?:[-*+•]|\d{1,2}[.)])[ \t]+)?")
_LABEL = re.compile(
    r"\|\s*(?P<cell>[^|]{1,60})\|\s*"
    r"|(?:\*\*|__)(?P<bold>[^*_]{1,60})(?:\*\*|__)(?:(?<=:..)|\s*(?::|[-–—] |$))\s*"
    r"|(?P<plain>[A-Za-z][^:.]{1,58})(?::\s+|[:?]?$)"
)
_NOT_PROSE = re.compile(r"[-=|:+~\s]*|\W*(\w+ ){0,2}\w+\s*:\s*(\[[^\]]*\]\()?https?://.*", re.S)
_OPEN_ENDED = re.compile(r"(?:,|\b(?:the|a|an|of|to|in|on|by|and|for|with|from|was|were))$")
_WRAPPED_WIDTHS = range(65, 120)


@dataclass(frozen=True)
class Item:
    """A paragraph, a list item or a table row, without its marker and label."""

    start: int
    end: int
    part: Part | None
    label: str = ""
    is_nested: bool = False


@dataclass(frozen=True)
class _Field:
    part: Part | None
    label: str
    indent: int = -1
    is_one_paragraph: bool = False


def items_in(document: ParsedDocument, start: int, end: int) -> list[Item]:
    return list(_Outliner(document).items(start, end))


class _Outliner:
    def __init__(self, document: ParsedDocument) -> None:
        self._text = document.text
        self._sections = {section.start: section for section in document.sections}
        self._headings: list[tuple[int, _Field]] = [(0, _Field(None, ""))]
        self._field: _Field | None = None
        self._list_indent: int | None = None

    def items(self, start: int, end: int) -> Iterator[Item]:
        pending: Item | None = None
        for line in self._lines(start, end):
            item = self._read(line)
            if pending and item and self._continues(pending, item):
                pending = replace(pending, end=item.end)
                continue
            if pending:
                yield pending
            pending = item
        if pending:
            yield pending

    def _lines(self, start: int, end: int) -> Iterator[re.Match[str]]:
        """All but code, which is pasted output and not the author's account."""
        fenced = False
        for line in _LINE.finditer(self._text, start, end):
            fences = line[0].count("```")
            if not fenced and not line[0].lstrip().startswith("```") and line[0].strip():
                yield line
            fenced ^= fences % 2 == 1

    def _read(self, line: re.Match[str]) -> Item | None:
        if section := self._sections.get(line.start()):
            self._enter(section.level, section.title)
            return None
        marker = _MARKER.match(line[0])
        assert marker
        indent, start = len(marker[1]), line.start() + marker.end()
        after_gap = self._text.endswith("\n\n", 0, line.start())
        is_full = self._field and (self._field.is_one_paragraph or self._list_indent is not None)
        if is_full and after_gap and not marker[2] and not indent:
            self._field = None
        end = line.start() + len(line[0].rstrip(" \t\r|"))
        start = self._past_label(start, end, indent, is_listed=bool(marker[2]))
        if start >= end or _NOT_PROSE.fullmatch(self._text, start, end):
            return None
        if self._list_indent is None and marker[2] and start == line.start() + marker.end():
            self._list_indent = indent
        field = self._field or self._headings[-1][1]
        is_nested = self._list_indent is not None and indent > self._list_indent
        return Item(start, end, field.part, field.label, is_nested)

    def _enter(self, level: int, title: str) -> None:
        self._headings = [heading for heading in self._headings if heading[0] < level]
        part = part_named(title)
        self._headings.append((level, _Field(part, title) if part else self._headings[-1][1]))
        self._field = self._list_indent = None

    def _past_label(self, start: int, end: int, indent: int, is_listed: bool) -> int:
        found = _LABEL.match(self._text, start, end)
        if not found:
            return start
        label = found["cell"] or found["bold"] or found["plain"]
        part = part_named(label)
        within = self._field or self._headings[-1][1]
        # Inside a list, "Fix: add a test" is one more item and starts no new part.
        is_inner = is_listed and (indent > within.indent if self._field else within.part is Part.FOLLOW_UPS)
        is_header_row = bool(found["cell"]) and within.part is Part.FOLLOW_UPS
        if (
            (is_inner and part is not Part.DURATION)
            or is_header_row
            or not (part or (found["bold"] and self._field))
        ):
            return start
        self._field = _Field(part, label, indent, is_one_paragraph=found.end() < end)
        self._list_indent = None
        return found.end()

    def _continues(self, before: Item, item: Item) -> bool:
        """Whether a line is the rest of a hard-wrapped one."""
        gap = self._text[before.end : item.start]
        if gap.strip() or gap.count("\n") != 1 or self._text[item.start] == "|":
            return False
        above = self._text[max(before.start, before.end - 200) : before.end].rsplit("\n", 1)[-1]
        is_cut = len(above) in _WRAPPED_WIDTHS and self._text[item.start].isalpha()
        return self._text[item.start].islower() or bool(_OPEN_ENDED.search(above)) or is_cut
