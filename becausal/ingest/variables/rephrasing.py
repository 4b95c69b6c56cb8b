"""The other ways in which documents may put a phrase: in close words, or by naming kinds of it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import permutations
from typing import NamedTuple

from becausal.ingest.variables.meaning import Meaning, meaning_of
from becausal.ingest.variables.rewording import implied_by
from becausal.ingest.variables.thesaurus import Entry, lines

CLOSE = 0.85
KIND = 0.9
MOST_REPHRASINGS = 3000
# "Leasing activity" is told by the demand for leasing, whatever is being leased.
_SIGNS_OF_ACTIVITY = ("demand", "sale", "production", "order")


class Swap(NamedTuple):
    old: Meaning
    new: Meaning
    weight: float


class Rephrasing(NamedTuple):
    meaning: Meaning
    score: float = 1.0
    is_kind: bool = False
    swapped: frozenset[str] = frozenset()
    """Terms that a swap put in. They are not swapped again, or "costs" would drift to anything."""


Swaps = dict[str, list[Swap]]


def rephrasings(meaning: Meaning) -> list[Rephrasing]:
    close = _reached([Rephrasing(meaning)], _neighbours(), as_kinds=False)
    return _reached([*close, *_signs_of_activity(meaning)], _kinds(), as_kinds=True)


def is_exception(narrow: Meaning, broad: Meaning) -> bool:
    """ "Oil prices" are not what a firm means by "prices"."""
    return not broad.modifiers and any(terms <= narrow.terms for terms in _exceptions().get(broad.head, ()))


def _signs_of_activity(meaning: Meaning) -> list[Rephrasing]:
    if "activity" not in meaning.shades:
        return []
    signs = (Meaning(head, meaning.terms - {head}, opposite=meaning.opposite) for head in _SIGNS_OF_ACTIVITY)
    return [Rephrasing(sign, CLOSE) for sign in signs]


def _reached(start: list[Rephrasing], book: Swaps, as_kinds: bool) -> list[Rephrasing]:
    """Breadth first, so that the limit cuts off the farthest."""
    best = {found.meaning: found for found in reversed(start)}
    queue = list(start)
    for found in queue:
        for step in _steps(found, book, as_kinds):
            known = best.get(step.meaning)
            if len(queue) < MOST_REPHRASINGS and (
                known is None or (step.score > known.score and known.is_kind == as_kinds)
            ):
                best[step.meaning] = step
                queue.append(step)
    return list(best.values())


def _steps(found: Rephrasing, book: Swaps, as_kinds: bool) -> Iterator[Rephrasing]:
    swaps = (swap for term in sorted(found.meaning.terms) for swap in book.get(term, ()))
    for swap in swaps:
        if (as_kinds or swap.old.head not in found.swapped) and (new := _swapped(found.meaning, swap)):
            score = found.score if found.is_kind else found.score * swap.weight
            yield Rephrasing(new, score, as_kinds, found.swapped | swap.new.terms)


def _swapped(meaning: Meaning, swap: Swap) -> Meaning | None:
    old, new = swap.old, swap.new
    flips = old.opposite != new.opposite
    if not old.terms <= meaning.terms:
        return None
    rest = meaning.modifiers - old.terms
    if old.head == meaning.head:
        modifiers = (rest | new.modifiers) - {new.head} - implied_by(new.head)
        return Meaning(new.head, modifiers, new.shades, meaning.opposite ^ flips)
    if flips or meaning.head in old.terms:
        return None
    return meaning._replace(modifiers=(rest | new.terms) - {meaning.head})


def _read(entry: Entry) -> Meaning:
    meaning = meaning_of(entry.terms)
    return meaning._replace(opposite=meaning.opposite ^ entry.opposite)


def _by_head(swaps: Iterable[Swap]) -> Swaps:
    book: Swaps = defaultdict(list)
    for swap in dict.fromkeys(swaps):
        book[swap.old.head].append(swap)
    return book


@cache
def _neighbours() -> Swaps:
    pairs = (pair for line in lines("neighbours") for pair in permutations(map(_read, line), 2))
    return _by_head(Swap(old, new, CLOSE) for old, new in pairs)


@cache
def _kinds() -> Swaps:
    return _by_head(
        Swap(_read(broad), _read(kind), KIND) for broad, *kinds in lines("kinds") for kind in kinds
    )


@cache
def _exceptions() -> dict[str, list[frozenset[str]]]:
    found: dict[str, list[frozenset[str]]] = defaultdict(list)
    for broad, *others in lines("exceptions"):
        found[_read(broad).head] += [_read(other).terms for other in others]
    return found
