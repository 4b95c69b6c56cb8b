"""The normal form on which names are merged for good. It removes only what cannot change a meaning."""

import re
from itertools import groupby

from becausal.ingest.variables.words import normal, words
from becausal.schema.base import stable_id

DETERMINERS = frozenset({"the", "a", "an", "its", "their", "our", "your", "my", "this", "these", "those"})
_INVERTING = frozenset({"of", "for", "on", "in"})
# After one of these, "for" or "in" may belong to either noun, so the order is left alone.
_BLOCKING = frozenset({"to", "from", "with", "about", "over", "by", "at", "between", "per", "without"})
_NEEDLESS_SPACE = re.compile(r"(?<!\d) | (?!\d)")


def variable_id(name: str) -> str:
    return stable_id("variable", variable_key(name))


def variable_key(name: str) -> str:
    """ "Demand for loans" and "the loan demand" share a key, as do "health-care" and "healthcare"."""
    parts = _noun_phrases([word for word in words(name) if word != ","])
    spaced = " ".join(normal(word) for part in reversed(parts) for word in _undetermined(part))
    return _NEEDLESS_SPACE.sub("", spaced) or name.strip()


def _noun_phrases(said: list[str]) -> list[list[str]]:
    if not said or _BLOCKING.intersection(said) or _INVERTING.intersection((said[0], said[-1])):
        return [[word for word in said if word != "the"]]
    return [list(part) for is_link, part in groupby(said, _INVERTING.__contains__) if not is_link]


def _undetermined(part: list[str]) -> list[str]:
    """Only a leading word is a determiner: "plan A" keeps its "A"."""
    rest = part[1:] if len(part) > 1 and part[0] in DETERMINERS else part
    return [word for word in rest if word != "the"]
