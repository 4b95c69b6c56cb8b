"""What confounds an effect, and what to hold fixed to measure it, by the back-door criterion.

A delayed edge runs from the period before into this one, so feedback still confounds.
"""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

import networkx as nx

from becausal.schema.worldmodel import Edge

EARLIER = " (previous period)"
"""Ends the name of a variable whose value is needed from before the cause moved."""


class _Moment(NamedTuple):
    name: str
    earlier: bool = False

    def __str__(self) -> str:
        return self.name + EARLIER if self.earlier else self.name


def confounders(edges: Sequence[Edge], cause: str, effect: str) -> list[str]:
    """Common causes: those that reach the cause, and reach the effect by a route of their own."""
    start, end = _Moment(cause), _Moment(effect)
    graph = _unrolled(edges, start, end)
    graph.remove_edges_from(list(graph.out_edges(start)))
    direct = nx.ancestors(nx.restricted_view(graph, [end], []), start)
    return _names(direct & nx.ancestors(graph, end))


def adjustment_set(
    edges: Sequence[Edge], cause: str, effect: str, latent: Collection[str] = ()
) -> list[str] | None:
    """A set that blocks every back door and of which no member can be spared; None if there is none.

    networkx gained a search that can avoid latent variables only in 3.3, and the pywhy extra holds it
    at 3.2, so the separator is found on the moral graph (Tian, Paz and Pearl, 1998).
    """
    start, end = _Moment(cause), _Moment(effect)
    graph = _unrolled(edges, start, end)
    consequences = nx.descendants(graph, start)
    graph.remove_edges_from(list(graph.out_edges(start)))
    relevant = nx.ancestors(graph, start) | nx.ancestors(graph, end) | {start, end}
    usable = {node for node in relevant - consequences - {start, end} if node.name not in latent}
    ties = _moral_graph(graph, relevant)
    near_cause = _first_met(ties, start, usable | {end})
    if end in near_cause:
        return None
    return _names(_first_met(ties, end, near_cause))


def _unrolled(edges: Sequence[Edge], *ends: _Moment) -> nx.DiGraph:
    graph = nx.DiGraph((_Moment(edge.cause, edge.delayed), _Moment(edge.effect)) for edge in edges)
    if any(edge.delayed for edge in edges):
        prompt = (edge for edge in edges if not edge.delayed)
        graph.add_edges_from((_Moment(edge.cause, True), _Moment(edge.effect, True)) for edge in prompt)
    graph.add_nodes_from(ends)
    return graph


def _moral_graph(graph: nx.DiGraph, nodes: set[_Moment]) -> nx.Graph:
    """A child and its parents meet at one hub, which ties them all without a link for every pair."""
    return nx.Graph(
        (hub, member) for hub, child in enumerate(nodes) for member in (child, *graph.predecessors(child))
    )


def _first_met(ties: nx.Graph, origin: _Moment, walls: set[_Moment]) -> set[_Moment]:
    """The walls that can be reached from the origin without passing another."""
    walk = nx.generic_bfs_edges(ties, origin, lambda node: iter(() if node in walls else ties[node]))
    return {node for _, node in walk if node in walls}


def _names(moments: Iterable[_Moment]) -> list[str]:
    return [str(moment) for moment in sorted(moments, key=lambda moment: (moment.earlier, moment.name))]
