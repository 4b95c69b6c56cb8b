"""Small pieces of prose that every layer needs."""

import re
from collections.abc import Iterable

_MARKUP = re.compile(r"[\\`*_\[\]<>|~&$#]|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]|:(?=//)|(?<=www)\.|@")


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", "!")) else ".")


def joined(items: Iterable[str], joint: str = "and") -> str:
    *first, last = [*items] or [""]
    return f"{', '.join(first)} {joint} {last}" if first else last


def listing(items: Iterable[str], joint: str = "and", most: int = 6) -> str:
    """Each once, and a count in place of the last ones if there are many."""
    distinct = list(dict.fromkeys(items))
    if len(distinct) > most:
        distinct[most - 1 :] = [f"{len(distinct) - most + 1} more"]
    return joined(distinct, joint)


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or f'{noun}s'}"


def amount(value: float, unit: str | None = None, *, signed: bool = False, figures: int = 4) -> str:
    """Four figures keep a small rate from rounding away, and show that 4.04 is above 4."""
    digits = f"{abs(value):,.0f}" if abs(value) >= 10 ** (figures - 1) else f"{abs(value):.{figures}g}"
    sign = "−" if value < 0 else "+" if signed and value else ""
    if unit in ("$", "€", "£"):
        return f"{sign}{unit}{digits}"
    return f"{sign}{digits}%" if unit in ("%", "percent") else f"{sign}{digits} {unit or ''}".strip()


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def printable_line(text: str) -> str:
    return " ".join("".join(char if char.isprintable() else " " for char in text).split())


def escaped(words: str) -> str:
    """On one line, with nothing that Markdown would make a link, a tag, a formula or a cell's end."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(words.split()))
