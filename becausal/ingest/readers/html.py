"""Web pages: what a reader sees of the content, without the site around it."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from lxml import etree, html

from becausal.ingest.decoding.faults import Unreadable
from becausal.ingest.decoding.text import decode_text
from becausal.ingest.readers.draft import Composer, Draft, File, one_line, raised
from becausal.ingest.readers.front_matter import describe, field_key, read_top
from becausal.ingest.readers.metadata import meaningful_title
from becausal.ingest.readers.plain import opening_title
from becausal.ingest.readers.rows import table_lines
from becausal.schema.documents import DateOrigin

_CHARSET = re.compile(rb"""(?:charset|encoding)\s*=\s*["']?([\w-]{2,30})""", re.I)
_UNSEEN = frozenset(
    {"head", "title", "script", "style", "noscript", "template", "svg", "iframe", "object", "xml"}
    | {"nav", "button", "select", "textarea", "del"}
)
_BLOCKS = frozenset(
    {"body", "p", "div", "section", "article", "main", "aside", "header", "footer", "blockquote", "hr"}
    | {"ul", "ol", "dl", "dt", "dd", "li", "table", "tr", "td", "th", "caption", "figure", "figcaption"}
    | {"address", "form", "fieldset", "details", "summary", "center"}
)
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_SITE_ROLES = ("navigation", "banner", "contentinfo", "search")
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.I)
_BREAK = "\0"
"""Stands for <br> while white space is collapsed. Decoded text holds none of its own."""
_META_DATES = (
    "articlepublishedtime",
    "datepublished",
    "dctermscreated",
    "dctermsdate",
    "dcdate",
    "date",
    "pubdate",
)
_LINKED_DATE = re.compile(r'"datePublished"\s*:\s*"([^"]{4,40})"')
_WIDEST_SPAN = 20


def read_html(file: File) -> Draft:
    declared = _CHARSET.search(file.data[:4096])
    name = declared[1].decode() if declared and not declared[1].lower().startswith(b"utf") else None
    return html_draft(decode_text(file.data, file.options.encoding, name))


def html_draft(markup: str) -> Draft:
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    # Text after an early </body> or </html> is shown by browsers, and would be dropped by the parser.
    root = etree.fromstring(re.sub(r"(?i)</(?:body|html)\s*>", "", markup).encode() or b" ", parser)
    if any("depth" in error.message for error in parser.error_log):
        raise Unreadable("its tags are nested too deeply to be read whole; save the page as PDF or text")
    if root is None:
        return Draft()
    for mark in (mark for sup in root.iter("sup") for mark in (sup, *sup)):
        mark.text = raised(mark.text or "")
    draft = _Page(root).draft()
    meta = {
        field_key(m.get("name") or m.get("property") or ""): m.get("content", "") for m in root.iter("meta")
    }
    describe(draft, {key: value for key, value in meta.items() if "summary" in key}, DateOrigin.METADATA)
    draft.title = opening_title(draft.headings) or meaningful_title(root.findtext("head/title"))
    stated = [meta[key] for key in _META_DATES if meta.get(key)] + _LINKED_DATE.findall(markup)
    if stated:
        draft.dates[DateOrigin.METADATA] = stated[0]
    read_top(draft)
    return draft


class _Page:
    """Walks the tree without recursion, since pages nest deeply."""

    def __init__(self, root: Any) -> None:
        mains = root.findall(".//main")
        self._root = mains[0] if len(mains) == 1 and "".join(mains[0].itertext()).strip() else root
        self._composer = Composer()
        self._pending: list[str] = []
        self._marker = ""
        self._counts: Counter[Any] = Counter()

    def draft(self) -> Draft:
        walk = etree.iterwalk(self._root, events=("start", "end"))
        for event, element in walk:
            if event == "end":
                if element.tag in _BLOCKS:
                    self._flush()
                self._pending.append("" if element is self._root else element.tail or "")
            elif _is_unseen(element) or self._wrote_whole(element):
                walk.skip_subtree()
            else:
                self._open(element)
        self._flush()
        return self._composer.draft()

    def _open(self, element: Any) -> None:
        if element.tag in _BLOCKS:
            self._flush()
        if element.tag == "li":
            self._marker = self._marker_in(element.getparent())
        self._pending.append(_BREAK if element.tag == "br" else element.text or "")

    def _marker_in(self, items: Any) -> str:
        if items.tag != "ol" or items.get("type", "1") != "1":
            return "- "
        start = items.get("start", "")
        self._counts[items] += 1
        return f"{self._counts[items] + (int(start) - 1 if re.fullmatch('[0-9]{1,6}', start) else 0)}. "

    def _wrote_whole(self, element: Any) -> bool:
        if element.tag not in _HEADINGS and element.tag != "pre" and not _is_data_table(element):
            return False
        self._flush()
        if element.tag == "pre":
            self._composer.write("".join(_texts(element, "\n")).strip("\n"))
        elif element.tag == "table":
            self._composer.write(
                _text(element.find("caption")) if element.find("caption") is not None else ""
            )
            self._composer.lines(table_lines(list(_rows(element))))
        else:
            self._composer.heading(_text(element).removesuffix("¶"), _HEADINGS[element.tag])
        return True

    def _flush(self) -> None:
        lines = "\n".join(one_line(line) for line in "".join(self._pending).replace("\xad", "").split(_BREAK))
        self._pending.clear()
        if text := re.sub(r"\n{3,}", "\n\n", lines).strip():
            self._composer.write(self._marker + text)
            self._marker = ""


def _is_unseen(element: Any) -> bool:
    if element.tag in _UNSEEN or (element.tag == "footer" and element.getparent().tag == "body"):
        return True
    return bool(element.attrib) and (
        element.get("hidden") is not None
        or element.get("role") in _SITE_ROLES
        or _HIDDEN.search(element.get("style", "")) is not None
    )


def _is_data_table(element: Any) -> bool:
    """Tables also lay out pages and e-mails; those hold other tables, headings, or one cell a row."""
    if element.tag != "table" or element.get("role") == "presentation":
        return False
    if next(element.iterdescendants("table", *_HEADINGS), None) is not None:
        return False
    wide_rows = sum(len(row) > 1 for row in element.iter("tr"))
    loose = [
        text for part in element.iter("table", "tbody", "tr") for text in (part.text, *(c.tail for c in part))
    ]
    stray = any(text and text.strip() for text in loose) or any(len(cell) > 12 for cell in element.iter("td"))
    return wide_rows > 1 and not stray


def _rows(table: Any) -> Iterator[list[str]]:
    """Cells in their true columns: one that spans rows is repeated in each."""
    carried: dict[int, tuple[str, int]] = {}
    for number, row in enumerate(row for row in table.iter("tr") if not _is_unseen(row)):
        cells: list[str] = []
        for cell in row:
            while len(cells) in carried and number < carried[len(cells)][1]:
                cells.append(carried[len(cells)][0])
            carried[len(cells)] = text, _ = _text(cell), number + _span(cell, "rowspan")
            cells += [text] + [""] * (_span(cell, "colspan") - 1)
        yield cells


def _span(cell: Any, direction: str) -> int:
    span = cell.get(direction, "")
    return min(int(span), _WIDEST_SPAN) if re.fullmatch("[1-9][0-9]{0,3}", span) else 1


def _text(element: Any) -> str:
    return one_line("".join(_texts(element, " ")))


def _texts(root: Any, gap: str) -> Iterator[str]:
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        if event == "end":
            yield gap * (element.tag in _BLOCKS or element.tag == "br")
            yield "" if element is root else element.tail or ""
        elif _is_unseen(element):
            walk.skip_subtree()
        else:
            yield gap * (element.tag in _BLOCKS) + (element.text or "")
