"""Feedback loops stay in a model. One edge of each is marked as delayed, which leaves an acyclic view."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import pairwise

import networkx as nx

from becausal.reasoning.worldmodel.paths import acyclic_view, digraph
from becausal.schema.claims import Sign
from becausal.schema.paths import Loop, LoopKind, chained
from becausal.schema.worldmodel import Edge, Origin, WorldModel

_KINDS = {Sign.POSITIVE: LoopKind.REINFORCING, Sign.NEGATIVE: LoopKind.BALANCING, None: LoopKind.UNSIGNED}


def cut_loops(edges: Sequence[Edge], outcomes: Collection[str] = ()) -> list[Edge]:
    """Take the edges in order of their right to stay; one that would close a loop is the delayed one."""
    kept, delayed = nx.DiGraph(), set()
    for edge in sorted(_on_loops(edges), key=lambda edge: _right_to_stay(edge, outcomes)):
        kept.add_nodes_from(edge.ends)
        if nx.has_path(kept, edge.effect, edge.cause):
            delayed.add(edge.ends)
        else:
            kept.add_edge(*edge.ends)
    return [_marked(edge, edge.ends in delayed) for edge in edges]


def with_loops_cut(model: WorldModel) -> WorldModel:
    return model.with_edges(cut_loops(model.edges, {outcome.name for outcome in model.outcomes}))


def loops(edges: Sequence[Edge]) -> list[Loop]:
    """For each delayed edge, the shortest loop that it closes."""
    graph, found = acyclic_view(edges), []
    numbers: Counter[LoopKind] = Counter()
    for closing in (edge for edge in edges if edge.delayed):
        try:
            route = nx.shortest_path(graph, closing.effect, closing.cause)
        except (nx.NetworkXNoPath, nx.NodeNotFound):
            continue  # The rest of the loop is outside this slice.
        steps = (*(graph.edges[ends]["edge"] for ends in pairwise(route)), closing)
        kind = _KINDS[chained(edge.sign for edge in steps)]
        numbers[kind] += 1
        found.append(Loop(edges=steps, kind=kind, name=f"{kind[0].upper()}{numbers[kind]}"))
    return found


def _on_loops(edges: Sequence[Edge]) -> list[Edge]:
    knots = nx.strongly_connected_components(digraph(edges))
    knot_of = {name: number for number, knot in enumerate(knots) for name in knot}
    return [edge for edge in edges if knot_of[edge.cause] == knot_of[edge.effect]]


def _right_to_stay(edge: Edge, outcomes: Collection[str]) -> tuple[float, ...]:
    """A reviewer's ruling; then identities, the quicker, those into an outcome, the surer, the earlier."""
    return (
        {False: 0, None: 1, True: 2}[edge.delay_ruling],
        edge.origin is not Origin.IDENTITY,
        edge.delay_days or 0.0,
        edge.effect not in outcomes,
        -edge.confidence,
    )


def _marked(edge: Edge, delayed: bool) -> Edge:
    return edge if edge.delayed == delayed else edge.model_copy(update={"delayed": delayed})
