"""The figures in a text, so that a model's can be checked against those that code gave it."""

import re
from decimal import Decimal
from typing import NamedTuple

_SMALL = "two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
# "One" is left out: it is seldom a figure, except before a unit.
_SPELT = {word: value for value, word in enumerate(f"{_SMALL} seventeen eighteen nineteen".split(), 2)} | {
    word: 10 * value for value, word in enumerate(_TENS.split(), 2)
}
_PERCENT = r"\s?(?:%|per ?cent\b)"
_FIGURE = re.compile(
    rf"(?P<sign>(?<![\w%])[+−–-](?=[$€£]?\d))?(?P<currency>[$€£])?"
    rf"(?P<value>\d+(?:,\d{{3}})*(?:\.\d+)?|\b(?:{'|'.join(_SPELT)})\b|\bone(?={_PERCENT}))"
    rf"(?P<unit>{_PERCENT}|(?:k|m|bn|x)\b)?",
    re.IGNORECASE,
)
_MULTIPLE = re.compile(
    r"\b(?:(doubl|tripl|quadrupl|halv)\w+|(half|twice|dozen|hundred|thousand|million|billion|\w+fold)s?"
    r"|(?:a|one|two|three)[ -](third|fourth|fifth|tenth)s?|(a quarter of))\b",
    re.IGNORECASE,
)


class Figure(NamedTuple):
    value: Decimal | str
    unit: str = ""
    sign: str = ""

    def is_among(self, known: set["Figure"]) -> bool:
        """A sign may be left to words ("falls by 5%"), but may not be changed."""
        return any(self[:2] == other[:2] and (not self.sign or self.sign == other.sign) for other in known)


def figures_in(text: str) -> set[Figure]:
    multiples = {Figure("".join(match.groups("")).lower()) for match in _MULTIPLE.finditer(text)}
    return multiples | {_figure(match) for match in _FIGURE.finditer(text)}


def _figure(match: re.Match[str]) -> Figure:
    written, unit = match["value"].lower(), (match["unit"] or "").strip().lower()
    value = Decimal({**_SPELT, "one": 1}.get(written) or written.replace(",", ""))
    sign = "" if not match["sign"] else "+" if match["sign"] == "+" else "-"
    return Figure(value, (match["currency"] or "") + ("%" if unit.startswith("per") else unit), sign)
