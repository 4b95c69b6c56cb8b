"""Applies a filter before the best are chosen: by an exact scan when few pass, else by looking further."""

from collections.abc import Sequence

from becausal.graph import precedents
from becausal.graph.database import Database
from becausal.reasoning.decisions.facts import fact_name, facts
from becausal.schema.errors import InvalidInput
from becausal.schema.precedents import PrecedentFilter
from becausal.schema.protocols import Vector

FEW = 2000
_FARTHEST = 20_000
_WIDENING = 4
_ALL = 2**31 - 1
_SCORED = 200
"""How far down each keyword ranking a candidate still gets its score."""
_UNFILTERED = (PrecedentFilter(), PrecedentFilter(include_automatic=True))

Scores = dict[str, dict[str, float]]


class Field:
    """The decisions that pass a filter."""

    def __init__(self, db: Database, wanted: PrecedentFilter) -> None:
        self._db, self._automatic = db, wanted.include_automatic
        self._conditions = _conditions(wanted)
        self._is_open = wanted in _UNFILTERED
        found = None if self._is_open else precedents.eligible(db, self._conditions, FEW + 1)
        self._few = found if found is not None and len(found) <= FEW else None

    def passing(self, nodes: Sequence[str]) -> list[str]:
        passed = set(precedents.eligible(self._db, self._conditions, _ALL, nodes)) if nodes else set()
        return [node for node in nodes if node in passed]

    def nearest(self, vector: Vector, count: int) -> list[str]:
        reach = count * (2 if self._is_open else 2 * _WIDENING)
        while self._few is None and reach <= _FARTHEST:
            nodes, exhausted = precedents.nearest(self._db, vector, reach, self._automatic)
            passed = nodes if self._is_open else self.passing(nodes)
            if len(passed) >= count:
                return passed[:count]
            # The index may give fewer than it holds, so only a scan can say that there are no more.
            reach = _ALL if exhausted else reach * _WIDENING
        among = self._few if self._few is not None else precedents.eligible(self._db, self._conditions, _ALL)
        return precedents.scan(self._db, vector, among, count)

    def by_words(self, queries: dict[str, str], count: int) -> Scores:
        if not queries or self._few == []:
            return {}
        limit = max(count, _SCORED)
        while True:
            found = precedents.by_words(self._db, queries, limit, self._automatic, self._few)
            if self._is_open or self._few is not None:
                return found
            passed = set(self.passing([node for scores in found.values() for node in scores]))
            kept = {
                field: {n: s for n, s in scores.items() if n in passed} for field, scores in found.items()
            }
            if (
                len(kept.get("words", ())) >= count
                or len(found.get("words", ())) < limit
                or limit > _FARTHEST
            ):
                return kept
            limit *= _WIDENING


def _conditions(wanted: PrecedentFilter) -> precedents.Conditions:
    texts: dict[str, list[str]] = {}
    for name, value in wanted.context.items():
        if not (given := facts({name: value})):
            raise InvalidInput(f"The filter gives no value for {name!r}; give one, or leave it out.")
        for fact in given:
            texts.setdefault(fact.name, []).append(fact.text)
    ranges = [(fact_name(each.name), each.low, each.high) for each in wanted.ranges]
    return precedents.Conditions(wanted, texts, ranges)
