"""Graphviz's DOT language."""

import re
import threading

import pygraphviz

from becausal.reasoning.worldmodel.formats.sketch import SIGNS, Attributes, Link, Sketch
from becausal.schema.errors import InvalidInput

GRAPHVIZ = threading.Lock()
"""Graphviz keeps its state in globals."""


def read(text: str) -> Sketch:
    """A node's label is its name, and an edge's label its sign, where they look like one."""
    with GRAPHVIZ:
        try:
            graph = pygraphviz.AGraph(string=text)
        except (ValueError, pygraphviz.DotError):
            raise InvalidInput("it is not valid DOT; check it with Graphviz") from None
        if not graph.is_directed():
            raise InvalidInput("its edges have no direction; make it a digraph")
        nodes = {str(node): _unquoted(dict(node.attr)) for node in graph.nodes()}
        edges = [(str(edge[0]), str(edge[1]), _unquoted(dict(edge.attr))) for edge in graph.edges()]
    return labelled(nodes, edges, {node: node.replace("\\\\", "\\") for node in nodes})


def labelled(
    nodes: dict[str, Attributes], edges: list[tuple[str, str, Attributes]], names: dict[str, str]
) -> Sketch:
    """Drawing tools give nodes ids such as n1, and keep names and signs in labels."""
    names = names | {
        node: str(own["label"]) for node, own in nodes.items() if own.get("label") not in (None, "", "\\N")
    }
    if len(set(names.values())) < len(names):
        raise InvalidInput("two of its nodes have the same label; rename one")
    links = []
    for cause, effect, own in edges:
        label = str(own.get("label", "")).strip().lower()
        links.append(Link(names[cause], names[effect], own | {"sign": own.get("sign") or SIGNS.get(label)}))
    return Sketch({names[node]: own for node, own in nodes.items()}, links)


def write(sketch: Sketch) -> str:
    nodes = (f"  {quoted(name)}{listed(own)};" for name, own in sketch.variables.items())
    edges = (
        f"  {quoted(cause)} -> {quoted(effect)}{listed(own | {'label': own.get('sign', '?')})};"
        for cause, effect, own, _ in sketch.links
    )
    return "\n".join(["digraph {", *nodes, *edges, "}", ""])


def quoted(value: object) -> str:
    return '"' + re.sub(r'(["\\])', r"\\\1", str(value)) + '"'


def listed(attributes: Attributes, *words: str) -> str:
    items = [*words, *(f"{key}={quoted(value)}" for key, value in attributes.items())]
    return f" [{', '.join(items)}]" if items else ""


def _unquoted(attributes: Attributes) -> Attributes:
    escapes = {"\\\\": "\\", "\\n": " ", "\\l": " ", "\\r": " "}
    return {
        key: re.sub(r"\\[\\nlr]", lambda found: escapes[found[0]], text) for key, text in attributes.items()
    }
