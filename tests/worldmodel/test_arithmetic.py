"""The fast arithmetic agrees with brute force on small random graphs."""

import math
from itertools import combinations, pairwise, permutations

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from becausal.reasoning.worldmodel.adjustment import EARLIER, adjustment_set, confounders
from becausal.reasoning.worldmodel.loops import cut_loops, loops
from becausal.reasoning.worldmodel.paths import mediators, path_totals, strongest_paths
from becausal.schema.claims import Sign
from becausal.schema.paths import CausalPath
from becausal.schema.worldmodel import Edge
from tests.worldmodel.examples import edges

NAMES = "abcdef"
quick = settings(derandomize=True, max_examples=150, deadline=None, database=None)
pairs = st.sampled_from(list(permutations(NAMES, 2)))


@st.composite
def models(draw):
    ends = draw(st.lists(pairs, unique=True, min_size=4, max_size=14))
    signs, confidences = st.sampled_from([*Sign, *Sign, None]), st.sampled_from([0.2, 0.5, 0.7, 0.9])
    return cut_loops(
        [Edge(cause=a, effect=b, sign=draw(signs), confidence=draw(confidences)) for a, b in ends]
    )


def view(model):
    graph = nx.DiGraph(edge.ends for edge in model if not edge.delayed)
    graph.add_nodes_from(NAMES)
    return graph


def every_path(model, cause, effect):
    by_ends = {edge.ends: edge for edge in model}
    routes = nx.all_simple_paths(view(model), cause, effect)
    return [CausalPath(edges=[by_ends[step] for step in pairwise(route)]) for route in routes]


def unrolled(model):
    graph = view(model)
    graph.add_edges_from([(a + EARLIER, b + EARLIER) for a, b in graph.edges])
    graph.add_edges_from((edge.cause + EARLIER, edge.effect) for edge in model if edge.delayed)
    return graph


def back_door_test(graph, cause, effect):
    """Pearl's definition, path by path."""
    below = {node: nx.descendants(graph, node) | {node} for node in graph}
    routes = nx.all_simple_paths(graph.to_undirected(), cause, effect)
    doors = [route for route in routes if graph.has_edge(route[1], cause)]

    def blocks(held, before, node, after):
        if graph.has_edge(before, node) and graph.has_edge(after, node):
            return not below[node] & held
        return node in held

    def valid(held):
        shut = (any(blocks(held, *trio) for trio in zip(d, d[1:], d[2:], strict=False)) for d in doors)
        return not held & below[cause] and all(shut)

    return valid


def subsets(names):
    return (set(chosen) for size in range(len(names) + 1) for chosen in combinations(names, size))


@quick
@given(models(), pairs)
def test_counts_and_sums_match_a_list_of_every_path(model, pair):
    totals, listed = path_totals(model, *pair), every_path(model, *pair)
    assert totals.count == len(listed)
    for sign, tally in zip([*Sign, None], [totals.positive, totals.negative, totals.unsigned], strict=True):
        weights = [path.confidence for path in listed if path.sign is sign]
        expected = (len(weights), sum(weights), max(weights, default=0))
        assert (tally.count, tally.total, tally.best) == pytest.approx(expected)


@quick
@given(models(), pairs, st.sampled_from(["any", *Sign, None]))
def test_the_strongest_paths_are_the_head_of_the_full_ranking(model, pair, sign):
    listed = [path for path in every_path(model, *pair) if sign in ("any", path.sign)]
    found = strongest_paths(model, *pair, top=2, sign=sign)
    assert all(path in listed for path in found)
    assert len(set(found)) == len(found)
    best = sorted((path.confidence for path in listed), reverse=True)[:2]
    assert [path.confidence for path in found] == pytest.approx(best)


@quick
@given(models(), pairs)
def test_mediators_are_the_inner_variables_of_all_paths(model, pair):
    inner = {name for path in every_path(model, *pair) for name in path.variables[1:-1]}
    assert sorted(mediators(model, *pair)) == sorted(inner)


@quick
@given(models(), pairs, st.sets(st.sampled_from(NAMES), max_size=2))
def test_an_adjustment_set_is_valid_and_minimal_or_none_exists(model, pair, latent):
    graph = unrolled(model)
    valid = back_door_test(graph, *pair)
    usable = [name for name in graph if name not in pair and name[0] not in latent]
    found = adjustment_set(model, *pair, latent=latent)
    if found is None:
        assert not any(valid(held) for held in subsets(usable))
    else:
        assert set(found) <= set(usable)
        assert [held for held in subsets(found) if valid(held)] == [set(found)]


@quick
@given(models())
def test_cutting_leaves_no_loop_and_cuts_nothing_needlessly(model):
    assert nx.is_directed_acyclic_graph(view(model))
    assert [loop.edges[-1] for loop in loops(model)] == [edge for edge in model if edge.delayed]
    assert cut_loops(model) == model


def test_a_trillion_paths_are_counted_exactly():
    layers = [["start"], *([f"{depth}a", f"{depth}b"] for depth in range(40)), ["end"]]
    model = [
        Edge(cause=a, effect=b, sign="+") for left, right in pairwise(layers) for a in left for b in right
    ]
    assert path_totals(model, "start", "end").count == 2**40
    assert math.isclose(strongest_paths(model, "start", "end")[4].confidence, 0.5**41)


def test_a_cause_that_acts_only_through_the_lever_is_no_confounder():
    model = edges("costs + price", "rival + price", "rival + sales", "price - sales")
    assert confounders(model, "price", "sales") == ["rival"]


def test_a_latent_common_cause_leaves_no_adjustment_set():
    model = edges("mood + price", "mood + sales", "price - sales")
    assert adjustment_set(model, "price", "sales", latent={"mood"}) is None


def test_feedback_still_confounds():
    model = cut_loops(
        edges("price - sales", "season + sales", "sales + price", "sales + stock", "stock + sales")
    )
    assert adjustment_set(model, "price", "sales") == ["sales (previous period)"]


def test_loops_are_named_by_their_sign():
    model = cut_loops(edges("users + referrals", "referrals + users", "users + load", "load - users"))
    assert [(loop.name, loop.kind, str(loop)) for loop in loops(model)] == [
        ("R1", "reinforcing", "users ─(+)→ referrals ─(+)→ users"),
        ("B1", "balancing", "users ─(+)→ load ─(−)→ users"),
    ]
