"""The edges that causal-learn's PC search finds in the data and the model lacks."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from math import comb
from typing import Any

import numpy as np

from becausal.reasoning.validation.independence import SIGNIFICANCE, association
from becausal.reasoning.validation.sample import Sample, Untestable
from becausal.reasoning.validation.structure import Structure
from becausal.schema.claims import Sign
from becausal.schema.validation import DiscoveredEdge, Independence
from becausal.schema.worldmodel import Ends

MOST_VARIABLES = 20
_MOST_HELD = 3
_TEST = "becausal"
_ARROWHEAD = 1

PValue = Callable[[int, int, tuple[int, ...]], float]


def discover(
    sample: Sample, structure: Structure, violated: Sequence[Independence], tick: Callable[[], None]
) -> list[DiscoveredEdge]:
    """Only a pair whose independence failed can be news: the model explains every other."""
    if not violated:
        return []
    suspects = (name for test in violated for name in (*test.variables, *test.given))
    ranked = dict.fromkeys([*suspects, *structure.testable])
    names = [name for name in ranked if name in structure.testable][:MOST_VARIABLES]

    @cache
    def p_value(one: int, other: int, held: tuple[int, ...]) -> float:
        tick()
        try:
            return association(sample, names[one], names[other], [names[at] for at in held]).p_value
        except Untestable:
            return 1.0

    marks = _search(names, p_value, structure.links)
    searched = (test for test in violated if set(test.variables) <= set(names))
    return [edge for test in searched if (edge := _as_edge(test, marks, structure))]


def _as_edge(test: Independence, marks: dict[Ends, int], structure: Structure) -> DiscoveredEdge | None:
    one, other = test.variables
    if not marks[one, other]:
        return None
    forward, backward = marks[one, other] == _ARROWHEAD, marks[other, one] == _ARROWHEAD
    if other in structure.consequences(one):
        forward, backward = True, False
    cause, effect = (other, one) if backward and not forward else (one, other)
    sign = None if test.correlation is None else Sign.POSITIVE if test.correlation > 0 else Sign.NEGATIVE
    return DiscoveredEdge(cause=cause, effect=effect, sign=sign, directed=forward != backward)


def _search(names: Sequence[str], p_value: PValue, known: Iterable[Ends]) -> dict[Ends, int]:
    """For each ordered pair, the mark at the second's end of their edge; 0 where they have none."""
    from causallearn.graph.GraphNode import GraphNode  # type: ignore[import-not-found, unused-ignore]
    from causallearn.search.ConstraintBased.PC import pc  # type: ignore[import-not-found, unused-ignore]
    from causallearn.utils.PCUtils import BackgroundKnowledge  # type: ignore[import-not-found, unused-ignore]

    _register_test()
    knowledge = BackgroundKnowledge.BackgroundKnowledge()
    for ends in known:
        if set(ends) <= set(names):
            knowledge.add_required_by_node(*map(GraphNode, ends))
    found = pc(
        np.eye(len(names)),  # It takes only the number of variables from this; the test has the rows.
        alpha=SIGNIFICANCE / comb(len(names), 2),
        indep_test=_TEST,
        background_knowledge=knowledge,
        node_names=list(names),
        max_k=_MOST_HELD,
        show_progress=False,
        p_value=p_value,
    )
    return {(a, b): int(found.G.graph[j, i]) for i, a in enumerate(names) for j, b in enumerate(names)}


@cache
def _register_test() -> None:
    """No test of its own takes missing values, categories and time series together."""
    from causallearn.utils import cit  # type: ignore[import-not-found, unused-ignore]

    class Test(cit.CIT_Base):  # type: ignore[misc, unused-ignore]
        method = _TEST

        def __init__(self, data: Any, p_value: PValue) -> None:
            super().__init__(data)
            self._p_value = p_value

        def __call__(self, one: int, other: int, held: Iterable[int] = ()) -> float:
            return self._p_value(min(one, other), max(one, other), tuple(sorted(held)))

    cit.register_ci_test(_TEST, Test)
