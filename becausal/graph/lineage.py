"""Walks the links that the node classes declare as provenance, in one query."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import cache
from typing import Any, NamedTuple

from becausal import cypher
from becausal.graph.catalogue import labels
from becausal.graph.database import Database, Row
from becausal.graph.exploring import CAPTION_LENGTH, likely_labels, visible
from becausal.schema.access import Role
from becausal.schema.catalogue import Relationship
from becausal.schema.exploring import LinkDirection

_ANY = "*"

_Rule = bool | dict[str, bool]
_Table = dict[str, dict[str, _Rule]]
"""As exploring/lineage.cypher describes it."""


class Step(NamedTuple):
    """A provenance link, as a walk in one direction meets it."""

    near: str
    way: str
    link: Relationship
    far: str


class Walk(NamedTuple):
    id: str
    number: int
    label: str
    caption: str | None
    levels: list[tuple[list[list[Any]], list[list[Any]]]]
    """Each level's links, as (near, type, far), and its nodes, as (label, id, number, caption).

    A link's ends are numbers, which mean nothing outside this walk.
    """
    frontier: list[str]
    """The nodes that it would have gone on from."""


def steps(*, upstream: bool) -> Iterator[Step]:
    for label in labels().values():
        for link in label.relationships:
            if link.leans:
                ends = (label.name, link.other or _ANY)
                near, far = ends if upstream else reversed(ends)
                yield Step(
                    near, ">" if (link.direction is LinkDirection.OUTGOING) == upstream else "<", link, far
                )


def walk(
    db: Database, role: Role, ids: Sequence[str], *, upstream: bool, depth: int, as_of: date | None, most: int
) -> list[Walk]:
    """One for each start that exists. A walk stops at the level that brings it to `most` links."""
    statement, rules, leading = _prepared(upstream)
    rows = db.read_at_once(
        statement,
        starts=[{"id": each, "likely": likely_labels(each)} for each in ids],
        **rules,
        captions=_captions(role),
        caption_length=CAPTION_LENGTH,
        depth=depth,
        most=most,
        as_of=as_of,
        **(_dating() if as_of else {"made_at": {}, "made_with": {}}),
    )
    for row in rows:
        row["frontier"] = [each for each, label in row["frontier"] if {label, _ANY} & leading]
    return [Walk(**row) for row in rows]


@cache
def _prepared(upstream: bool) -> tuple[cypher.Statement, Row, set[str]]:
    """What used a part of a model leans on the model, and not on its every quote.

    So upstream such a link is shown and not gone beyond, and downstream it is followed only out of the start.
    """
    every = list(steps(upstream=upstream))
    outgoing, incoming = (
        tuple(sorted({step.link.type for step in every if step.way == way})) for way in "><"
    )
    later = [step for step in every if upstream or not step.link.partly]
    rules, first = ([_table(some, way, upstream) for way in "><"] for some in (later, every))
    differing = [
        {near: row for near, row in table.items() if row != usual.get(near)}
        for table, usual in zip(first, rules, strict=True)
    ]
    return (
        cypher.naming("exploring/lineage", outgoing=outgoing, incoming=incoming),
        {"rules": rules, "first_rules": differing},
        {step.near for step in every},
    )


def _table(some: Sequence[Step], way: str, upstream: bool) -> _Table:
    by_far: dict[tuple[str, str], dict[str, bool]] = {}
    for step in some:
        if step.way == way:
            by_far.setdefault((step.near, step.link.type), {})[step.far] = not (upstream and step.link.partly)
    table: _Table = {}
    for (near, kind), own in by_far.items():
        fars = by_far.get((_ANY, kind), {}) | own
        # A rule that need not look at the far node is much quicker.
        is_alike = len(set(fars.values())) == 1 and (
            _ANY in fars or _far_ends(near, way, kind) <= fars.keys()
        )
        table.setdefault(near, {})[kind] = all(fars.values()) if is_alike else fars
    return table


def _far_ends(near: str, way: str, kind: str) -> set[str]:
    """Every label that such a link may lead to, provenance or not."""
    direction = LinkDirection.OUTGOING if way == ">" else LinkDirection.INCOMING
    ends = set()
    for label in labels().values():
        for link in (each for each in label.relationships if each.type == kind):
            pair = (label.name, link.other or _ANY)
            here, there = pair if link.direction is direction else reversed(pair)
            if here == near or _ANY in (here, near):
                ends.add(there)
    return ends


@cache
def _captions(role: Role) -> dict[str, str]:
    return {name: label.caption for name, label in visible(role).items()}


@cache
def _dating() -> Row:
    made_at, made_with = {}, {}
    for name, label in labels().items():
        through, _, time = (label.made_at or "").rpartition(".")
        if through:
            link = label.relationship(through)
            made_with[name] = [[link.type, link.other, time]]
        elif time:
            made_at[name] = time
    return {"made_at": made_at, "made_with": made_with}
