"""Draws a model: variables by how they are measured, edges by their strength."""

import textwrap

import pygraphviz

from becausal.reasoning.worldmodel.formats.dot import GRAPHVIZ
from becausal.schema.claims import Sign
from becausal.schema.worldmodel import Edge, Measurement, ModelVariable, Strength, WorldModel

MOST_DRAWN = 100
"""More edges than this cannot be read, and take long to lay out."""

# Told apart by line as well as by hue, for colour-blind readers and for print.
_LINES = {
    Strength.STRONG: {"color": "#0b5394", "penwidth": "2.4"},
    Strength.MODERATE: {"color": "#3d85c6", "penwidth": "1.3"},
    Strength.HYPOTHESIS: {"color": "#888888", "style": "dashed"},
    Strength.CONTESTED: {"color": "#d55e00", "penwidth": "2", "style": "dotted"},
}
_SHAPES = {
    Measurement.MEASURED: {"fillcolor": "#d9ead3", "style": "filled,rounded"},
    Measurement.OBSERVABLE: {"fillcolor": "#f3f3f3", "style": "filled,rounded"},
    Measurement.LATENT: {"fillcolor": "#ffffff", "style": "filled,rounded,dashed"},
}
_KEY = (
    "Edges: thick strong, thin moderate, dashed hypothesis, dotted contested.\n"
    "Labels: sign and confidence; ‖ closes a loop.\n"
    "Variables: green measured, grey observable, dashed latent; outcomes have a double border."
)
_FONT = {"fontname": "Helvetica", "fontsize": "11"}


def draw(model: WorldModel, image_format: str) -> bytes:
    edges = model.edges[:MOST_DRAWN]
    shown = {*model.scope.outcomes, *(name for edge in edges for name in edge.ends)}
    variables = [v for v in model.variables if v.name in shown or len(model.variables) <= MOST_DRAWN]
    ids = {variable.name: f"v{number}" for number, variable in enumerate(variables)}
    cut = f", the first {len(edges)} of {len(model.edges)} edges" if len(edges) < len(model.edges) else ""
    with GRAPHVIZ:
        title = _label(f"{model.version} ({model.status}{cut})\n{_KEY}")
        graph = pygraphviz.AGraph(directed=True, rankdir="LR", label=title, pad="0.3", size="60,60", **_FONT)
        for variable in variables:
            graph.add_node(ids[variable.name], **_node(variable))
        for edge in edges:
            graph.add_edge(ids[edge.cause], ids[edge.effect], **_arrow(edge))
        image: bytes = graph.draw(format=image_format, prog="dot")
    return image


def _node(variable: ModelVariable) -> dict[str, str]:
    label = _label(textwrap.fill(variable.name, 26))
    border = "2" if variable.is_outcome else "1"
    return {"label": label, "shape": "box", "peripheries": border, **_SHAPES[variable.measurement], **_FONT}


def _arrow(edge: Edge) -> dict[str, str]:
    sign = {Sign.POSITIVE: "+", Sign.NEGATIVE: "−", None: "?"}[edge.sign]
    label = f"{sign} {edge.confidence:.2f}{' ‖' * edge.delayed}"
    return {"label": label, **_LINES[edge.strength], **_FONT}


def _label(text: str) -> str:
    """Graphviz reads escapes, entities and, between angle brackets, markup."""
    return text.replace("\\", "\\\\").replace("&", "&amp;").replace("<", "&lt;").replace("\n", "\\n")
