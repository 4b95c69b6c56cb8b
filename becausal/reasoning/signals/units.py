"""Units as people spell them. Only those with one fixed ratio between them are converted."""

import re
import unicodedata

from becausal.ingest.tables.numbers import is_currency

_FAMILIES: tuple[dict[str, float], ...] = (
    {"%|percent|per cent|pct|percentage": 1, "fraction|ratio|proportion": 100, "bp|basis point": 0.01},
    {
        "ms|millisecond|msec": 0.001,
        "s|sec|second": 1,
        "min|minute": 60,
        "h|hr|hour": 3600,
        "d|day": 86_400,
        "wk|week": 604_800,
    },
    {"g|gram": 0.001, "kg|kilogram": 1, "tonne": 1000, "lb|pound weight": 0.45359237},
    {"metre|meter": 1, "km|kilometre|kilometer": 1000, "mi|mile": 1609.344, "ft|foot|feet": 0.3048},
    {"wh": 1, "kwh": 1000},
    {"$|usd|us$|dollar": 1},
    {"€|eur|euro": 1},
    {"£|gbp": 1},
)
_KNOWN = {
    spelling: (str(family), size)
    for family, units in enumerate(_FAMILIES)
    for spellings, size in units.items()
    for spelling in spellings.split("|")
}
_IN_BRACKETS = re.compile(r"(?P<name>.*\S)\s*[(\[](?P<unit>[^()\[\]]{1,20})[)\]]")
_PER = re.compile(r"\s*/\s*|\s+per\s+(?!cent\b)")


def ratio(given: str, wanted: str) -> float | None:
    """What to multiply by; None if one cannot be turned into the other.

    Orders a week are not made into orders a day: that would assume how many days are worked.
    """
    (kind, size), *per = map(_meaning, _PER.split(_folded(given)))
    (wanted_kind, wanted_size), *wanted_per = map(_meaning, _PER.split(_folded(wanted)))
    return size / wanted_size if (kind, per) == (wanted_kind, wanted_per) else None


def name_and_unit(header: str) -> tuple[str, str | None]:
    """`Wait (min)` has a unit. `Sales (North)` does not, and stays apart from `Sales (South)`."""
    match = _IN_BRACKETS.fullmatch(header)
    if match and _is_unit(unit := match["unit"].strip()):
        return match["name"], unit
    return header, None


def _folded(unit: str) -> str:
    return unicodedata.normalize("NFKC", unit).strip(" .").casefold()


def _meaning(unit: str) -> tuple[str, float]:
    singular = unit.removesuffix("s")
    return _KNOWN.get(unit) or _KNOWN.get(singular) or (singular, 1)


def _is_unit(text: str) -> bool:
    last = _PER.split(text.casefold())[-1]
    # A lone capital, as in `Shift (D)`, is a label.
    is_known = (last in _KNOWN or last.removesuffix("s") in _KNOWN) and not re.fullmatch("[A-Z]", text)
    return is_known or is_currency(text)
