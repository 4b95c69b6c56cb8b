"""A document as it was read from a file. All offsets are code points into its `text`, end exclusive."""

import datetime as dt
from enum import StrEnum

from becausal.schema.base import Value


class DateOrigin(StrEnum):
    RECORD = "record"
    FRONT_MATTER = "front_matter"
    HEADING = "heading"
    FILE_NAME = "file_name"
    METADATA = "metadata"


class DateOrder(StrEnum):
    """How to read a date such as 03/04/2026."""

    DAY_FIRST = "dmy"
    MONTH_FIRST = "mdy"


class ReadOptions(Value):
    """What the user said to settle things that a file leaves open."""

    date_order: DateOrder | None = None
    decimal: str | None = None
    encoding: str | None = None


class Page(Value):
    """A page, a slide, a sheet or a row. `number` counts from 1."""

    number: int
    start: int
    end: int
    label: str | None = None


class Section(Value):
    """A heading and all that stands under it, subsections included. Level 1 is the outermost."""

    title: str
    level: int
    start: int
    end: int


class ParsedDocument(Value):
    name: str
    text: str
    title: str
    format: str
    date: dt.date | None = None
    date_origin: DateOrigin | None = None
    sections: tuple[Section, ...] = ()
    pages: tuple[Page, ...] = ()
    unread_pages: tuple[int, ...] = ()
    is_summary: bool = False
    """It says that it summarises other documents, so it adds no independent source."""
    warnings: tuple[str, ...] = ()


class ReadFailure(Value):
    """A file, or one record of a file, that could not be read."""

    name: str
    error: str


class Passage(Value):
    """The unit of search and of claim reading: `text` is exactly the document's `text[start:end]`."""

    start: int
    end: int
    text: str
    page: int | None = None
    section: str | None = None
    context: str = ""
    """Words from elsewhere, such as the title and headings, that are indexed with it and never quoted."""

    @property
    def indexed_text(self) -> str:
        return f"{self.context}\n{self.text}" if self.context else self.text
