"""How far, and by when: the numbers and dates in a question."""

import re
from typing import NamedTuple

from becausal.reasoning.advice.reading.lexicon import Trend, verb_trend
from becausal.schema.advice import PERCENT, Assumption
from becausal.schema.claims import Movement

_SPELT = {
    word: number
    for number, word in (
        *enumerate(("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), 1),
        *((12, "twelve"), (15, "fifteen"), (20, "twenty"), (25, "twenty-five"), (30, "thirty")),
        *((40, "forty"), (50, "fifty")),
    )
}
_FRACTIONS = {"half": 50, "a third": 100 / 3, "a quarter": 25, "a fifth": 20, "a tenth": 10}
_NUMBER = r"\d{1,12}(?:,\d{3}){0,4}(?:\.\d{1,6})?"
_UNIT = r"%|(?:percentage points?|basis points?|points?|bps|pp|percent|per cent|pct)\b"
_OWN_UNIT = r"(?!(?:and|or|to|in|on|for|next|this|if|would|will|do|does)\b)[a-z]+s\b"
_LEVEL = rf"[$€£]?({_NUMBER}) ?(?:{_UNIT})?"
_FROM_TO = re.compile(rf"\bfrom {_LEVEL} to {_LEVEL}", re.I)
_TO_LEVEL = re.compile(rf"\b(?:to|above|below|past) {_LEVEL}(?![\w-])", re.I)
_AMOUNT = re.compile(
    rf"(?<![\w.-])(?P<by>by )?(?P<sign>[+−-])?(?P<money>[$€£])?(?P<number>{_NUMBER})"
    rf"(?P<scale>k|m|bn)?(?![\w.-]\w)"
    rf" ?(?P<unit>{_UNIT}|(?(by){_OWN_UNIT}|(?!)))?",
    re.I,
)
_LIST = re.compile(
    rf"[$€£]?{_NUMBER} ?%?(?:(?:, or|,| or| vs\.?| versus) (?:by )?[$€£]?{_NUMBER} ?%?)+", re.I
)
_SCALES = {"k": 1e3, "m": 1e6, "bn": 1e9}
_PERIOD = r"(?:day|week|month|quarter|year|season)s?"
_MONTH = "January|February|March|April|May|June|July|August|September|October|November|December"
_WHEN = re.compile(
    rf"(?:\b(?:over|for|in|within|during|by|from|starting|since|until) )?(?:the )?\b("
    rf"(?:next|coming|this|last|past|previous) (?:(?:\w+ )?{_PERIOD}|spring|summer|autumn|fall|winter)"
    rf"|(?:(?<=in )|(?<=by )|(?<=since )|(?<=from ))(?:(?:{_MONTH}|Q[1-4])(?: 20\d\d)?|20\d\d(?![\d%]))"
    rf"|(?<=in )\w+ {_PERIOD}"
    rf"|(?:short|long|near|medium)[ -](?:term|run)(?=\W*$|,)|today|tomorrow|yesterday)\b",
    re.I,
)
_GIVEN = r",? (?:with|at|given|if|and|assuming|when)(?: that)?(?: an?| the| our)?"
_PER_CENT_FOR_PER_CENT = re.compile(
    rf"{_GIVEN} (?P<effect>\w+(?: \w+)?) (?P<verb>\w+) (?:by )?(?P<number>{_NUMBER}) ?%"
    rf" (?:for each|for every|per) (?P<per>{_NUMBER}) ?%(?P<of>[^,.?]*)",
    re.I,
)
_ELASTICITY = re.compile(
    rf"{_GIVEN} (?:(?P<before>\w+) )?elasticity (?:of (?P<after>[a-z]+) )?(?:of|is|=) (?P<sign>[−-])?"
    rf"(?P<number>{_NUMBER})",
    re.I,
)


class Amount(NamedTuple):
    size: float
    unit: str | None
    direction: Movement | None = None


def without_horizon(text: str) -> tuple[str, str | None]:
    found = _WHEN.search(text)
    return " ".join(_WHEN.sub(" ", text).split()), found[1] if found else None


def without_elasticity(text: str) -> tuple[str, Assumption | None]:
    """ "…with demand falling 1.5% for each 1%", or "…at an elasticity of −1.5"."""
    if found := _PER_CENT_FOR_PER_CENT.search(text):
        way = -1 if verb_trend(found["verb"]) is Trend.DOWN else 1
        size = way * _number(found["number"]) / (_number(found["per"]) or 1)
        falls = bool(re.search(r"cut|fall|drop|decrease|reduction", found["of"]))
        return _cut(text, found), Assumption(effect=found["effect"], elasticity=-size if falls else size)
    if found := _ELASTICITY.search(text):
        # A price elasticity of demand is often given without its sign.
        effect = found["after"] or (found["before"] if found["before"] not in (None, "price") else "demand")
        negative = bool(found["sign"]) or effect in ("demand", "volume")
        size = _number(found["number"])
        return _cut(text, found), Assumption(effect=effect, elasticity=-size if negative else size)
    return text, None


def in_figures(text: str) -> str:
    text = re.sub(
        rf"\b({'|'.join(_SPELT)})(?= (?:{_UNIT}))",
        lambda found: str(_SPELT[found[1].lower()]),
        text,
        flags=re.I,
    )
    fractions = rf"\b(?:by|in(?= half)) ({'|'.join(_FRACTIONS)})\b(?! (?:of a )?(?:percentage )?point)"
    return re.sub(fractions, lambda found: f"by {_FRACTIONS[found[1].lower()]:.4g}%", text, flags=re.I)


def without_alternatives(text: str) -> tuple[str, tuple[float, ...]]:
    """Of "3%, 5% or 8%" the last stays, and the others are to be compared with it."""
    found = next((each for each in _LIST.finditer(text) if re.search("[%$€£]", each[0])), None)
    if found is None:
        return text, ()
    *others, last = re.findall(rf"[$€£]?{_NUMBER} ?%?", found[0])
    sizes = tuple(_number(other.strip("$€£% ")) for other in others)
    return text[: found.start()] + last + text[found.end() :], sizes


def without_amount(clause: str) -> tuple[str, Amount | None]:
    if found := _FROM_TO.search(clause):
        before, after = _number(found[1]), _number(found[2])
        way = Movement.UP if after > before else Movement.DOWN
        return _cut(clause, found), Amount(abs(after / before - 1) * 100, PERCENT, way) if before else None
    clause = _TO_LEVEL.sub(" ", clause)  # A level says nothing of how far it is from here.
    for found in _AMOUNT.finditer(clause):
        # A bare number, as in "Kubernetes 1.21", is part of a name.
        if any(found.group("by", "sign", "money", "unit")):
            return _cut(clause, found), _amount(found)
    return clause, None


def _amount(found: re.Match[str]) -> Amount:
    size = _number(found["number"]) * _SCALES.get((found["scale"] or "").lower(), 1)
    unit = found["money"] or (found["unit"] or "").lower() or None
    way = None if not found["sign"] else Movement.UP if found["sign"] == "+" else Movement.DOWN
    if unit in ("%", "percent", "per cent", "pct"):
        return Amount(size, PERCENT, way)
    if unit == "cents":
        return Amount(size / 100, "$", way)
    if unit and unit.startswith(("basis", "bps")):
        return Amount(size / 100, "points", way)
    return Amount(size, "points" if unit and ("point" in unit or unit == "pp") else unit, way)


def _number(digits: str) -> float:
    return float(digits.replace(",", ""))


def _cut(clause: str, found: re.Match[str]) -> str:
    return f"{clause[: found.start()]} {clause[found.end() :]}"
