"""Headings that show themselves by a number or by capitals."""

import re

_NUMBERED = re.compile(r"(\d{1,2}(?:\.\d{1,2}){0,5})[.)]?\s+(\w)")
_DIVISION = re.compile(
    r"(part|chapter|appendix|annex|exhibit|article|item|section|note)\s+(?:\d{1,3}(?:\.\d+)*[a-z]?|[ivx]{1,5}|[a-z])"
    r"(?:$|\s*[-–—.:]|\s+(?-i:[A-Z]))",
    re.I,
)
_OUTERMOST = ("part", "chapter", "appendix", "annex", "exhibit")
LONGEST_HEADING = 120


def numbering_depth(line: str) -> int | None:
    """2 for "3.2 Pricing"."""
    match = _NUMBERED.match(line)
    return match[1].count(".") + 1 if match and match[2].isupper() else None


def division_depth(line: str) -> int | None:
    """1 for "Part II", 2 for "Article 7", 3 for "Note 4"."""
    match = _DIVISION.match(line)
    if not match:
        return None
    word = match[1].lower()
    return 1 if word in _OUTERMOST else 3 if word == "note" else 2


def is_in_capitals(line: str) -> bool:
    return line.isupper() and sum(map(str.isalpha, line)) >= max(4, len(line) // 2)


def could_be_heading(line: str) -> bool:
    return 1 < len(line) <= LONGEST_HEADING and line[-1] not in ".,;!" and any(map(str.isalpha, line))


def level_by_wording(line: str) -> int | None:
    """The level of a line that stands alone, where nothing but its words can mark it as a heading."""
    if not could_be_heading(line) or len(line.split()) > 12:
        return None
    if depth := division_depth(line):
        return depth
    if depth := numbering_depth(line):
        return 3 + depth
    return 4 if is_in_capitals(line) else None
