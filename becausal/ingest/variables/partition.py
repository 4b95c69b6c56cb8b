"""Joins variables into groups, keeping each one's polarity, and never joining two that must stay apart."""

from collections import defaultdict
from collections.abc import Iterable

from becausal.schema.claims import Sign
from becausal.schema.variables import combined


class Partition:
    """The first word on a pair stands, so callers go from the highest authority to the lowest."""

    def __init__(self, ids: Iterable[str]) -> None:
        self._group = {variable_id: {variable_id: Sign.POSITIVE} for variable_id in ids}
        self._apart: dict[str, set[str]] = defaultdict(set)

    def keep_apart(self, first: str, second: str) -> None:
        self._apart[first].add(second)
        self._apart[second].add(first)

    def join(self, first: str, second: str, polarity: Sign) -> None:
        small, large = sorted((self._group[first], self._group[second]), key=len)
        if small is large or any(not self._apart[member].isdisjoint(large) for member in small):
            return
        turn = combined(polarity, combined(self._group[first][first], self._group[second][second]))
        for member, sign in small.items():
            large[member] = combined(sign, turn)
            self._group[member] = large

    def groups(self) -> list[dict[str, Sign]]:
        return list({id(group): group for group in self._group.values()}.values())
