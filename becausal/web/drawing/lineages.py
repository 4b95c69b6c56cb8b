"""A lineage as boxes and arrows. Many nodes of one kind become one box, so any size can be read."""

from collections import defaultdict

from becausal.graph.catalogue import labels
from becausal.schema.exploring import Lineage, LineageNode
from becausal.web import wording
from becausal.web.addresses import url
from becausal.web.drawing.diagram import Arrow, Box, Diagram, lay_out

_MOST_OF_A_KIND = 5
_MOST_BOXES = 45
_LOOKS = {"evidence": "evidence", "variables": "evidence", "incidents": "evidence", "worldmodel": "model"}


def by_kind(lineage: Lineage) -> dict[tuple[bool, str], list[LineageNode]]:
    """By whether they are upstream, and by label; the nearest first."""
    groups = defaultdict(list)
    for node in lineage.nodes[1:]:
        groups[node.depth < 0, node.label].append(node)
    return dict(groups)


def anchor(upstream: bool, label: str) -> str:
    return f"{'from' if upstream else 'to'}-{label}"


def draw_lineage(lineage: Lineage) -> Diagram:
    start = lineage.start
    boxes = {
        start.id: Box(
            start.id, _caption(start), url("object", start.id), "outcome", wording.kind(start.label)
        )
    }
    for (upstream, label), nodes in by_kind(lineage).items():
        looks, kind = _LOOKS.get(labels()[label].area, "act"), wording.kind(label)
        if len(nodes) > (_MOST_OF_A_KIND if len(set(boxes.values())) < _MOST_BOXES else 1):
            name = anchor(upstream, label)
            crowd = Box(name, f"{len(nodes):,} of them", f"#{name}", f"{looks} crowd", kind)
            boxes |= dict.fromkeys((node.id for node in nodes), crowd)
        else:
            boxes |= {n.id: Box(n.id, _caption(n), url("object", n.id), looks, kind) for n in nodes}
    ends = {(boxes[link.basis].name, boxes[link.dependent].name): link.type for link in lineage.links}
    arrows = [Arrow(*pair, wording.words(kind).lower()) for pair, kind in ends.items() if pair[0] != pair[1]]
    return lay_out(list(dict.fromkeys(boxes.values())), arrows)


def _caption(node: LineageNode) -> str:
    return wording.caption(wording.last_part(node.caption) if node.label == "Source" else node.caption)
