"""The queries of precedent search. Within one search a decision goes by Neo4j's own id, its `node`."""

import datetime as dt
import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from becausal.graph.database import Database, Row
from becausal.graph.decisions import EARLIEST, LATEST
from becausal.schema.decisions import Entity
from becausal.schema.precedents import PrecedentFilter
from becausal.schema.protocols import Vector

_MOST_CITERS = 200


class Conditions(NamedTuple):
    """A filter, with the names and values of its context spelt as facts are."""

    filter: PrecedentFilter
    facts: Mapping[str, list[str]]
    ranges: Sequence[tuple[str, float | None, float | None]]


class Standing(NamedTuple):
    node: str
    id: str
    key: str
    decided_at: int
    similarity: float
    opening: float
    citers: list[tuple[str, int]]
    entities: list[str]
    same_policy: bool


def eligible(db: Database, wanted: Conditions, limit: int, among: Sequence[str] | None = None) -> list[str]:
    given = wanted.filter
    entity = given.entity and Entity(name=given.entity).id
    facts = [{"fact": name, "texts": texts} for name, texts in wanted.facts.items()]
    ranges = [
        {"name": name, "low": -math.inf if low is None else low, "high": math.inf if high is None else high}
        for name, low, high in wanted.ranges
    ]
    # The likeliest to be narrow comes first.
    starts: list[Row] = [
        *([{"entity": entity}] if entity else []),
        *facts,
        *ranges,
        *([{"type": given.type}] if given.type else []),
        {"since": given.since or EARLIEST},
    ]
    [row] = db.read_at_once(
        "precedents/eligible",
        among=list(among or ()),
        start=starts[0] if among is None else {},
        entity=entity,
        facts=facts,
        ranges=ranges,
        type=given.type,
        since=given.since or EARLIEST,
        before=given.before or LATEST,
        automatic=given.include_automatic,
        limit=limit,
    )
    return list(row["nodes"])


def nearest(db: Database, vector: Vector, reach: int, automatic: bool) -> tuple[list[str], bool]:
    """The decisions of the `reach` nearest passages, and whether the index gave fewer."""
    [row] = db.read_at_once("precedents/nearest", vector=vector, reach=reach, automatic=automatic)
    return row["nodes"], row["seen"] < reach


def scan(db: Database, vector: Vector, among: Sequence[str], limit: int) -> list[str]:
    return list(db.read_at_once("precedents/scan", vector=vector, among=among, limit=limit)[0]["nodes"])


def by_words(
    db: Database, queries: Mapping[str, str], limit: int, automatic: bool, among: Sequence[str] | None
) -> dict[str, dict[str, float]]:
    """For each field, the scores by node, best first."""
    rows = db.read_at_once(
        "precedents/by_words",
        queries=queries,
        among=None if among is None else dict.fromkeys(among, True),
        options={"limit": limit} if among is None else {},
        automatic=automatic,
        limit=limit,
    )
    return {row["field"]: dict(zip(row["nodes"], row["scores"], strict=True)) for row in rows}


def about(db: Database, entities: list[str], before: dt.datetime | None, limit: int) -> list[str]:
    [row] = db.read_at_once("precedents/about", entities=entities, before=before or LATEST, limit=limit)
    return list(row["nodes"])


def measure(
    db: Database,
    nodes: list[str],
    vector: Vector,
    before: dt.datetime | None,
    entities: list[str],
    policy: str | None,
) -> list[Standing]:
    case = {"vector": vector, "before": before or LATEST, "entities": entities, "policy": policy}
    [found] = db.read_at_once("precedents/measure", nodes=nodes, most_citers=_MOST_CITERS, **case)
    return [Standing(*row) for row in found["rows"]]


def present(db: Database, vector: Vector, nodes: Sequence[str]) -> list[Row]:
    return list(
        db.read_at_once("precedents/present", vector=vector, nodes=nodes, reach=[], limit=1)[0]["rows"]
    )


def present_nearest(db: Database, vector: Vector, reach: int, limit: int) -> list[Row]:
    [found] = db.read_at_once("precedents/present", vector=vector, nodes=[], reach=[reach], limit=limit)
    return list(found["rows"])


def policy_versions(db: Database, names: set[str]) -> dict[str, str | None]:
    rows = db.read_at_once("precedents/policy_versions", policies=sorted(names)) if names else []
    return {row["name"]: row["version"] for row in rows}


def any_recorded(db: Database) -> bool:
    return bool(db.read_at_once("precedents/any")[0]["found"])
