"""Whether a hyphen at a line's end belongs to the word. The document's own spelling decides."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_FIRST_HALF = re.compile(r"([^\W\d_]{1,40})-$")
_SECOND_HALF = re.compile(r"[^\W\d_]+")
_SUSPENDED = frozenset({"and", "or", "to"})
_COMPOUNDING = frozenset(
    {
        "non",
        "self",
        "well",
        "long",
        "short",
        "high",
        "low",
        "third",
        "full",
        "cross",
        "year",
        "real",
        "one",
        "two",
    }
)
_COMPOUNDED = frozenset({"based", "term", "related", "driven", "level", "specific", "owned", "free", "party"})
_ENDINGS = frozenset({"ing", "ed", "er", "ers", "ly", "ment", "ments", "ness", "able", "less", "ful", "ship"})


class Spelling:
    def __init__(self, lines: Sequence[str]) -> None:
        breaks = [halves for pair in pairwise(lines) if (halves := _halves(*pair))]
        self._counts = Counter(_WORD.findall("\n".join(lines).lower()) if breaks else ())
        for word, count in list(self._counts.items()):
            if word.count("-") > 1:
                self._counts.update({f"{one}-{other}": count for one, other in pairwise(word.split("-"))})
        self._counts.subtract(half for halves in breaks for half in halves)
        # Word processors and browsers break only at hyphens that are there; typesetters add their own.
        self._adds_hyphens = sum(self._closed_over_hyphenated(*halves) for halves in breaks) >= 0

    def join(self, before: str, after: str) -> str:
        """`before`, ending as it must for `after` to follow it directly."""
        if before.endswith("\xad"):
            return before[:-1]
        if not before.endswith(("-", "—", "/")) or before[-2:-1] in ("", " "):
            return before + " "
        halves = _halves(before, after)
        if halves is None:
            return before
        verdict = self._closed_over_hyphenated(*halves)
        if halves[1] in _SUSPENDED and after[len(halves[1]) :].startswith(" ") and verdict <= 0:
            return before + " "
        return before[:-1] if verdict > 0 or (verdict == 0 and self._is_one_word(*halves, after)) else before

    def _closed_over_hyphenated(self, first: str, second: str) -> int:
        closed, hyphenated = self._counts[first + second], self._counts[f"{first}-{second}"]
        return (closed > hyphenated) - (closed < hyphenated)

    def _is_one_word(self, first: str, second: str, after: str) -> bool:
        if second in _ENDINGS:
            return True
        both_are_words = all(len(half) > 2 and self._counts[half] > 0 for half in (first, second))
        is_compound = both_are_words or first in _COMPOUNDING or second in _COMPOUNDED or len(first) == 1
        return self._adds_hyphens and after[0].islower() and not is_compound


def _halves(before: str, after: str) -> tuple[str, str] | None:
    first = _FIRST_HALF.search(before[-41:]) if before.endswith("-") else None
    second = _SECOND_HALF.match(after) if first else None
    return (first[1].lower(), second[0].lower()) if first and second else None
