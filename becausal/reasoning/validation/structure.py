"""What a model says must be held fixed, given which of its variables the data has."""

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations

from becausal.reasoning.validation.sample import Untestable
from becausal.reasoning.worldmodel.adjustment import EARLIER, adjustment_set
from becausal.reasoning.worldmodel.paths import digraph, downstream, upstream
from becausal.reasoning.worldmodel.suggestions import without_pending
from becausal.schema.worldmodel import Edge, Ends, WorldModel


class Structure:
    """Suggestions that no reviewer has accepted are no part of it."""

    def __init__(self, model: WorldModel, measured: Collection[str]) -> None:
        settled = without_pending(model).edges
        edges = _unrolled(settled)
        bearing = upstream(digraph(edges), measured)
        self._edges = [edge for edge in edges if edge.effect in bearing]
        self._graph = digraph(self._edges)
        self._measured, self._unmeasured = measured, bearing.difference(measured)
        self._latent = {variable.name for variable in model.variables if not variable.measurable}
        self._linked = {frozenset(edge.ends) for edge in settled}
        self._defined = {identity.result for identity in model.identities}
        # What an identity defines has no noise of its own, so no test of it means anything.
        self.testable = [
            v.name for v in model.variables if v.name in measured and v.name not in self._defined
        ]

    @property
    def links(self) -> list[Ends]:
        return [edge.ends for edge in self._edges]

    def consequences(self, *names: str) -> set[str]:
        """They themselves, and all that they lead to."""
        return downstream(self._graph, names).union(names)

    def held_for(self, edge: Edge) -> list[str]:
        """The model's adjustment set; and where the cause acts by other paths too, what blocks those.

        Answers add up the paths, so an edge's size must be its direct effect alone.
        """
        cause, effect = timed_cause(edge), edge.effect
        if effect in self._defined:
            raise Untestable(f"{effect} is fixed by an identity")
        if lacking := [name for name in (cause, effect) if name not in self._measured]:
            raise Untestable(f"there is {_no_data_for(lacking)}")
        if cause in self.consequences(effect):
            raise Untestable("it runs against a path of the model")
        others = [other for other in self._edges if other.ends != (cause, effect)]
        # Asked from the effect's side, every remaining path from the cause is a back door.
        ends = (effect, cause) if effect in downstream(digraph(others), [cause]) else (cause, effect)
        if (held := adjustment_set(others, *ends, self._unmeasured)) is not None:
            return held
        needed = adjustment_set(others, *ends, self._latent - set(self._measured))
        lacking = [
            name for name in needed or adjustment_set(others, *ends) or () if name not in self._measured
        ]
        raise Untestable(f"it is confounded, with {_no_data_for(lacking)}")

    def implied_independencies(self) -> Iterator[tuple[str, str, list[str]]]:
        """Each unlinked pair that measured variables can separate, with a minimal set that does."""
        for pair in combinations(self.testable, 2):
            if frozenset(pair) not in self._linked:
                earlier, later = pair[::-1] if pair[0] in self.consequences(pair[1]) else pair
                if (given := adjustment_set(self._edges, later, earlier, self._unmeasured)) is not None:
                    yield earlier, later, given


def timed_cause(edge: Edge) -> str:
    return edge.cause + EARLIER if edge.delayed else edge.cause


def _unrolled(edges: Sequence[Edge]) -> list[Edge]:
    """Each period is a variable of its own here, as the data may have one and lack the other."""
    now = [Edge(cause=timed_cause(edge), effect=edge.effect) for edge in edges]
    if not any(edge.delayed for edge in edges):
        return now
    return now + [Edge(cause=e.cause + EARLIER, effect=e.effect + EARLIER) for e in edges if not e.delayed]


def _no_data_for(names: Sequence[str]) -> str:
    hint = "; a table with one row for each date gives earlier periods"
    return f"no data for {', '.join(names)}{hint * any(name.endswith(EARLIER) for name in names)}"
