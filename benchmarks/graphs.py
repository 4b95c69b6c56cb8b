"""Is the graph arithmetic free of exponential work, and faster than DoWhy's search?

Run `python benchmarks/graphs.py [NETWORKS]`. NETWORKS is a JSON Lines file with one graph a line, as `id`,
`nodes` and `edges` (`cause`, `effect`), such as the networks of the bnlearn repository. Those of 200 nodes or
more are timed against DoWhy, which needs the pywhy extra. Times are CPU seconds.
"""

import json
import logging
import random
import signal
import statistics
import sys
import time
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

import networkx as nx

from becausal.reasoning.worldmodel.adjustment import adjustment_set
from becausal.reasoning.worldmodel.paths import mediators, path_totals, strongest_paths
from becausal.schema.worldmodel import Edge

LAYERS = 40
MOST_SLOWDOWN = 2
LEAST_SPEEDUP = 10
PAIRS = 10
PATIENCE_SECONDS = 1.5
"""DoWhy is stopped after this long on one pair, so a speed-up is a lower bound."""


def seconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def ladder(layers: list[list[str]]) -> list[Edge]:
    draw = random.Random(0)
    rungs = ((a, b) for left, right in pairwise([["start"], *layers, ["end"]]) for a in left for b in right)
    return [
        Edge(cause=a, effect=b, sign=draw.choice("+-"), confidence=draw.uniform(0.5, 1)) for a, b in rungs
    ]


def trace(edges: list[Edge]) -> int:
    """All the arithmetic of `model paths`."""
    strongest_paths(edges, "start", "end")
    mediators(edges, "start", "end")
    adjustment_set(edges, "start", "end")
    return path_totals(edges, "start", "end").count


def many_paths() -> bool:
    layered = ladder([[f"a{depth}", f"b{depth}"] for depth in range(LAYERS)])
    chain = ladder([[f"c{depth}"] for depth in range(len(layered) - 1)])
    assert (trace(layered), trace(chain), len(chain)) == (2**LAYERS, 1, len(layered))
    ratio = statistics.median(
        seconds(lambda: trace(layered)) / seconds(lambda: trace(chain)) for _ in range(51)
    )
    print(f"2^{LAYERS} paths take {ratio:.2f} times as long as a chain of {len(chain)} edges")
    return ratio <= MOST_SLOWDOWN


class OutOfPatience(BaseException):
    pass


def dowhy_seconds(graph: nx.DiGraph, cause: str, effect: str) -> float:
    """Only its back-door search, without the instruments and front doors of `identify_effect`."""
    from dowhy.causal_identifier.auto_identifier import BackdoorAdjustment, identify_backdoor

    def give_up(*_: object) -> None:
        raise OutOfPatience

    signal.signal(signal.SIGPROF, give_up)
    signal.setitimer(signal.ITIMER_PROF, PATIENCE_SECONDS)
    try:
        default = BackdoorAdjustment.BACKDOOR_DEFAULT
        return seconds(lambda: identify_backdoor(graph, [cause], [effect], list(graph), default))
    except OutOfPatience:
        return PATIENCE_SECONDS
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def adjustment(network: dict) -> bool:
    edges = [Edge(cause=edge["cause"], effect=edge["effect"]) for edge in network["edges"]]
    graph = nx.DiGraph(edge.ends for edge in edges)
    joined = sorted((x, y) for x in graph if graph.in_degree(x) for y in nx.descendants(graph, x))
    pairs = random.Random(0).sample(joined, PAIRS)
    ours = [seconds(lambda pair=pair: adjustment_set(edges, *pair)) for pair in pairs]
    theirs = [dowhy_seconds(graph, *pair) for pair in pairs]
    ratios = [slow / quick for slow, quick in zip(theirs, ours, strict=True)]
    print(
        f"{network['id']} ({len(network['nodes'])} nodes), {PAIRS} pairs: {sum(theirs) / sum(ours):.0f} "
        f"times as fast as DoWhy in all, {statistics.median(ratios):.0f} at the median, "
        f"{min(ratios):.1f} at the least; ours {statistics.median(ours) * 1000:.0f} ms; "
        f"DoWhy was stopped on {theirs.count(PATIENCE_SECONDS)}"
    )
    return sum(theirs) / sum(ours) >= LEAST_SPEEDUP


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    networks = [json.loads(line) for file in sys.argv[1:] for line in Path(file).read_text().splitlines()]
    met = [many_paths(), *(adjustment(network) for network in networks if len(network["nodes"]) >= 200)]
    sys.exit(not all(met))
