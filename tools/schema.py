"""Rewrites docs/schema.graphql, and the generated parts of docs/cypher.md, from the code.

python tools/schema.py [--breaking]

It refuses a change that would break a client of the committed GraphQL schema, unless told --breaking.
"""

import argparse
import re
import sys
from itertools import groupby
from pathlib import Path

import graphql

from becausal.cypher.commented import EMBEDDING, shelf
from becausal.gql.schema import build_schema
from becausal.graph.catalogue import labels
from becausal.schema.catalogue import Label, Relationship
from becausal.schema.exploring import LinkDirection

SDL = Path(__file__).parent.parent / "docs" / "schema.graphql"
PAGE = SDL.with_name("cypher.md")
_AREAS = {"worldmodel": "world models", "record": "runs, tokens and the ledger"}
_FIRST_AREAS = ("evidence", "variables", "incidents", "worldmodel", "advice", "decisions", "policies")


def sdl() -> str:
    return graphql.print_schema(graphql.lexicographic_sort_schema(build_schema()._schema)) + "\n"


def breaking_changes(committed: str) -> list[str]:
    before = graphql.build_schema(committed, assume_valid=True)
    return [change.description for change in graphql.find_breaking_changes(before, build_schema()._schema)]


def page() -> str:
    text = PAGE.read_text(encoding="utf-8")
    for name, part in {"library": _library(), "graph": _graph()}.items():
        marked = re.search(f"(?<=<!-- generated: {name} -->\n).*?(?=<!-- end -->)", text, re.DOTALL)
        text = f"{text[: marked.start()]}{part}\n{text[marked.end() :]}"
    return text


def _library() -> str:
    rows = ["| Name | Gives | Parameters |", "|---|---|---|"]
    for query in shelf("library").values():
        own = (each for each in query.parameters if each.kind != EMBEDDING)
        names = ", ".join(f"`{each.name}`" if each.required else f"[`{each.name}`]" for each in own)
        rows.append(
            f"| [{query.name}](../becausal/cypher/library/{query.name}.cypher) | {query.summary} | {names} |"
        )
    return "\n".join(rows)


def _graph() -> str:
    def place(label: Label) -> tuple[int, str]:
        return (*_FIRST_AREAS, label.area).index(label.area), label.area

    areas = groupby(sorted(labels().values(), key=place), key=lambda label: label.area)
    return "\n\n".join(_area(name, list(members)) for name, members in areas)


def _area(name: str, members: list[Label]) -> str:
    arrows = [
        f"  {label.name} {'==>' if _is_provenance(label, link) else '-->'}|{link.type}| "
        + (link.other or "any([any])")
        for label in members
        for link in label.relationships
        if link.direction is LinkDirection.OUTGOING
    ]
    drawing = ["```mermaid", "flowchart LR", *arrows, "```", ""] if arrows else []
    table = ["| Label | Is | Properties |", "|---|---|---|", *map(_row, members)]
    return "\n".join([f"### {_AREAS.get(name, name).capitalize()}", "", *drawing, *table])


def _row(label: Label) -> str:
    names = [
        f"**{label.name}**" if label.read_by else f"*{label.name}*",
        *(f":{each}" for each in label.also),
    ]
    properties = (
        f"*{each.name}*" if each.private or not label.read_by else each.name for each in label.properties
    )
    return f"| {' '.join(names)} | {label.description} | {', '.join(properties)} |"


def _is_provenance(label: Label, link: Relationship) -> bool:
    other_ends = labels()[link.other].relationships if link.other else ()
    return link.leans or any(
        each.leans
        and (each.type, each.direction, each.other) == (link.type, LinkDirection.INCOMING, label.name)
        for each in other_ends
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--breaking", action="store_true")
    allowed = parser.parse_args().breaking or not SDL.exists()
    if not allowed and (changes := breaking_changes(SDL.read_text(encoding="utf-8"))):
        sys.exit("\n".join([*changes, "These would break clients. Undo them, or pass --breaking."]))
    SDL.write_text(sdl(), encoding="utf-8")
    PAGE.write_text(page(), encoding="utf-8")


if __name__ == "__main__":
    main()
