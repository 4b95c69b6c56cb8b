"""Reads nodes of any label, and their links, as far as a role may see them."""

import json
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

from becausal.graph.catalogue import labels
from becausal.graph.database import Reads, Row
from becausal.schema.access import Role
from becausal.schema.catalogue import Label, ValueKind
from becausal.schema.exploring import LinkCount, LinkDirection, Neighbour, Neighbours, Record, Selection

CAPTION_LENGTH = 200
_NATURAL_ORDERS = ("position", "sequence", "number", "start")
_LEDGER_LINK = "SEALS"


@cache
def visible(role: Role) -> dict[str, Label]:
    return {name: label for name, label in labels().items() if label.is_visible_to(role)}


def likely_labels(node_id: str) -> list[str]:
    """Those to try first. Most ids begin with their label's name, or with a word of it."""
    return _labels_holding(node_id.rpartition("_")[0].replace("_", "")[:40])


@lru_cache(maxsize=256)
def _labels_holding(word: str) -> list[str]:
    return sorted((name for name in labels() if word and word in name.lower()), key=len)


def by_ids(db: Reads, role: Role, ids: Sequence[str], label: str | None = None) -> dict[str, Record]:
    wanted = [{"id": each, "likely": [] if label else likely_labels(each)} for each in ids]
    rows = db.read("exploring/by_ids", wanted=wanted, shown=_shown(role, label))
    return {record.id: record for record in (_record(row["label"], row["values"]) for row in rows)}


def select(db: Reads, name: str, wanted: Selection) -> tuple[int, list[Record]]:
    """How many match, and one page of them."""
    parameters = _parameters(wanted) | {"order": wanted.order_by or _usual_order(name)}
    [row] = db.read("exploring/select", label=name, shown=_keys(name), **parameters)
    return row["total"], [_record(name, values) for values in row["page"]]


def links(
    db: Reads,
    role: Role,
    near: tuple[str, Sequence[str]],
    way: tuple[str | None, LinkDirection | None],
    wanted: Selection,
    most: int,
) -> dict[str, Neighbours]:
    """`near` is a label and some of its ids; `way` is a relationship's type and direction, or any."""
    (label, ids), (link_type, direction) = near, way
    shown = _shown(role, wanted.label)
    rows = db.read(
        "exploring/links",
        label=label,
        ids=list(ids),
        type=link_type,
        outgoing=direction and direction is LinkDirection.OUTGOING,
        shown=shown,
        usual_order={name: _usual_order(name) for name in shown},
        most=most,
        **_parameters(wanted),
    )
    pages: dict[str, Neighbours] = {}
    for row in rows:
        page = pages.setdefault(row["id"], Neighbours(row["total"], []))
        if row["type"]:
            page.links.append(_neighbour(row))
    return pages


def count_links(db: Reads, role: Role, node: Record) -> list[LinkCount]:
    rows = db.read("exploring/count_links", label=node.label, id=node.id, visible=list(visible(role)))
    return [LinkCount(row["type"], _direction(row), row["label"], row["total"]) for row in rows]


def caption(label: str, node_id: str, value: object) -> str:
    """Erased words leave nothing to name a node by, but its label and id."""
    return " ".join(str(value)[:CAPTION_LENGTH].split()) if value not in (None, "") else f"{label} {node_id}"


def _parameters(wanted: Selection) -> Row:
    return {
        "conditions": [condition._asdict() for condition in wanted.conditions],
        "order": wanted.order_by or "",
        "descending": wanted.descending,
        "skip": wanted.skip,
        "limit": wanted.limit,
    }


@cache
def _shown(role: Role, only: str | None) -> dict[str, list[str]]:
    return {name: _keys(name) for name in visible(role) if only in (None, name)}


@cache
def _keys(name: str) -> list[str]:
    label = labels()[name]
    return ["id", label.caption, *(each.name for each in label.public)]


@cache
def _usual_order(name: str) -> str:
    label = labels()[name]
    own = {each.name for each in label.public}
    return next((key for key in (*_NATURAL_ORDERS, label.made_at, label.caption) if key and key in own), "id")


def _record(name: str, values: list[Any]) -> Record:
    node_id, named, *rest = values
    properties = {
        each.name: json.loads(value) if each.kind is ValueKind.JSON else value
        for each, value in zip(labels()[name].public, rest, strict=True)
        if value is not None
    }
    return Record(name, node_id, caption(name, node_id, named), properties)


def _neighbour(row: Row) -> Neighbour:
    properties = {} if row["type"] == _LEDGER_LINK else row["properties"]
    return Neighbour(row["type"], _direction(row), properties, _record(row["label"], row["values"]))


def _direction(row: Row) -> LinkDirection:
    return LinkDirection.OUTGOING if row["outgoing"] else LinkDirection.INCOMING
