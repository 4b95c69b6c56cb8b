import datetime as dt
import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import click

from becausal.cli.citations import location
from becausal.cli.naming import node_id_of
from becausal.cli.output import emit, json_option, note, plain, show, show_table
from becausal.cli.saving import save
from becausal.cli.server import Json, connect
from becausal.schema.exploring import GREATEST_DEPTH, USUAL_DEPTH, LineageDirection

_ASKED = """query ($id: ID!, $direction: LineageDirection!, $depth: Int!, $asOf: Date) {{
  lineage(id: $id, direction: $direction, depth: $depth, asOf: $asOf) {{ {} unexplored truncated }}
}}"""
_LINKS = "links { dependent type basis }"
_NODES = "nodes { id label caption depth }"
_PLACED_NODES = """nodes {
  id label caption depth
  node { ... on Evidence { document page section date } ... on Answer { question { text } } }
}"""
_LAST_IN_A_TREE = ("Evidence", "Run")


@click.command("lineage")
@click.argument("name", metavar="ID")
@click.option("--downstream", "direction", flag_value="downstream", help="Show what leans on it.")
@click.option("--both", "direction", flag_value="both", help="Show both ways.")
@click.option("--depth", type=click.IntRange(1, GREATEST_DEPTH), default=USUAL_DEPTH, show_default=True)
@click.option(
    "--as-of", type=click.DateTime(["%Y-%m-%d"]), help="Leave out what was made after this UTC day."
)
@click.option("--only", "labels", metavar="LABEL", multiple=True, help="List only these, such as Answer.")
@click.option(
    "--prov", type=click.Path(dir_okay=False, path_type=Path), help="Write W3C PROV-JSON to this file."
)
@json_option
def command(
    name: str,
    direction: str | None,
    depth: int,
    as_of: dt.datetime | None,
    labels: tuple[str, ...],
    prov: Path | None,
    as_json: bool,
) -> None:
    """Show what anything was made from, down to the page. ID may also be a document's name."""
    server, way = connect(), LineageDirection(direction or "upstream")
    fields = "prov" if prov else f"{_NODES if as_json or labels else _PLACED_NODES} {_LINKS}"
    asked = {"id": node_id_of(server, name), "direction": way, "depth": depth, "asOf": as_of and as_of.date()}
    lineage = server.call(_ASKED.format(fields), **asked)
    if prov:
        save({prov: json.dumps(lineage["prov"], indent=1).encode()}, as_json)
    elif labels:
        _list(lineage, {label.casefold() for label in labels}, as_json)
    elif as_json:
        emit(lineage)
    else:
        _draw(lineage, way)
    if lineage["truncated"]:
        note("It is too large to give whole; lower --depth, or start from one of the nodes in it.")
    elif lineage["unexplored"]:
        note("It may go further; raise --depth.")


def _list(lineage: Json, labels: set[str], as_json: bool) -> None:
    others = lineage["nodes"][1:]
    found = [node for node in others if node["label"].casefold() in labels]
    if as_json:
        for node in found:
            emit(node)
        return
    rows = ([node["label"], node["caption"], node["id"]] for node in found)
    show_table(
        ["Kind", "What", "Id"], rows, empty=f"None of that kind. It holds: {_tally(others) or 'nothing'}."
    )


def _draw(lineage: Json, way: LineageDirection) -> None:
    start, *others = lineage["nodes"]
    show(_line(start), style="bold")
    sides = {"Made from": -1, "Leaned on by": 1}
    for (heading, sign), own in zip(sides.items(), ("upstream", "downstream"), strict=True):
        if way in (own, "both"):
            nodes = {node["id"]: node for node in others if node["depth"] * sign > 0}
            show(f"\n{heading}: {_tally(list(nodes.values())) or 'nothing on record'}")
            for line in _Tree(nodes, lineage["links"], upstream=sign < 0).lines(start["id"], ""):
                show(line)


class _Tree:
    """Each node is drawn once, under the first that leads to it."""

    def __init__(self, nodes: dict[str, Json], links: list[Json], *, upstream: bool) -> None:
        self._undrawn = dict(nodes)
        self._onward: dict[str, list[Json]] = defaultdict(list)
        near, far = ("dependent", "basis") if upstream else ("basis", "dependent")
        for link in links:
            # A quote's own line says where it stands, so its document is not drawn under it.
            if link[far] in nodes and not (upstream and link["type"] == "QUOTES" and link[near] in nodes):
                self._onward[link[near]].append(nodes[link[far]] | {"type": link["type"]})

    def lines(self, parent: str, indent: str) -> Iterator[str]:
        children = sorted(
            self._onward[parent], key=lambda n: (n["label"] in _LAST_IN_A_TREE, n["label"], n["caption"])
        )
        drawn = [
            (child, list(self.lines(child["id"], "")))
            for child in children
            if self._undrawn.pop(child["id"], None)
        ]
        for number, (child, below) in enumerate(drawn, 1):
            branch, stem = ("└─ ", "   ") if number == len(drawn) else ("├─ ", "│  ")
            against = "(against) " if child["type"] == "CONTRADICTED_BY" else ""
            yield f"{indent}{branch}{against}{_line(child)}"
            yield from (f"{indent}{stem}{line}" for line in below)


def _line(node: Json) -> str:
    if node["caption"] == f"{node['label']} {node['id']}" or node["caption"] == node["id"]:
        what = node["label"]
    else:
        what = f"{node['label']}: {node['caption']}"
    if more := node.get("node"):
        what += f" ({more['question']['text'] if 'question' in more else location(more)})"
    return plain(f"{what} [{node['id']}]")


def _tally(nodes: list[Json]) -> str:
    return ", ".join(
        f"{count:,} {label}" for label, count in Counter(n["label"] for n in nodes).most_common()
    )
