"""Dates in a column, which may also be counts of days or seconds, and whose rhythm may show their order."""

import datetime as dt
import re
from collections.abc import Sequence
from itertools import pairwise

from becausal.ingest.decoding.dates import WrittenDate, written_date
from becausal.ingest.decoding.faults import excerpt
from becausal.schema.documents import DateOrder, ReadOptions
from becausal.schema.errors import InvalidInput

_SERIAL = re.compile(r"[2-7]\d{4}(?:[.,]\d+)?")
_EPOCH = re.compile(r"(?P<seconds>[12]\d{9}(?:[.,]\d+)?)|(?P<milliseconds>[12]\d{12})")
_SERIAL_ZERO = dt.datetime(1899, 12, 30, tzinfo=dt.UTC)
_FEWEST_FOR_RHYTHM = 4


def cell_date(cell: str) -> WrittenDate | None:
    if _SERIAL.fullmatch(cell):
        moment = _SERIAL_ZERO + dt.timedelta(seconds=round(float(cell.replace(",", ".")) * 86_400))
    elif epoch := _EPOCH.fullmatch(cell):
        seconds = float(cell.replace(",", ".")) / (1000 if epoch["milliseconds"] else 1)
        moment = dt.datetime.fromtimestamp(seconds, dt.UTC)
    else:
        return written_date(cell.lstrip("'").removesuffix(".0") if ":" not in cell else cell)
    return WrittenDate(moment, moment)


def order_by_rhythm(dates: Sequence[WrittenDate]) -> DateOrder | None:
    """The order under which the dates fall evenly, when under the other they do not."""
    even = [order for order in DateOrder if _fall_evenly({m.date() for d in dates if (m := d.under(order))})]
    return even[0] if len(even) == 1 else None


def _fall_evenly(days: set[dt.date]) -> bool:
    pairs = list(pairwise(sorted(days)))
    in_days = {later - earlier for earlier, later in pairs}
    in_months = {(12 * (b.year - a.year) + b.month - a.month, b.day - a.day) for a, b in pairs}
    return len(days) >= _FEWEST_FOR_RHYTHM and 1 in (len(in_days), len(in_months))


def why_ambiguous(text: str, date: WrittenDate) -> str:
    one, other = (f"{m.day} {m:%B}" for order in DateOrder if (m := date.under(order)))
    return f"{excerpt(text)} may be {one} or {other}; give --date-order dmy or --date-order mdy"


def parse_moment(text: str, options: ReadOptions) -> dt.datetime:
    """One date that a user typed, in any spelling that a table may use."""
    date = cell_date(text.strip())
    if date is None:
        raise InvalidInput(f"{excerpt(text)} is not a date; write it as YYYY-MM-DD")
    moment = date.under(options.date_order)
    if moment is None:
        raise InvalidInput(why_ambiguous(text, date))
    return moment.astimezone(dt.UTC)
