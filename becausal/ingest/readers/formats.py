"""Which reader takes which format."""

from collections.abc import Callable

from becausal.ingest.readers.draft import Draft, File
from becausal.ingest.readers.html import read_html
from becausal.ingest.readers.mail import read_mail
from becausal.ingest.readers.office.slides import read_slides
from becausal.ingest.readers.office.word import read_word
from becausal.ingest.readers.pdf import read_pdf
from becausal.ingest.readers.plain import read_markdown, read_rst, read_text
from becausal.ingest.readers.sheets import read_sheets

_READERS: dict[str, Callable[[File], Draft]] = {
    "csv": read_sheets,
    "docx": read_word,
    "email": lambda file: read_mail(file, draft_of),
    "html": read_html,
    "markdown": read_markdown,
    "pdf": read_pdf,
    "pptx": read_slides,
    "rst": read_rst,
    "text": read_text,
    "xlsx": read_sheets,
}


def draft_of(kind: str, file: File) -> Draft:
    return _READERS[kind](file)
