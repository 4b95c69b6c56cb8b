"""Which reader takes which format."""

from collections.abc import Callable

from becausal.ingest.readers.draft import Draft, File
from becausal.ingest.readers.pdf import read_pdf
from becausal.ingest.readers.plain import read_markdown, read_rst, read_text

_READERS: dict[str, Callable[[File], Draft]] = {
    "markdown": read_markdown,
    "pdf": read_pdf,
    "rst": read_rst,
    "text": read_text,
}


def draft_of(kind: str, file: File) -> Draft:
    return _READERS[kind](file)
