"""Lays boxes and arrows out in layers. Graphviz is given only numbers, never a user's words."""

import math
import textwrap
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import pygraphviz

from becausal.reasoning.worldmodel.formats.dot import GRAPHVIZ
from becausal.web.drawing.curves import Point, along, arrowhead, path_through

_LINE = 17
_COLUMNS = 22
_MOST_LINES = 3
_MARGIN = 16
_POINTS_AN_INCH = 72
_BADGE_ROOM = 21
_BADGE_PLACES = (0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8, 0.12)
_LEAVES_A_LAYER = 12
_ROOMY = 25
_CROWDED = 50


@dataclass(frozen=True)
class Box:
    name: str
    label: str
    address: str | None = None
    looks: str = ""
    """CSS classes."""
    kind: str | None = None
    """A small line above the label."""


@dataclass(frozen=True)
class Arrow:
    tail: str
    head: str
    title: str
    address: str | None = None
    looks: str = ""
    badge: str | None = None
    blunt: bool = False
    """It ends in a bar, as a link that lowers does."""
    backward: bool = False
    """It closes a loop, so it has no say in the layers."""


class PlacedBox(NamedTuple):
    box: Box
    x: float
    y: float
    width: float
    height: float
    lines: Sequence[str]


class PlacedArrow(NamedTuple):
    arrow: Arrow
    path: str
    head: str
    badge: Point


class Diagram(NamedTuple):
    width: float
    height: float
    boxes: Sequence[PlacedBox]
    arrows: Sequence[PlacedArrow]


class _Layout(NamedTuple):
    size: Point
    centres: list[Point]
    curves: list[list[Point]]
    """Each ends with the tip of its arrow."""


def lay_out(boxes: Sequence[Box], arrows: Sequence[Arrow]) -> Diagram:
    number = {box.name: position for position, box in enumerate(boxes)}
    labels = [_wrapped(box.label) for box in boxes]
    sizes = tuple(_size(lines, box.kind) for box, lines in zip(boxes, labels, strict=True))
    has_words = any(len(arrow.badge or "") > 1 for arrow in arrows)
    layout = _layout(sizes, tuple((number[a.tail], number[a.head], a.backward) for a in arrows), has_words)
    placed = [
        PlacedBox(box, round(x - width / 2, 1), round(y - height / 2, 1), width, height, lines)
        for box, (x, y), (width, height), lines in zip(boxes, layout.centres, sizes, labels, strict=True)
    ]
    taken: list[Point] = []
    drawn = []
    for arrow, (*curve, tip) in zip(arrows, layout.curves, strict=True):
        taken.append(_free_spot(curve, taken))
        line, head = arrowhead(curve[-1], tip, blunt=arrow.blunt)
        drawn.append(PlacedArrow(arrow, path_through(curve) + line, head, taken[-1]))
    return Diagram(*layout.size, placed, drawn)


def _wrapped(label: str) -> list[str]:
    return textwrap.wrap(label, _COLUMNS, max_lines=_MOST_LINES, placeholder="…") or [""]


def _size(lines: Sequence[str], kind: str | None) -> Point:
    """Fonts differ between machines, so the width is a generous guess."""
    widest = max(sum(map(_letter_width, line)) for line in (*lines, (kind or "").upper()))
    return max(round(widest) + 24, 64), (len(lines) + bool(kind)) * _LINE + 14


def _letter_width(letter: str) -> float:
    if letter in "mwMW@%" or unicodedata.east_asian_width(letter) in "WF":
        return 13.5
    return 4.6 if letter in "ijlftr.,:;'!| " else 9.2 if letter.isupper() else 8.2


@lru_cache(maxsize=64)
def _layout(sizes: tuple[Point, ...], links: tuple[tuple[int, int, bool], ...], has_words: bool) -> _Layout:
    if not sizes:
        return _Layout((1, 1), [], [])
    with GRAPHVIZ:
        gap = 0.32 if len(sizes) <= _ROOMY else 0.14
        graph = pygraphviz.AGraph(
            directed=True,
            strict=False,
            rankdir="LR",
            nodesep=gap,
            ranksep=1.4 if has_words or len(links) > _CROWDED else 0.8,
        )
        graph.graph_attr.update(nslimit=20, nslimit1=20)
        graph.node_attr.update(shape="box", fixedsize="true", label="")
        for node, (width, height) in enumerate(sizes):
            graph.add_node(node, width=width / _POINTS_AN_INCH, height=height / _POINTS_AN_INCH)
        for key, ((tail, head, backward), length) in enumerate(zip(links, _lengths(links), strict=True)):
            ends = (head, tail) if backward else (tail, head)
            graph.add_edge(*ends, key=str(key), id=key, minlen=length, dir="back" if backward else "forward")
        graph.layout("dot")
        _, _, width, height = map(float, graph.graph_attr["bb"].split(","))
        centres = [_point(graph.get_node(node).attr["pos"], height) for node in range(len(sizes))]
        curves = {int(edge.attr["id"]): _curve(edge.attr["pos"], height) for edge in graph.edges()}
    size = (width + 2 * _MARGIN, height + 2 * _MARGIN)
    return _Layout(size, centres, [curves[key] for key in range(len(links))])


def _lengths(links: Sequence[tuple[int, int, bool]]) -> list[int]:
    """Many leaves in one layer make a tall, thin picture, so they take turns at standing further out."""
    degrees = Counter(end for tail, head, _ in links for end in (tail, head))
    hubs = [head if degrees[tail] == 1 else tail if degrees[head] == 1 else None for tail, head, _ in links]
    leaves, seen = Counter(hubs), Counter[int | None]()
    lengths = []
    for hub in hubs:
        layers = 1 if hub is None else min(math.ceil(leaves[hub] / _LEAVES_A_LAYER), 4)
        lengths.append(1 + seen[hub] % layers)
        seen[hub] += 1
    return lengths


def _point(text: str, height: float) -> Point:
    x, y = map(float, text.split(",")[-2:])
    return round(x + _MARGIN, 1), round(height - y + _MARGIN, 1)


def _curve(text: str, height: float) -> list[Point]:
    """Graphviz gives the tip first, marked `e`, or `s` if the arrow points back."""
    tip, *points = (_point(part, height) for part in text.split())
    return [*(reversed(points) if text.startswith("s") else points), tip]


def _free_spot(curve: Sequence[Point], taken: Sequence[Point]) -> Point:
    def room(spot: Point) -> float:
        return min([_BADGE_ROOM, *(math.dist(spot, other) for other in taken)])

    return max((along(curve, share) for share in _BADGE_PLACES), key=room)
