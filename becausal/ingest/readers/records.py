"""JSON Lines: a document a record. A bad record fails alone, by its line."""

import json
import re
from collections.abc import Iterator

from becausal.ingest.decoding.dates import order_shown_by, written_date
from becausal.ingest.decoding.faults import Unreadable, excerpt, over_limit
from becausal.ingest.decoding.text import decode_text, storable
from becausal.ingest.readers.draft import Draft, File
from becausal.ingest.readers.finishing import finish
from becausal.ingest.readers.front_matter import describe, field_key, plain_fields
from becausal.ingest.readers.plain import markdown_headings
from becausal.schema.documents import DateOrder, DateOrigin, ParsedDocument, ReadFailure

_LONGEST_ID = 1000
_NUMERIC_DATE = re.compile(r'"date"\s*:\s*"(\d\d?[./-][^"]{4,40})"', re.I)
_SHAPE = 'write one object a line, as {"id": ..., "text": ...}'
_HASHED = re.compile(r"^#{1,6} ", re.M)
_NOT_A_RECORD = re.compile(r"|```\w*|(?:#|//).*")

Entry = tuple[str, object]
"""Where a record stands, and its value or the reason why it has none."""


def read_records(file: File) -> Iterator[ParsedDocument | ReadFailure]:
    text = decode_text(file.data, file.options.encoding)
    if text.count("\n") > file.limits.rows:
        raise over_limit("its number of lines", file.limits, "rows")
    order = file.options.date_order or _order_in(text)
    seen: dict[str, str] = {}
    place = None
    for place, value in entries(text):
        try:
            document = _document(value, order)
            if seen.setdefault(document.name, place) != place:
                raise Unreadable(
                    f"the id {excerpt(document.name)} is also on {seen[document.name]}; change one"
                )
            yield document
        except Unreadable as fault:
            yield ReadFailure(name=f"{file.name}, {place}", error=f"{file.name}, {place}: {fault}")
    if place is None:
        raise Unreadable(f"it holds no records; {_SHAPE}")


def _order_in(text: str) -> DateOrder | None:
    return order_shown_by(
        date for written in set(_NUMERIC_DATE.findall(text)) if (date := written_date(written))
    )


def entries(text: str, shape: str = _SHAPE) -> Iterator[Entry]:
    # Exports often give one array, or one indented object, where lines were asked for.
    if re.match(r"\s*(?:\[|\{\s*\n)", text) and not isinstance(whole := _parsed(text, shape), Unreadable):
        records = whole if isinstance(whole, list) else [whole]
        yield from ((f"record {number}", record) for number, record in enumerate(records, 1))
        return
    # Only a line feed ends a record: U+2028 and its kin may stand inside a string.
    for number, line in enumerate(text.split("\n"), 1):
        line = line.strip().lstrip("\ufeff")
        if not _NOT_A_RECORD.fullmatch(line):
            yield f"line {number}", _parsed(line.removesuffix(","), shape)


def _parsed(text: str, shape: str) -> object:
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        return Unreadable(
            f"it is not JSON ({error.msg.removesuffix(' at')} at character {error.colno}); {shape}"
        )
    except (ValueError, RecursionError):
        return Unreadable(f"it holds too long a number, or is nested too deeply; {shape}")


def _document(value: object, order: DateOrder | None) -> ParsedDocument:
    if isinstance(value, Unreadable):
        raise value
    if not isinstance(value, dict):
        raise Unreadable(f"it is not an object; {_SHAPE}")
    record = {field_key(key): item for key, item in value.items()} | value
    name, text = _name(record.get("id")), record.get("text")
    if not isinstance(text, str) or not text.strip():
        raise Unreadable(f'the record {excerpt(name)} has no "text"; give its text as a string')
    draft = Draft(text, headings=markdown_headings(text.replace("\r", " ")) if _HASHED.search(text) else [])
    describe(draft, plain_fields(value), DateOrigin.RECORD)
    return finish(name, "jsonl", draft, order)


def _name(identifier: object) -> str:
    if isinstance(identifier, float) and identifier.is_integer():
        identifier = int(identifier)
    if isinstance(identifier, bool) or not isinstance(identifier, str | int | float):
        raise Unreadable('it has no "id"; give each record one, as a string or a number')
    name = storable(str(identifier))
    if not name.strip() or len(name) > _LONGEST_ID:
        raise Unreadable(f'its "id" is empty or too long; give one of 1 to {_LONGEST_ID} characters')
    return name.strip()
