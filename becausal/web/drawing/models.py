"""A model, an answer's paths or a diff, as boxes and arrows."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

import networkx as nx

from becausal.schema.advice_answer import Answer, Step
from becausal.schema.claims import Sign
from becausal.schema.worldmodel import Edge, Ends, ModelVariable, WorldModel
from becausal.web import wording
from becausal.web.addresses import url
from becausal.web.drawing.diagram import Arrow, Box, Diagram, lay_out

MOST_EDGES = 100
"""More cannot be read, and take long to lay out. A focus shows the rest."""
_MOST_FOR_CONTEXT = 30
_MOST_IN_FOCUS = 40
_CHANGES = {"added": "new", "removed": "gone", "changed": "edited"}

Linker = Callable[..., str]


def around(edges: Sequence[Edge], name: str) -> list[Edge]:
    """A variable's own edges, and as many whole steps up and down from them as stay readable."""
    graph = nx.DiGraph(edge.ends for edge in edges if not edge.delayed)
    graph.add_node(name)
    down = nx.single_source_shortest_path_length(graph, name)
    up = nx.single_source_shortest_path_length(graph.reverse(), name)

    def distance(edge: Edge) -> int | None:
        if edge.delayed:
            return 0 if name in edge.ends else None
        steps: int | None = down.get(edge.cause, up.get(edge.effect))
        return steps

    reached = [(edge, steps) for edge in edges if (steps := distance(edge)) is not None]
    crowded_from = sorted(steps for _, steps in reached)[_MOST_IN_FOCUS:]
    return [edge for edge, steps in reached if not crowded_from or steps < max(crowded_from[0], 1)]


def draw_model(
    model: WorldModel,
    edges: Sequence[Edge],
    link: Linker,
    *,
    also: Collection[str] = (),
    looks: Mapping[Ends, str] | None = None,
) -> Diagram:
    """`also` names variables to draw even if none of the edges touches them."""
    edges = sorted(edges[:MOST_EDGES], key=lambda edge: edge.ends)
    known = {variable.name: variable for variable in model.variables}
    names = sorted({*also, *(name for edge in edges for name in edge.ends)})
    boxes = [_box(known.get(name) or ModelVariable(name=name), link) for name in names]
    return lay_out(boxes, [_arrow(edge, link, (looks or {}).get(edge.ends, "")) for edge in edges])


def draw_answer(answer: Answer, model: WorldModel) -> Diagram:
    """Its paths are lit. The edges that meet them stay faint, as far as there is room."""
    steps = {(step.cause, step.effect): step for path in answer.paths for step in path.steps}
    lit = [_as_weighed(model.edge(*ends), step) for ends, step in steps.items()]
    touched = {name for ends in steps for name in ends}
    near = (edge for edge in model.edges if edge.ends not in steps and touched.issuperset(edge.ends))
    beside = (edge for edge in model.edges if edge.effect in touched and edge.cause not in touched)
    faint = [*near, *beside][: max(min(_MOST_FOR_CONTEXT - len(lit), len(lit) + 2), 0)]
    looks = {**dict.fromkeys((edge.ends for edge in faint), "faint"), **dict.fromkeys(steps, "lit")}
    diagram = draw_model(model, [*lit, *faint], lambda **at: url("model", model.version, **at), looks=looks)
    return _faded(diagram, touched)


def _as_weighed(edge: Edge | None, step: Step) -> Edge:
    """An answer weighs an edge on the claims that fit its question, which may be fewer."""
    weighed = step.model_dump(include={"cause", "effect", "sign", "strength"})
    return Edge(**weighed, delayed=bool(edge and edge.delayed))


def _faded(diagram: Diagram, but: Iterable[str]) -> Diagram:
    def fade(box: Box) -> Box:
        return box if box.name in but else Box(box.name, box.label, box.address, f"{box.looks} faint")

    return diagram._replace(boxes=[placed._replace(box=fade(placed.box)) for placed in diagram.boxes])


def _box(variable: ModelVariable, link: Linker) -> Box:
    looks = [variable.measurement, "outcome" * variable.is_outcome, "lever" * variable.controllable]
    return Box(variable.name, variable.name, link(variable=variable.name), " ".join(filter(None, looks)))


def _arrow(edge: Edge, link: Linker, looks: str) -> Arrow:
    return Arrow(
        edge.cause,
        edge.effect,
        f"{edge.cause} {wording.verb(edge.sign)} {edge.effect} ({edge.strength}{', delayed' * edge.delayed})",
        link(cause=edge.cause, effect=edge.effect),
        f"{wording.polarity(edge.sign)} {edge.strength} {'delayed' * edge.delayed} {looks}",
        _CHANGES.get(looks) or wording.sign(edge.sign),
        blunt=edge.sign is Sign.NEGATIVE,
        backward=edge.delayed,
    )
