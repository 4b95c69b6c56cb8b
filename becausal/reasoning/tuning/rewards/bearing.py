"""Whether a quote speaks of what it is cited for. It compares words, and asks no model's opinion."""

from collections.abc import Sequence
from functools import lru_cache

from becausal.reasoning.retrieval.words import stems
from becausal.reasoning.tuning.rewards.work import Names
from becausal.schema.evidence import Evidence

_FEWEST_SHARED = 2
_SHARE_OF_THE_SHORTER = 1 / 3


def terms(text: str) -> frozenset[str]:
    return frozenset(stems(text))


_terms_of_name = lru_cache(maxsize=20_000)(terms)


def names(said: frozenset[str], thing: Names) -> bool:
    """At least half the words of one of its names."""
    return any(words and 2 * len(words & said) >= len(words) for words in map(_terms_of_name, thing))


def names_all(text: str, things: Sequence[Names]) -> bool:
    said = terms(text)
    return all(names(said, thing) for thing in things)


def speaks_of(quote: Evidence, things: Sequence[Names]) -> bool:
    """Its headings may supply a name, as a report's title does its incident, but not every name."""
    own = terms(quote.quote)
    headed = own | terms(f"{quote.title or ''} {quote.section or ''}")
    return all(names(headed, thing) for thing in things) and any(names(own, thing) for thing in things)


def echoes(quote: Evidence, sentence: str) -> bool:
    said, written = terms(quote.quote), terms(sentence)
    return len(said & written) >= max(_FEWEST_SHARED, _SHARE_OF_THE_SHORTER * min(len(said), len(written)))
