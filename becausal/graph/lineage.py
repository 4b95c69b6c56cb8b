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
_FOLLOW = "follow"
_FIRST = "first"
"""Followed only out of the start. What used a part of a model leans on the model, not on its every quote."""
_LAST = "last"
"""The same link, seen from its other end: shown, and not gone beyond."""


class Step(NamedTuple):
    """A provenance link, as a walk in one direction meets it."""

    near: str
    way: str
    link: Relationship
    far: str

    @property
    def key(self) -> str:
        return f"{self.near}{self.way}{self.link.type}:{self.far}"


class Walk(NamedTuple):
    id: str
    label: str
    caption: str | None
    levels: list[list[list[Any]]]
    """For each node that a level reached: its id, label and caption, and each (id, type) that it came by."""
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
        rules=rules,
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
def _prepared(upstream: bool) -> tuple[cypher.Statement, dict[str, str], set[str]]:
    every = list(steps(upstream=upstream))
    partial = _LAST if upstream else _FIRST
    outgoing, incoming = (
        tuple(sorted({step.link.type for step in every if step.way == way})) for way in "><"
    )
    return (
        cypher.naming("exploring/lineage", outgoing=outgoing, incoming=incoming),
        {step.key: partial if step.link.partly else _FOLLOW for step in every},
        {step.near for step in every},
    )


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
