"""A document as it was read from a file. All offsets are code points into its `text`, end exclusive."""

import codecs
import datetime as dt
from enum import StrEnum

from pydantic import field_validator

from becausal.schema.base import Value

FORMAT_OF_SUFFIX = {
    ".pdf": "pdf",
    ".docx": "docx",
    ".pptx": "pptx",
    ".html": "html",
    ".htm": "html",
    ".xhtml": "html",
    ".md": "markdown",
    ".markdown": "markdown",
    ".rst": "rst",
    ".txt": "text",
    ".text": "text",
    ".eml": "email",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".csv": "csv",
    ".tsv": "csv",
    ".xlsx": "xlsx",
    ".xlsm": "xlsx",
}
READABLE_SUFFIXES = frozenset(FORMAT_OF_SUFFIX)
"""In lower case: compare them with `path.suffix.lower()`."""


class DateOrigin(StrEnum):
    RECORD = "record"
    FRONT_MATTER = "front_matter"
    HEADING = "heading"
    FILE_NAME = "file_name"
    METADATA = "metadata"


class DatePrecision(StrEnum):
    """How much of a date was given. A month or a year is stored as its first day."""

    DAY = "day"
    MONTH = "month"
    YEAR = "year"


class DateOrder(StrEnum):
    """How to read a date such as 03/04/2026."""

    DAY_FIRST = "dmy"
    MONTH_FIRST = "mdy"


class ReadOptions(Value):
    """What the user said to settle things that a file leaves open."""

    date_order: DateOrder | None = None
    decimal: str | None = None
    encoding: str | None = None

    @field_validator("decimal")
    @classmethod
    def _is_a_decimal_mark(cls, mark: str | None) -> str | None:
        if mark not in (None, ",", "."):
            raise ValueError("the decimal mark is either , or .")
        return mark

    @field_validator("encoding")
    @classmethod
    def _is_a_text_encoding(cls, name: str | None) -> str | None:
        if name is None:
            return None
        try:
            "a".encode(name)
        except (LookupError, ValueError):
            raise ValueError(f"{name!r} is no known encoding; try utf-8, cp1252 or shift_jis") from None
        return codecs.lookup(name).name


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
    date_precision: DatePrecision | None = None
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
