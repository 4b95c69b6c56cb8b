"""Chooses the parts of a rationale that are embedded. Keyword search reads all of it."""

import re
from collections.abc import Iterator

MOST_PASSAGES = 6
_OPENING = 2
_LONGEST = 900
# Three or more "Name: value" lines at the top say who and when, not what or why.
_HEADER = re.compile(r"\A\s*(?:[\w-]{1,30}:[^\n]*\n(?:[ \t]+\S[^\n]*\n)*){3,}\s*\n")
_BREAKS = (re.compile(r"\n\s*\n"), re.compile(r"(?<=[.!?])\s"), re.compile(r"\s"))
_NOISE = re.compile(r"https?://\S+|([^\w\s])\1{2,}")


def passages(rationale: str) -> list[str]:
    """Exact slices. A long text gives its opening, and the rest at even steps, so its cost is bounded."""
    body = _HEADER.sub("", rationale).strip() or rationale
    parts = list(_slices(body))
    if len(parts) <= MOST_PASSAGES:
        return parts
    rest, wanted = parts[_OPENING:], MOST_PASSAGES - _OPENING
    steps = (rest[len(rest) * n // wanted : len(rest) * (n + 1) // wanted] for n in range(wanted))
    return [*parts[:_OPENING], *(max(step, key=_prose) for step in steps)]


def as_embedded(title: str | None, passage: str) -> str:
    text = _NOISE.sub(" ", passage)
    return f"{title}. {text}" if title else text


def _slices(text: str) -> Iterator[str]:
    start = 0
    while len(text) - start > _LONGEST:
        end = _last_break(text, start + _LONGEST // 2, start + _LONGEST)
        if part := text[start:end].strip():
            yield part
        start = end
    if part := text[start:].strip():
        yield part


def _last_break(text: str, low: int, high: int) -> int:
    for pattern in _BREAKS:
        if found := [match.end() for match in pattern.finditer(text, low, high)]:
            return found[-1]
    return high


def _prose(passage: str) -> int:
    """Sentences say more of a decision than code, tables and lists of links."""
    return sum(word.isalpha() for word in passage.split())
