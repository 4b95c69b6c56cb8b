"""Walks the links that the node classes declare as provenance, five levels to a round trip."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import cache
from typing import Any, NamedTuple

from becausal import cypher
from becausal.graph.catalogue import labels
from becausal.graph.database import Database, Row
from becausal.graph.exploring import CAPTION_LENGTH, visible
from becausal.schema.access import Role
from becausal.schema.catalogue import Relationship
from becausal.schema.exploring import LinkDirection

LEVELS_AT_ONCE = 5
_FOLLOW = "follow"
_FIRST = "first"
"""Followed only out of the start. What used a part of a model leans on the model, not on its every quote."""
_LAST = "last"
"""The same link, seen from its other end: shown, and not gone beyond."""


class Start(NamedTuple):
    id: str
    room: int
    """How many more links it may have."""
    resumed: list[list[str]]
    """The frontier of its last walk; empty for its first."""


class Walk(NamedTuple):
    id: str
    start: list[Any]
    """Its label and caption. The label is None if there is no such node."""
    levels: list[list[list[Any]]]
    """For each node that a level reached: its id, label and caption, and each (id, type) that it came by."""
    frontier: list[list[str]]


def walk(
    db: Database, role: Role, starts: Sequence[Start], *, upstream: bool, depth: int, as_of: date | None
) -> list[Walk]:
    """No more than `LEVELS_AT_ONCE` levels."""
    statement, rules = _prepared(role, upstream)
    asked = [start._asdict() | {"first": None if start.resumed else start.id} for start in starts]
    most = max(start.room for start in starts)
    rows = db.read_at_once(statement, starts=asked, depth=depth, as_of=as_of, most=most, **rules)
    return [Walk(**row) for row in rows]


def provenance(role: Role) -> Iterator[tuple[str, Relationship, str]]:
    """Each label, a relationship by which it leans on another, and that other."""
    seen = visible(role)
    for label in seen.values():
        for link in label.relationships:
            if link.leans:
                yield from ((label.name, link, other) for other in seen if link.other in (None, other))


@cache
def _prepared(role: Role, upstream: bool) -> tuple[cypher.Statement, Row]:
    ways: dict[str, Row] = {"outgoing": {}, "incoming": {}}
    for dependent, link, basis in provenance(role):
        near, far = (dependent, basis) if upstream else (basis, dependent)
        way = "outgoing" if (link.direction is LinkDirection.OUTGOING) == upstream else "incoming"
        rule = _FOLLOW if not link.partly else _LAST if upstream else _FIRST
        ways[way].setdefault(near, {}).setdefault(link.type, {})[far] = rule
    types = {
        way: tuple(sorted({each for links in rules.values() for each in links}))
        for way, rules in ways.items()
    }
    parts = (
        cypher.naming("exploring/lineage_start", labels=tuple(labels())),
        *[cypher.naming("exploring/lineage_step", **types)] * LEVELS_AT_ONCE,
        cypher.query("exploring/lineage_end"),
    )
    captions = {name: label.caption for name, label in visible(role).items()}
    leading = sorted({*ways["outgoing"], *ways["incoming"]})
    rules = {**ways, **_dating(), "captions": captions, "caption_length": CAPTION_LENGTH, "leading": leading}
    return cypher.Statement("\n".join(parts)), rules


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
