"""Paths in a model's acyclic view. Their number grows exponentially, so none of this enumerates them."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from operator import attrgetter, itemgetter
from typing import Literal

import networkx as nx

from becausal.schema.claims import Sign
from becausal.schema.paths import CausalPath, PathTotals, Tally, chained
from becausal.schema.worldmodel import Edge

Weight = Callable[[Edge], float]
ANY: Literal["any"] = "any"

_CONFIDENCE: Weight = attrgetter("confidence")
_SIGNS = (Sign.POSITIVE, Sign.NEGATIVE, None)
_TIMES = {(left, right): chained((left, right)) for left in _SIGNS for right in _SIGNS}

# A path's weight, its last edge and the path before that, so that extending one copies nothing.
_Trail = tuple[float, Edge | None, "_Trail | None"]


def digraph(edges: Iterable[Edge]) -> nx.DiGraph:
    return nx.DiGraph((edge.cause, edge.effect, {"edge": edge}) for edge in edges)


def acyclic_view(edges: Iterable[Edge]) -> nx.DiGraph:
    return digraph(edge for edge in edges if not edge.delayed)


def downstream(graph: nx.DiGraph, starts: Iterable[str]) -> set[str]:
    """The given variables and all that they lead to."""
    return {name for layer in nx.bfs_layers(graph, [s for s in starts if s in graph]) for name in layer}


def upstream(graph: nx.DiGraph, ends: Iterable[str]) -> set[str]:
    return downstream(graph.reverse(copy=False), ends)


def in_causal_order(edges: Iterable[Edge]) -> list[Edge]:
    """Every edge into a variable comes before any edge out of it. Delayed edges are left out."""
    graph = acyclic_view(edges)
    return [link["edge"] for name in nx.topological_sort(graph) for link in graph.pred[name].values()]


def edges_between(edges: Sequence[Edge], causes: Collection[str], effects: Collection[str]) -> list[Edge]:
    """The edges that lie on some path from one of the causes to one of the effects."""
    graph = acyclic_view(edges)
    inside = downstream(graph, causes) & upstream(graph, effects)
    return [edge for edge in edges if not edge.delayed and edge.cause in inside and edge.effect in inside]


def mediators(edges: Sequence[Edge], cause: str, effect: str) -> list[str]:
    """The variables through which the cause acts, the nearest to it first."""
    ordered = in_causal_order(edges_between(edges, [cause], [effect]))
    return list(dict.fromkeys(edge.effect for edge in ordered if edge.effect != effect))


def path_totals(edges: Iterable[Edge], cause: str, effect: str, weight: Weight = _CONFIDENCE) -> PathTotals:
    """Count and weigh all the paths of each sign, in time linear in the edges."""
    if cause == effect:
        return PathTotals()
    reached: dict[str, dict[Sign | None, tuple[int, float, float]]] = defaultdict(dict)
    reached[cause][Sign.POSITIVE] = (1, 1.0, 1.0)
    for edge in in_causal_order(edges):
        into, factor = reached[edge.effect], weight(edge)
        for sign, (count, total, best) in reached[edge.cause].items():
            onward = _TIMES[sign, edge.sign]
            had = into.get(onward, (0, 0.0, 0.0))
            into[onward] = (had[0] + count, had[1] + total * factor, max(had[2], best * factor))
    found = (reached[effect].get(sign, (0, 0.0, 0.0)) for sign in _SIGNS)
    positive, negative, unsigned = (
        Tally(count=count, total=total, best=best) for count, total, best in found
    )
    return PathTotals(positive=positive, negative=negative, unsigned=unsigned)


def strongest_paths(
    edges: Iterable[Edge], cause: str, effect: str, top: int = 5, sign: Sign | Literal["any"] | None = ANY
) -> list[CausalPath]:
    """The paths of highest confidence, of any sign or of one. A best path extends a best path."""
    if cause == effect:
        return []
    reached: dict[str, dict[Sign | None, list[_Trail]]] = defaultdict(dict)
    reached[cause][Sign.POSITIVE] = [(1.0, None, None)]
    for edge in in_causal_order(edges):
        into, factor = reached[edge.effect], edge.confidence
        for so_far, trails in reached[edge.cause].items():
            kept = into.setdefault(so_far if sign == ANY else _TIMES[so_far, edge.sign], [])
            kept += [(trail[0] * factor, edge, trail) for trail in trails]
            kept.sort(key=itemgetter(0), reverse=True)
            del kept[top:]
    return [_unwound(trail) for trail in reached[effect].get(Sign.POSITIVE if sign == ANY else sign, [])]


def _unwound(trail: _Trail | None) -> CausalPath:
    steps = []
    while trail is not None and trail[1] is not None:
        steps.append(trail[1])
        trail = trail[2]
    return CausalPath(edges=tuple(reversed(steps)))
