"""The links that follow from the names alone. They depend on the set of names, never on their order."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import combinations

from becausal.ingest.variables.matching import is_narrower
from becausal.ingest.variables.meaning import Meaning, senses
from becausal.schema.claims import Sign

MOST_WORDS_KEPT = 3
"""A broader name has at most this many words before its head, which bounds the search."""

Placed = tuple[str, Sign]


def alike(names: Mapping[str, str]) -> list[list[Placed]]:
    """Sets of ids whose names mean one thing, or its opposite."""
    sets: dict[frozenset[Meaning], list[Placed]] = defaultdict(list)
    for variable_id, name in names.items():
        if said := senses(name):
            opposite = all(sense.opposite for sense in said)
            meaning = frozenset(sense.upright if opposite else sense for sense in said)
            sets[meaning].append((variable_id, _sign(opposite)))
    return [placed for placed in sets.values() if len(placed) > 1]


def kinds(names: Mapping[str, str]) -> Iterator[tuple[str, str, Sign]]:
    """Each id, with each id that it is a kind of, and the polarity between them."""
    named: dict[Meaning, list[tuple[str, bool]]] = defaultdict(list)
    for variable_id, name in names.items():
        if len(said := senses(name)) == 1:
            named[said[0].upright].append((variable_id, said[0].opposite))
    for variable_id, name in names.items():
        for sense in senses(name):
            for broad in _broader(sense, is_item=len(senses(name)) > 1):
                for target, opposite in named.get(broad, ()):
                    yield variable_id, target, _sign(opposite != sense.opposite)


def _broader(sense: Meaning, is_item: bool) -> Iterator[Meaning]:
    if is_item:
        yield sense.upright
    for modifiers in _subsets(sense.modifiers):
        for shades in _subsets(sense.shades):
            if is_narrower(sense, broad := Meaning(sense.head, modifiers, shades)):
                yield broad


def _subsets(terms: frozenset[str]) -> Iterator[frozenset[str]]:
    for size in range(min(len(terms), MOST_WORDS_KEPT) + 1):
        yield from map(frozenset, combinations(sorted(terms)[:8], size))


def _sign(opposite: bool) -> Sign:
    return Sign.NEGATIVE if opposite else Sign.POSITIVE
