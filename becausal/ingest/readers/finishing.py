"""From a reader's draft to a document: the same rules for every format."""

import re
from collections.abc import Iterable
from pathlib import PurePosixPath

from becausal.ingest.decoding.faults import Unreadable
from becausal.ingest.decoding.text import storable
from becausal.ingest.readers.dating import date_of
from becausal.ingest.readers.draft import Draft, Heading, one_line
from becausal.schema.documents import READABLE_SUFFIXES, DateOrder, ParsedDocument, Section

_LONGEST_TITLE = 300
_DEEPEST = 12


def finish(name: str, kind: str, draft: Draft, order: DateOrder | None) -> ParsedDocument:
    if not draft.text.strip():
        raise Unreadable("it holds no text; check that the right file was saved")
    dating = date_of(draft, order)
    return ParsedDocument(
        name=name,
        text=storable(draft.text),
        title=_label(draft.title) or _title_from(name),
        format=kind,
        date=dating.date,
        date_origin=dating.origin,
        date_precision=dating.precision,
        sections=section_tree(draft.headings, len(draft.text)),
        pages=tuple(draft.pages),
        unread_pages=tuple(draft.unread_pages),
        is_summary=draft.is_summary,
        warnings=tuple(storable(warning) for warning in (*draft.warnings, *dating.warnings)),
    )


def section_tree(headings: Iterable[Heading], length: int) -> tuple[Section, ...]:
    """Sections that nest properly, whatever the order and the levels of the headings."""
    ordered = sorted((h for h in headings if h.title.strip() and h.start < length), key=lambda h: h.start)
    depths, ends = [], [length] * len(ordered)
    still_open: list[int] = []
    for index, heading in enumerate(ordered):
        while still_open and (ordered[still_open[-1]].level >= heading.level or len(still_open) >= _DEEPEST):
            ends[still_open.pop()] = heading.start
        still_open.append(index)
        depths.append(len(still_open))
    return tuple(
        Section(title=_label(heading.title), level=depth, start=heading.start, end=end)
        for heading, depth, end in zip(ordered, depths, ends, strict=True)
        if end > heading.start
    )


def _label(text: str) -> str:
    return one_line(storable(text[: 4 * _LONGEST_TITLE]))[:_LONGEST_TITLE]


def _title_from(name: str) -> str:
    path = PurePosixPath(name)
    stem = path.stem if path.suffix.lower() in READABLE_SUFFIXES else name
    return _label(re.sub("_+", " ", stem)) or name
