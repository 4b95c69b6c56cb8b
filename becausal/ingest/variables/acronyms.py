"""Acronyms that a text defines: "net promoter score (NPS)", or "NPS (net promoter score)"."""

import re
from collections import defaultdict
from collections.abc import Iterable

from becausal.ingest.variables.keys import variable_key
from becausal.schema.variables import Acronym

_SHORT = r"[A-Z][A-Za-z0-9&]{0,6}[A-Z0-9]"
_SHORT_AFTER = re.compile(rf"\(\s*[\"“]?({_SHORT})s?[\"”]?\s*\)")
_SHORT_BEFORE = re.compile(rf"\b({_SHORT})s? \(([A-Za-z][A-Za-z ,&'’-]{{5,100}})\)")
_LAST_WORDS = re.compile(r"[A-Za-z0-9\s,&'’-]*")
_WORD = re.compile(r"[A-Za-z0-9][A-Za-z0-9'’]*")
_SILENT = frozenset({"of", "and", "the", "for", "in", "on", "to", "a", "at", "as", "per", "by", "with"})
LONGEST_DEFINITION = 120


def defined_acronyms(text: str) -> list[Acronym]:
    found = [
        (match[1], _spelt_out(match[1], _before(text, match.start())))
        for match in _SHORT_AFTER.finditer(text)
    ]
    found += [(match[1], _spelt_out(match[1], match[2])) for match in _SHORT_BEFORE.finditer(text)]
    return [Acronym(short=short, long=long) for short, long in dict.fromkeys(found) if long]


def unambiguous(acronyms: Iterable[Acronym]) -> dict[str, str]:
    """An acronym that two documents define differently is left for a reviewer."""
    longs: dict[str, dict[str, str]] = defaultdict(dict)
    for acronym in sorted(acronyms, key=lambda acronym: (acronym.short, acronym.long)):
        longs[acronym.short][variable_key(acronym.long)] = acronym.long
    return {short: next(iter(said.values())) for short, said in longs.items() if len(said) == 1}


def _before(text: str, at: int) -> str:
    backwards = _LAST_WORDS.match(text[max(0, at - LONGEST_DEFINITION) : at][::-1])
    return backwards[0][::-1] if backwards else ""


def _spelt_out(short: str, candidate: str) -> str | None:
    """The fewest last words of the candidate from which the acronym can be spelt."""
    letters = short.replace("&", "").lower()
    starts = [word.start() for word in _WORD.finditer(candidate)][-(2 * len(letters)) :]
    tails = [" ".join(candidate[start:].split()).rstrip(",-") for start in reversed(starts)]
    for most in (1, 2):
        for tail in tails:
            said = _WORD.findall(tail.lower())
            if len(said) > 1 and said[0] not in _SILENT and _spells(letters, said, most):
                return tail
    return None


def _spells(letters: str, said: list[str], most: int) -> bool:
    """Each word gives its initial, and up to `most` letters in all, as "database" gives "DB"."""
    if not said:
        return not letters
    word, rest = said[0], said[1:]
    if word in _SILENT and rest and _spells(letters, rest, most):
        return True
    if not letters or letters[0] != word[0]:
        return False
    gives_two = most > 1 and len(letters) > 1 and letters[1] in word[1:]
    return _spells(letters[1:], rest, most) or (gives_two and _spells(letters[2:], rest, most))


def initials(name: str) -> set[str]:
    said = _WORD.findall(name.lower())
    spoken = [word for word in said if word not in _SILENT]
    return {"".join(word[0] for word in choice).upper() for choice in (said, spoken)}
