"""General knowledge of English wording, read from the files in `english/`."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from becausal.ingest.variables.words import normal

Terms = tuple[str, ...]


class Entry(NamedTuple):
    terms: Terms
    opposite: bool = False


Line = list[Entry]


def lines(name: str) -> Iterator[Line]:
    """The entries of each line, with a starred word replaced by each of its kinds in turn."""
    for line in _written(name):
        starred = next((term for entry in line for term in entry.terms if term.endswith("*")), None)
        if starred is None:
            yield line
            continue
        for kind in _family(starred[:-1]):
            yield [_replaced(entry, starred, kind) for entry in line]


@cache
def role(name: str) -> frozenset[str]:
    line = next(line for line in _written("roles") if line[0].terms == (name,))
    return frozenset(entry.terms[0] for entry in line[1:])


@cache
def _written(name: str) -> list[Line]:
    text = (files(__package__) / "english" / f"{name}.txt").read_text("utf-8")
    rows = (row.replace(":", ",").split(",") for row in text.splitlines() if not row.startswith("#"))
    return [line for row in rows if (line := [_entry(said.strip()) for said in row if said.strip()])]


def _entry(said: str) -> Entry:
    return Entry(tuple(normal(word) for word in said.removeprefix("-").split()), said.startswith("-"))


def _replaced(entry: Entry, starred: str, kind: Terms) -> Entry:
    terms = (part for term in entry.terms for part in (kind if term == starred else (term,)))
    return entry._replace(terms=tuple(terms))


def _family(word: str) -> list[Terms]:
    kinds: dict[Terms, list[Terms]] = defaultdict(list)
    for broad, *narrow in _written("kinds"):
        kinds[broad.terms] += [entry.terms for entry in narrow]
    family: list[Terms] = [(word,)]
    for member in family:
        family += [kind for kind in kinds[member] if kind not in family]
    return family
