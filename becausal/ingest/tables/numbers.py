"""Numbers as people write them. Whether a comma is a decimal mark is a fact about a whole column."""

import math
import re
import unicodedata
from typing import NamedTuple

from becausal.ingest.tables.grid import StoredNumber

MISSING = frozenset(
    {"", "-", "–", "—", "na", "n/a", "n.a.", "#n/a", "nan", "nat", "null", "none", "\\n", "..", "<na>"}
)
_CURRENCY = r"(?:[A-Z]{0,2}[$€£¥₹₩]|USD|EUR|GBP|CHF|JPY|CNY|CAD|AUD|INR|SEK|NOK|DKK)"
_WRITTEN = re.compile(
    rf"(?P<open>\()?(?P<sign>[-+])? ?(?P<currency>{_CURRENCY})? ?(?P<late_open>\()?(?P<late_sign>[-+])?"
    r"(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?\.?)(?P<exponent>[eE][-+]?\d{1,3})?(?P<trailing>-)?(?P<close>\))?"
    rf" ?(?P<unit>{_CURRENCY}|%|°?[^\W\d_]{{1,7}}(?:/[a-z]{{1,3}})?)?(?P<late_close>\))?"
)
_SPELT_WITH = {
    mark: re.compile(
        rf"(?:\d*|[1-9]\d{{0,2}}(?:(?:[{group}' ]\d{{3}})+|(?:[{group}]\d\d)+[{group}]\d{{3}}))"
        rf"(?:[{mark}]\d*)?"
    )
    for mark, group in ((".", ","), (",", "."))
}
_PLAIN = re.compile(r"-?\d{1,15}(?:\.(?:\d{1,2}|\d{4,20}))?", re.A)
_LOOKALIKES = str.maketrans({"−": "-", "–": "-", "’": "'"})


class WrittenNumber(NamedTuple):
    """What a spelling means with a decimal point, and with a decimal comma. Most mean one thing."""

    with_point: float | None
    with_comma: float | None
    unit: str = ""

    @property
    def mark_shown(self) -> str | None:
        return "," if self.with_point is None else "." if self.with_comma is None else None

    @property
    def is_ambiguous(self) -> bool:
        return self.mark_shown is None and self.with_point != self.with_comma

    def under(self, mark: str) -> float | None:
        return self.with_comma if mark == "," else self.with_point


def is_missing(cell: str) -> bool:
    return len(cell) < 5 and cell.lower() in MISSING


def is_currency(unit: str) -> bool:
    return re.fullmatch(_CURRENCY, unit) is not None


def written_number(cell: str) -> WrittenNumber | None:
    if isinstance(cell, StoredNumber):
        value = float(cell.removesuffix("%"))
        return WrittenNumber(value, value, "%" * cell.endswith("%")) if math.isfinite(value) else None
    if _PLAIN.fullmatch(cell):
        return WrittenNumber(float(cell), None if "." in cell else float(cell))
    return _spelt(cell) if len(cell) < 60 else None


def _spelt(cell: str) -> WrittenNumber | None:
    # Superscripts would be normalised into digits: a footnote's ¹ must not multiply a number by ten.
    if any(character.isdigit() and not character.isdecimal() for character in cell):
        return None
    match = _WRITTEN.fullmatch(unicodedata.normalize("NFKC", cell).translate(_LOOKALIKES).lstrip("'"))
    if not match:
        return None
    bracketed = bool(match["open"] or match["late_open"])
    if bracketed != bool(match["close"] or match["late_close"]):
        return None
    sign = "-" if bracketed or "-" in (match["sign"], match["late_sign"], match["trailing"]) else ""
    with_point, with_comma = (_value(sign, match, mark) for mark in ".,")
    if with_point is None and with_comma is None:
        return None
    return WrittenNumber(with_point, with_comma, (match["currency"] or "") + (match["unit"] or ""))


def _value(sign: str, match: re.Match[str], mark: str) -> float | None:
    digits, exponent = match["digits"], match["exponent"] or ""
    if not _SPELT_WITH[mark].fullmatch(digits):
        return None
    whole, _, fraction = digits.partition(mark)
    bare = re.sub(r"\D", "", whole)
    if exponent and bare != whole:
        return None
    value = float(f"{sign}{bare or 0}.{fraction}0{exponent}")
    return value if math.isfinite(value) else None
