"""Tidies a span's edges. The grid is sure of a span's middle, but may stop inside a name or on "of the"."""

from collections.abc import Sequence

from becausal.language.tagger.grid import Pair
from becausal.language.tagger.words import ARTICLES, LINKING, Word

_JOINERS = frozenset("-/&._'’+#‑%$£€")
_PARTICLES = frozenset({"up", "down", "higher", "lower"})
_NEVER_FIRST = LINKING | {"but", "so", "because", "as", "us"}
_NEVER_LAST = (LINKING - {"on", "over", "around"}) | ARTICLES | {"but", "that", "which", "as", "than"}


def tidied(words: Sequence[Word], pair: Pair) -> Pair:
    cause = _tidied(words, pair.cause, pair.effect)
    return Pair(cause, _tidied(words, pair.effect, cause))


def compound(words: Sequence[Word], at: int) -> range:
    """All of "risk-free", "C++", "U.S." or "COVID-19", given any part."""
    start, last = at, at
    while start > 0 and _joined(words[start - 1], words[start]):
        start -= 1
    while last + 1 < len(words) and _joined(words[last], words[last + 1]):
        last += 1
    is_initials = last - start >= 3 and [word.text for word in words[last - 2 : last + 1 : 2]] == [".", "."]
    while last > at and not (words[last].text[0].isalnum() or words[last].text in "+#%" or is_initials):
        last -= 1
    while start < at and not (words[start].text[0].isalnum() or words[start].text in "$£€"):
        start += 1
    return range(start, last + 1)


def _joined(left: Word, right: Word) -> bool:
    return left.end == right.start and all(w.text[0].isalnum() or w.text in _JOINERS for w in (left, right))


def _tidied(words: Sequence[Word], span: range, other: range) -> range:
    firsts = [at for at in span if _can_be_edge(words[at], _NEVER_FIRST)]
    lasts = [at for at in span if _can_be_edge(words[at], _NEVER_LAST)]
    if not firsts or not lasts or firsts[0] > lasts[-1]:
        return span
    start, last = compound(words, firsts[0]).start, compound(words, lasts[-1])[-1]
    while last + 1 < len(words) and words[last].text.istitle() and words[last + 1].text.istitle():
        last += 1
    # "pushed prices up and orders down"
    if (
        last + 1 < len(words)
        and words[last + 1].text in _PARTICLES
        and _ends_phrase(words[last + 2 : last + 3])
    ):
        last += 1
    inside = [word.text for word in words[start : last + 1]]
    if inside.count("(") > inside.count(")") and words[last + 1 : last + 2] and words[last + 1].text == ")":
        last += 1
    if other.start < span.start:
        return range(max(start, other.stop), last + 1)
    return range(start, min(last + 1, other.start))


def _ends_phrase(following: Sequence[Word]) -> bool:
    return all(word.text in LINKING or not word.text[0].isalpha() for word in following)


def _can_be_edge(word: Word, barred: frozenset[str]) -> bool:
    return word.text[0].isalnum() and word.text.lower() not in barred
