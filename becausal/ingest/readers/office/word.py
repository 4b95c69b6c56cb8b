"""Word documents, as they read with every tracked change accepted."""

from collections.abc import Iterator
from typing import Any

from becausal.ingest.decoding.faults import over_limit
from becausal.ingest.readers.draft import Composer, Draft, File, one_line, raised
from becausal.ingest.readers.front_matter import read_top
from becausal.ingest.readers.numbering import could_be_heading, level_by_wording
from becausal.ingest.readers.office.package import Package
from becausal.ingest.readers.office.styles import Numbering, Styles, attribute, setting
from becausal.ingest.readers.plain import opening_title
from becausal.ingest.readers.rows import table_lines

# Deleted text, the spare copy of a drawing that old readers get, and text boxes, which are read apart.
_PASSED_OVER = frozenset({"del", "moveFrom", "Fallback", "txbxContent", "pPr", "rPr", "rt"})
_PAGE_BREAK = "\f"
_SYMBOLS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_BELOW_STYLED = 10
_LABEL = 200


def read_word(file: File) -> Draft:
    package = Package.checked(file)
    draft = _Writer(package).draft()
    if len(draft.pages) > file.limits.pages:
        raise over_limit(f"its length, {len(draft.pages):,} pages,", file.limits, "pages")
    package.describe(draft)
    draft.title = draft.title or opening_title(draft.headings)
    read_top(draft)
    return draft


class _Writer:
    def __init__(self, package: Package) -> None:
        self._body = package.main_part()
        self._styles = Styles(package.part("word/styles.xml"))
        self._numbering = Numbering(package.part("word/numbering.xml"))
        self._notes = {
            (kind, attribute(note, "id")): note
            for kind in ("footnote", "endnote")
            for note in package.part(f"word/{kind}s.xml")
        }
        # Word records where pages fell when it last saved. Other programs leave only typed breaks.
        self._was_paginated = self._body.find(".//{*}lastRenderedPageBreak") is not None
        self._has_styled_headings = any(self._styles.heading_level(p) for p in self._body.iter("{*}p"))
        self._composer = Composer()
        self._title = ""

    def draft(self) -> Draft:
        self._write_blocks(self._body)
        self._composer.end_page()
        draft = self._composer.draft()
        draft.title = self._title
        draft.pages = draft.pages if len(draft.pages) > 1 else []
        return draft

    def _write_blocks(self, container: Any) -> None:
        for block in _children(container, "p", "tbl"):
            if _tag(block) == "p":
                self._write_paragraph(block)
            else:
                self._write_table(block)

    def _write_paragraph(self, paragraph: Any) -> None:
        pieces = self._text(paragraph).split(_PAGE_BREAK)
        text = "".join(pieces).strip()
        if text and not self._styles.name(paragraph).startswith("toc "):
            self._write_text(paragraph, pieces, text)
        else:
            self._turn_pages(len(pieces) - 1)
        for box in _children(paragraph, "txbxContent"):
            self._write_blocks(box)
        self._write_notes(paragraph)

    def _write_text(self, paragraph: Any, pieces: list[str], text: str) -> None:
        while not pieces[0].strip():
            self._turn_pages(1)
            pieces = pieces[1:]
        depth = int(self._styles.value(paragraph, "pPr/numPr/ilvl") or 0)
        label = self._numbering.next_label(self._styles.value(paragraph, "pPr/numPr/numId"), depth)
        labelled = f"{label} {text}".strip()
        if self._styles.name(paragraph) == "title":
            self._title = self._title or one_line(text)
        elif level := self._level(paragraph, labelled):
            self._composer.heading(labelled, level)
            self._turn_pages(len(pieces) - 1)
            return
        self._composer.write(f"{label} {pieces[0].lstrip()}".lstrip() if len(pieces) > 1 else labelled)
        for piece in pieces[1:]:
            self._turn_pages(1)
            self._composer.write(piece, after="")

    def _level(self, paragraph: Any, text: str) -> int | None:
        if self._has_styled_headings:
            return self._styles.heading_level(paragraph)
        # Many people make a heading by hand: a short line, all in bold.
        runs = [run for run in _children(paragraph, "r") if self._text(run).strip()]
        is_bold = all(_is_on(run, "b") for run in runs)
        if not (runs and is_bold and could_be_heading(text)) or text.startswith("- "):
            return None
        return level_by_wording(text) or _BELOW_STYLED

    def _write_table(self, table: Any) -> None:
        rows = [row for row in _children(table, "tr") if row.find("{*}trPr/{*}del") is None]
        if all(len(list(_children(row, "tc"))) < 2 for row in rows):
            for row in rows:
                self._write_blocks(row)
            return
        cells: list[list[str]] = []
        for row in rows:
            cells.append(self._cells(row, cells[-1] if cells else []))
        lines = list(table_lines([[cell.replace(_PAGE_BREAK, "") for cell in row] for row in cells]))
        # Lines are matched to rows from the end, since only rows at the top may have become labels.
        turns = [any(_PAGE_BREAK in cell for cell in row) for row in cells if "".join(row).strip()]
        self._turn_pages(sum(turns[: max(0, len(turns) - len(lines))]))
        for index, (line, turned) in enumerate(zip(lines, turns[len(turns) - len(lines) :], strict=True)):
            self._turn_pages(turned)
            self._composer.write(line, "\n" if index else "\n\n")
        self._write_notes(table)

    def _cells(self, row: Any, above: list[str]) -> list[str]:
        cells: list[str] = []
        for cell in _children(row, "tc"):
            text = " ".join(self._text(paragraph) for paragraph in _children(cell, "p"))
            if cell.find("{*}tcPr/{*}vMerge") is not None and not text.strip() and len(cells) < len(above):
                text = above[len(cells)].replace(_PAGE_BREAK, "") if len(above[len(cells)]) < _LABEL else ""
            cells += [text] + [""] * (min(int(setting(cell, "tcPr/gridSpan") or 1), 63) - 1)
        return cells

    def _write_notes(self, block: Any) -> None:
        """A note follows the paragraph that it belongs to, so that it is found with it."""
        for mark in _children(block, "footnoteReference", "endnoteReference"):
            kind = _tag(mark).removesuffix("Reference")
            if (note := self._notes.pop((kind, attribute(mark, "id")), None)) is not None:
                text = one_line(" ".join(self._text(paragraph) for paragraph in _children(note, "p")))
                self._composer.write(f"{kind.capitalize()}: {text}")

    def _turn_pages(self, count: int) -> None:
        for _ in range(count):
            self._composer.end_page()

    def _text(self, element: Any) -> str:
        return "".join(
            self._spelt(part) for part in _children(element, "t", "lastRenderedPageBreak", *_SYMBOLS)
        )

    def _spelt(self, part: Any) -> str:
        tag = _tag(part)
        if tag == "t":
            return _as_shown(part.text or "", part.getparent())
        if tag == "br" and attribute(part, "type") == "page":
            return " " if self._was_paginated else " " + _PAGE_BREAK
        return _SYMBOLS.get(tag, _PAGE_BREAK)


def _as_shown(text: str, run: Any) -> str:
    if run.find("{*}rPr") is None:
        return text
    if _is_on(run, "vanish"):
        return ""
    return raised(text) if setting(run, "rPr/vertAlign") == "superscript" else text


def _is_on(run: Any, effect: str) -> bool:
    switch = run.find(f"{{*}}rPr/{{*}}{effect}")
    return switch is not None and attribute(switch) not in ("0", "false")


def _tag(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def _children(element: Any, *tags: str) -> Iterator[Any]:
    """The nearest descendants with these tags, through wrappers such as links, insertions and controls."""
    for child in element:
        tag = _tag(child)
        if tag in tags:
            yield child
        elif tag not in _PASSED_OVER:
            yield from _children(child, *tags)
