"""Files to documents: text, sections, pages, title and date."""

from collections.abc import Iterator

from becausal.ingest.decoding.faults import damage_explained, require_fair_size
from becausal.ingest.decoding.signatures import format_of
from becausal.ingest.decoding.text import storable
from becausal.ingest.readers.draft import File
from becausal.ingest.readers.finishing import finish
from becausal.ingest.readers.formats import draft_of
from becausal.ingest.readers.records import read_records
from becausal.schema.documents import DateOrigin, ParsedDocument, ReadFailure, ReadOptions
from becausal.schema.errors import InvalidInput
from becausal.schema.limits import Limits

__all__ = ["read_file"]


def read_file(
    name: str, data: bytes, options: ReadOptions, limits: Limits
) -> Iterator[ParsedDocument | ReadFailure]:
    """Each document in a file. A bad file or record yields a failure that names it and its cause."""
    file = File(storable(name), data, options, limits)
    try:
        with damage_explained():
            yield from _documents(file)
    except InvalidInput as fault:
        yield ReadFailure(name=file.name, error=storable(f"{file.name}: {fault}"))


def _documents(file: File) -> Iterator[ParsedDocument | ReadFailure]:
    require_fair_size(file.data, file.limits)
    kind = format_of(file.name, file.data)
    if kind == "jsonl":
        yield from read_records(file)
        return
    draft = draft_of(kind, file)
    draft.dates[DateOrigin.FILE_NAME] = file.name
    yield finish(file.name, kind, draft, file.options.date_order)
