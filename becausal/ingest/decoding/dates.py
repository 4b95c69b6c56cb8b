"""The ways in which people write a date. A spelling that fits two dates yields both, never a guess."""

import datetime as dt
import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from becausal.ingest.decoding.months import EVERYDAY_WORDS, MONTHS
from becausal.schema.documents import DateOrder, DatePrecision


@dataclass(frozen=True, slots=True)
class WrittenDate:
    """What a spelling means when the day comes first, and when the month does. Most mean one thing."""

    day_first: dt.datetime | None
    month_first: dt.datetime | None
    precision: DatePrecision = DatePrecision.DAY

    def under(self, order: DateOrder | None) -> dt.datetime | None:
        """Its one meaning; or the one that `order` picks; or None, while that is open."""
        if not self.is_ambiguous:
            return self.day_first or self.month_first
        return {DateOrder.DAY_FIRST: self.day_first, DateOrder.MONTH_FIRST: self.month_first, None: None}[
            order
        ]

    @property
    def is_ambiguous(self) -> bool:
        return bool(self.day_first and self.month_first and self.day_first != self.month_first)

    @property
    def order_shown(self) -> DateOrder | None:
        if self.day_first and self.month_first:
            return None
        return DateOrder.DAY_FIRST if self.day_first else DateOrder.MONTH_FIRST


_NAME = rf"(?P<name>{'|'.join(sorted(MONTHS, key=len, reverse=True))})\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er|\.|º)?"
_YEAR = r"(?P<year>[12]\d{3})"
_ANY_YEAR = r"'?(?P<year>[12]\d{3}|\d\d)"
_GAP = r"(?: de | of |, ?|[-/_ ])?"
_IN_PROSE = (
    rf"{_YEAR}(?P<gap>[-/._])(?P<month>\d\d?)(?P=gap)(?P<day>\d\d?)",
    r"(?P<year>(?:19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)",
    rf"(?P<first>\d\d?)(?P<gap>[-/._])(?P<second>\d\d?)(?P=gap){_YEAR}",
    rf"{_DAY}{_GAP}{_NAME}{_GAP}{_YEAR}",
    rf"{_NAME}{_GAP}{_DAY}(?:[-–]\d\d?)?(?:, ?|[-/_ ]){_YEAR}",
    rf"{_YEAR}[-/_ ]{_NAME}[-/_ ]{_DAY}",
    rf"{_YEAR}年(?P<month>\d\d?)月(?P<day>\d\d?)日",
    rf"{_NAME}{_GAP}{_YEAR}",
    rf"{_YEAR}[-_](?P<month>\d\d)(?![a-z]|[-_]\d|[-_][a-z](?![a-z]))",
)
# These are dates only where one is expected: in prose they are as often versions, years or codes.
_IN_FIELDS = (
    rf"(?P<first>\d\d?)(?P<gap>[-/.]|\. )(?P<second>\d\d?)(?P=gap){_ANY_YEAR}",
    rf"{_DAY}{_GAP}{_NAME}{_GAP}{_ANY_YEAR}",
    rf"{_NAME} {_DAY},? {_ANY_YEAR}",
    rf"{_NAME}(?:-| ?'){_ANY_YEAR}",
    rf"{_YEAR}(?:[-/]| ?m)(?P<month>\d\d?)",
    r"(?P<year>(?:19|20)\d\d)\.?(?P<month>\d\d)",
    rf"{_YEAR}[-/ ]{_NAME}",
    rf"(?P<month>\d\d?)[-/.]{_YEAR}",
    rf"{_YEAR}[-/ ]?q(?P<quarter>[1-4])",
    rf"q(?P<quarter>[1-4])[-/ ]?{_ANY_YEAR}",
    rf"{_YEAR}[- ]?w(?P<week>\d\d?)",
    _YEAR,
)
_WHOLE = [re.compile(pattern) for pattern in _IN_PROSE + _IN_FIELDS]
_WITHIN = [re.compile(rf"(?<![^\W_])(?<!\d[./]){pattern}(?!\d|[./]\d)") for pattern in _IN_PROSE]
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ")
_TIME = re.compile(
    r"(?:t|,? (?:at )?)(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d(?:[.,]\d+)?))?"
    r" ?(?P<half>[ap])?(?:\.?m\.?)?"
    r" ?(?:z|utc|gmt)? ?(?:(?P<sign>[-+])(?P<hours>\d\d?):?(?P<minutes>\d\d)?)?(?: \(\w+\))?$"
)
_LONGEST = 80


def written_date(text: str) -> WrittenDate | None:
    """Read a text that is one date and nothing else, perhaps with a weekday and a time."""
    if len(text) > _LONGEST:
        return None
    text = _WEEKDAY.sub("", _folded(text))
    time = _TIME.search(text)
    day = text[: time.start()] if time else text
    for pattern in _WHOLE:
        if (match := pattern.fullmatch(day)) and (found := _meaning(match, time)):
            return found
    return None


def date_within(text: str) -> WrittenDate | None:
    """The first and fullest date in a heading or a file name."""
    text = _folded(text[:500])
    for pattern in _WITHIN:
        for match in pattern.finditer(text):
            if not _is_something_else(match) and (found := _meaning(match, None)):
                return found
    return None


def order_shown_by(dates: Iterable[WrittenDate]) -> DateOrder | None:
    """The order that dates such as 25/04/2026 reveal, unless they disagree."""
    orders = {date.order_shown for date in dates} - {None}
    return orders.pop() if len(orders) == 1 else None


def _folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).lower().split())


def _is_something_else(match: re.Match[str]) -> bool:
    """A reference such as 1042-03, a span of years such as 2011-12, or an everyday word."""
    parts = match.groupdict()
    year = int(parts["year"])
    span_of_years = set(parts) == {"year", "month"} and int(parts["month"]) == (year + 1) % 100
    return not 1900 <= year < 2100 or span_of_years or parts.get("name") in EVERYDAY_WORDS


def _meaning(match: re.Match[str], time: re.Match[str] | None) -> WrittenDate | None:
    parts = match.groupdict()
    year = _full_year(int(parts["year"]))
    if "first" in parts:
        first, second = int(parts["first"]), int(parts["second"])
        day_first = _moment(lambda: dt.date(year, second, first), time)
        month_first = _moment(lambda: dt.date(year, first, second), time)
        return WrittenDate(day_first, month_first) if day_first or month_first else None
    moment = _moment(lambda: _day(year, parts), time)
    return WrittenDate(moment, moment, _precision(parts)) if moment else None


def _full_year(year: int) -> int:
    return year if year > 99 else year + (2000 if year < 69 else 1900)


def _day(year: int, parts: dict[str, str]) -> dt.date:
    if "week" in parts:
        return dt.date.fromisocalendar(year, int(parts["week"]), 1)
    if "quarter" in parts:
        return dt.date(year, 3 * int(parts["quarter"]) - 2, 1)
    month = MONTHS[parts["name"]] if "name" in parts else int(parts.get("month", 1))
    return dt.date(year, month, int(parts.get("day", 1)))


def _precision(parts: dict[str, str]) -> DatePrecision:
    if "day" in parts or "week" in parts:
        return DatePrecision.DAY
    return DatePrecision.YEAR if set(parts) == {"year"} else DatePrecision.MONTH


def _moment(day: Callable[[], dt.date], time: re.Match[str] | None) -> dt.datetime | None:
    try:
        return dt.datetime.combine(day(), _time_of_day(time) if time else dt.time(tzinfo=dt.UTC))
    except ValueError:
        return None


def _time_of_day(time: re.Match[str]) -> dt.time:
    hour = int(time["hour"])
    if time["half"]:
        hour = hour % 12 + (12 if time["half"] == "p" else 0)
    second = float((time["second"] or "0").replace(",", "."))
    offset = dt.timedelta(hours=int(time["hours"] or 0), minutes=int(time["minutes"] or 0))
    zone = dt.timezone(-offset if time["sign"] == "-" else offset)
    return dt.time(hour, int(time["minute"]), int(second), min(round(second % 1 * 1e6), 999_999), zone)
