"""A document's date: the most deliberate statement of it wins, and an unknown date stays unknown."""

import datetime as dt
import re
from dataclasses import dataclass

from becausal.ingest.decoding.dates import WrittenDate, date_within, order_shown_by, written_date
from becausal.ingest.decoding.faults import excerpt
from becausal.ingest.readers.draft import Draft
from becausal.schema.documents import DateOrder, DateOrigin, DatePrecision

_STATED = (DateOrigin.RECORD, DateOrigin.FRONT_MATTER)
# The days on which common blank templates were made, and the first days of broken clocks.
_TEMPLATE_DAYS = frozenset(
    {
        "2000-01-01",
        "2001-01-01",
        "2006-08-16",
        "2006-09-13",
        "2006-09-16",
        "2013-01-27",
        "2013-12-23",
        "2015-06-05",
    }
)
_EARLIEST_FILE = 1991
_NUMERIC_DATE = re.compile(r"(?<![\d./-])\d\d?([./-])\d\d?\1\d{4}(?!\d)")
_EPOCH = re.compile(r"(1\d{9})(?:\d{3}|\.\d+)?")


@dataclass
class Dating:
    date: dt.date | None = None
    origin: DateOrigin | None = None
    precision: DatePrecision | None = None
    warnings: tuple[str, ...] = ()


def date_of(draft: Draft, order: DateOrder | None) -> Dating:
    dating = Dating()
    written = {origin: text.strip() for origin in DateOrigin if (text := draft.dates.get(origin, "")).strip()}
    found = {origin: _read(text, origin) for origin, text in written.items()}
    for origin, date in found.items():
        if date is None:
            if origin in _STATED:
                dating.warnings += (
                    f"its date {excerpt(written[origin])} is not understood; write YYYY-MM-DD",
                )
            continue
        moment = date.under(order) or _confirmed(date, found) or date.under(_order_in(draft.text))
        if moment is None:
            dating.warnings += (
                f"its date {excerpt(written[origin])} may be day first or month first; "
                "give --date-order dmy or --date-order mdy",
            )
        elif origin is not DateOrigin.METADATA or _is_credible(moment):
            return Dating(moment.date(), origin, date.precision, dating.warnings)
    return dating


def _read(text: str, origin: DateOrigin) -> WrittenDate | None:
    if origin is DateOrigin.FILE_NAME:
        return _in_path(text)
    if origin in _STATED and (epoch := _EPOCH.fullmatch(text)):
        moment = dt.datetime.fromtimestamp(int(epoch[1]), dt.UTC)
        return WrittenDate(moment, moment)
    whole = written_date(text)
    if whole and (origin in _STATED or whole.precision is not DatePrecision.YEAR):
        return whole
    return date_within(text)


def _in_path(path: str) -> WrittenDate | None:
    folder, _, name = path.rpartition("/")
    return date_within(name.rpartition(".")[0] or name) or date_within(folder)


def _confirmed(date: WrittenDate, others: dict[DateOrigin, WrittenDate | None]) -> dt.datetime | None:
    """The reading of an ambiguous date that the file name or the metadata repeats."""
    known = {moment.date() for other in others.values() if other and (moment := other.under(None))}
    return next((m for m in (date.day_first, date.month_first) if m and m.date() in known), None)


def _order_in(text: str) -> DateOrder | None:
    """The order that the document's other dates reveal, unless they disagree."""
    return order_shown_by(d for m in _NUMERIC_DATE.finditer(text[:200_000]) if (d := written_date(m[0])))


def _is_credible(moment: dt.datetime) -> bool:
    return _EARLIEST_FILE <= moment.year < 2100 and moment.date().isoformat() not in _TEMPLATE_DAYS
