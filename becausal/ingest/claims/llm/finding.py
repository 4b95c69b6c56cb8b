"""Finds a model's words in a passage. Only case, spacing, emphasis and the style of quotes may differ."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator

Span = tuple[int, int]

_ALIKE = str.maketrans("‘’“”‐‑–—−", "''\"\"-----", "*`\u00ad\u200b")
_SPACELESS_SCRIPTS = "\u0e00"
_EDGES = " .,;:!?\"'"
_DECIMAL = re.compile(r"\d[.,]\d")


class Searchable:
    def __init__(self, text: str) -> None:
        letters = list(_folded(text))
        self._folded = "".join(letter for letter, _ in letters)
        self._offsets = [offset for _, offset in letters]

    def find(self, words: str | None, within: Span | None = None) -> Iterator[Span]:
        """Each place where the words stand whole, as offsets into the original text."""
        wanted = "".join(letter for letter, _ in _folded(words or "")).strip(_EDGES)
        first, last = (bisect_left(self._offsets, edge) for edge in within) if within else (0, None)
        start = self._folded.find(wanted, first, last) if wanted else -1
        while start >= 0:
            end = start + len(wanted)
            if self._is_edge(start) and self._is_edge(end):
                yield self._offsets[start], self._offsets[end - 1] + 1
            start = self._folded.find(wanted, start + 1, last)

    def _is_edge(self, at: int) -> bool:
        """There is no "employment" in "unemployment", and no "5%" in "2.5%"."""
        if at in (0, len(self._folded)):
            return True
        in_word = all(
            letter.isalnum() and letter < _SPACELESS_SCRIPTS for letter in self._folded[at - 1 : at + 1]
        )
        return not (in_word or _DECIMAL.search(self._folded, max(at - 2, 0), at + 2))


def _folded(text: str) -> Iterator[tuple[str, int]]:
    after_space = True
    for offset, original in enumerate(text):
        for letter in unicodedata.normalize("NFKD", original).translate(_ALIKE).casefold():
            if not (letter.isspace() and after_space):
                yield " " if letter.isspace() else letter, offset
            after_space = letter.isspace()
