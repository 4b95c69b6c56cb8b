"""Puts words into the thesaurus's own wording: "staff expenses" becomes "labor cost"."""

from collections.abc import Mapping
from functools import cache

from becausal.ingest.variables.thesaurus import Entry, Terms, lines
from becausal.ingest.variables.words import normal


class Phrasebook:
    """Replaces known runs of words, the longest first."""

    def __init__(self, wordings: Mapping[Terms, Terms]) -> None:
        self._wordings = wordings
        self._longest: dict[str, int] = {}
        for said in wordings:
            self._longest[said[0]] = max(len(said), self._longest.get(said[0], 0))

    def applied(self, terms: Terms) -> Terms:
        result: list[str] = []
        at = 0
        while at < len(terms):
            runs = (terms[at : at + size] for size in range(self._longest.get(terms[at], 0), 0, -1))
            run = next((run for run in runs if run in self._wordings), terms[at : at + 1])
            result += self._wordings.get(run, run)
            at += len(run)
        return tuple(result)


def reworded(terms: Terms) -> Terms:
    """Twice, because one replacement can complete another's wording: "client traffic"."""
    book = _synonyms()
    return book.applied(book.applied(terms))


def turned_round(terms: Terms) -> Terms | None:
    """The opposite of a name. Only its end counts: "unemployment benefits" is the opposite of nothing."""
    opposites = _opposites()
    for start in range(len(terms)):
        if terms[start:] in opposites:
            return terms[:start] + opposites[terms[start:]]
    return None


@cache
def _synonyms() -> Phrasebook:
    wordings: dict[Terms, Terms] = {}
    for kept, *others in lines("synonyms"):
        wordings |= {tuple(map(normal, term.split("_"))): (term,) for term in kept.terms if "_" in term}
        wordings |= {other.terms: kept.terms for other in others if not other.opposite}
    single = Phrasebook({said: kept for said, kept in wordings.items() if len(said) == 1})
    return Phrasebook({single.applied(said): kept for said, kept in wordings.items()} | wordings)


@cache
def _opposites() -> dict[Terms, Terms]:
    return {
        reworded(other.terms): kept.terms
        for kept, *others in lines("synonyms")
        for other in others
        if other.opposite
    }


def as_noun(adjective: str) -> Entry | None:
    return _states().get(adjective)


def implied_by(head: str) -> frozenset[str]:
    return _implied().get(head, frozenset())


@cache
def _states() -> dict[str, Entry]:
    return {
        adjective.terms[0]: Entry(noun.terms, adjective.opposite)
        for noun, *adjectives in lines("states")
        for adjective in adjectives
    }


@cache
def _implied() -> dict[str, frozenset[str]]:
    implied: dict[str, frozenset[str]] = {}
    for word, *things in lines("implied"):
        implied |= {
            thing.terms[0]: implied.get(thing.terms[0], frozenset()) | {*word.terms} for thing in things
        }
    return implied
