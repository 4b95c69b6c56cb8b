"""The words of a case, as the keyword index takes them. Nothing that a user types is ever Lucene's syntax."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import accumulate, pairwise

from becausal.reasoning.retrieval.words import FUNCTION_WORDS, stems

_MOST_WORDS = 40
_MOST_PAIRS = 200
_MOST_CLAUSES = 900
_LONGEST = 100
_PREFIX = 5
"""A cruder stem than Lucene's, but one that plain Cypher can take too."""
_KEYWORD = re.compile(r"\w+(?:\.\w+)*")


def pairs(text: str) -> list[str]:
    """Neighbouring words, joined: "price rise" says more than both words do apart."""
    words = [word[:_PREFIX] for word in re.findall(r"\w+", text.lower()) if word not in FUNCTION_WORDS]
    return [f"{first}_{second}" for first, second in pairwise(words)]


def queries(text: str) -> dict[str, str]:
    """By the field that each searches. A word counts as often as the case uses it."""
    found = _KEYWORD.findall(text.lower())
    words = _terms((w for w in found if w not in FUNCTION_WORDS and len(w) <= _LONGEST), _MOST_WORDS)
    terms = {"words": words, "lead": words, "pairs": _terms(pairs(text), _MOST_PAIRS)}
    return {field: f"{field}:({each})" for field, each in terms.items() if each}


def telling(text: str) -> dict[str, str]:
    """The words that carry a text's meaning, by their stems."""
    words = (word for word in re.findall(r"[^\W\d_]{2,}", text.lower()) if word not in FUNCTION_WORDS)
    found: dict[str, str] = {}
    for word in words:
        found.setdefault(stems(word)[0], word)
    return found


def _terms(words: Iterable[str], most: int) -> str:
    counted = Counter(words).most_common(most)
    # Lucene may split a word at its dots and, in a script without spaces, at every character.
    clauses = accumulate(word.count(".") + 1 if word.isascii() else len(word) for word, _ in counted)
    kept = (each for each, total in zip(counted, clauses, strict=True) if total <= _MOST_CLAUSES)
    return " ".join(f"{word}^{count}" for word, count in kept)
