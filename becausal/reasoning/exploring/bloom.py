"""A perspective for Neo4j Bloom, made from the node classes. Its shape follows exports of Bloom 2.7."""

import json
from collections.abc import Iterator
from itertools import cycle
from typing import Any

from becausal import cypher
from becausal.cypher.commented import Commented, shelf
from becausal.graph.catalogue import labels
from becausal.graph.lineage import steps
from becausal.schema.access import Caller, Role
from becausal.schema.catalogue import Label, Property, ValueKind
from becausal.schema.exploring import LinkDirection
from becausal.workspace import Workspace

Json = dict[str, Any]

# Blue and orange, which those who confuse red and green can still tell apart.
_RAISES, _LOWERS, _NEUTRAL = "#0072B2", "#D55E00", "#A5ABB6"
_LINK_COLOURS = {
    "INCREASES": _RAISES,
    "DECREASES": _LOWERS,
    "SUPPORTED_BY": "#009E73",
    "CONTRADICTED_BY": "#CC79A7",
}
_ARROWS = ("INCREASES", "DECREASES", "AFFECTS")
_ARROW_TRAITS = {"strength": "string", "confidence": "number", "sources": "bigint", "delayed": "boolean"}
_STRENGTH_SIZES = {"strong": 2, "moderate": 1, "contested": 1, "hypothesis": 0.5}
_CONTESTED = "#CC79A7"
_PALETTE = (
    *("#FFE081", "#C990C0", "#57C7E3", "#8DCC93", "#F79767", "#D9C8AE", "#ECB5C9", "#4C8EDA"),
    *("#FFC454", "#DA7194", "#569480", "#848484", "#B2DF8A", "#CAB2D6", "#FDBF6F", "#A6CEE3"),
)
_DATA_TYPES = {
    ValueKind.WHOLE: "bigint",
    ValueKind.NUMBER: "number",
    ValueKind.FLAG: "boolean",
    ValueKind.MOMENT: "DateTime",
    ValueKind.DAY: "Date",
}
_BOOKKEEPING = "record"
"""The area of runs and the ledger, whose links would bury everything else in an expanded scene."""


def perspective(ws: Workspace, caller: Caller) -> Json:
    caller.require(Role.READER)
    made = int(ws.clock.now().timestamp() * 1000)
    every = list(labels().values())
    numbers = {label.name: number for number, label in enumerate(every, 1)}
    colours = dict(zip(sorted({label.area for label in every}), cycle(_PALETTE), strict=False))
    segments = sorted(set(_segments()))
    return {
        "name": "Becausal",
        "id": "becausal",
        "version": "2.7.0",
        "createdAt": made,
        "lastEditedAt": made,
        "categories": [_category(label, numbers[label.name], colours[label.area]) for label in every],
        "labels": {label.name: _label_properties(label) for label in every},
        "relationshipTypes": [_relationship_type(name) for name in sorted({link for _, link, _ in segments})],
        "palette": {"colors": list(_PALETTE), "currentIndex": 0},
        "templates": [_phrase(query) for query in shelf("bloom/phrases").values()],
        "sceneActions": [
            *(_action(query, numbers) for query in shelf("bloom/actions").values()),
            *_lineage(numbers),
        ],
        "hiddenRelationshipTypes": ["SEALS"],
        "hiddenCategories": [
            numbers[label.name]
            for label in every
            if label.area == _BOOKKEEPING or label.read_by is not Role.READER
        ],
        "hideUncategorisedData": True,
        "isAuto": False,
        "parentPerspectiveId": None,
        "metadata": {
            "pathSegments": [
                {"source": start, "relationshipType": link, "target": end}
                for start, link, end in segments
                if end
            ],
            "indexes": [],
        },
    }


def _segments() -> Iterator[tuple[str, str, str]]:
    for label in labels().values():
        outgoing = (link for link in label.relationships if link.direction is LinkDirection.OUTGOING)
        yield from ((label.name, link.type, link.other or "") for link in outgoing)


def _category(label: Label, number: int, colour: str) -> Json:
    own = [
        {"name": each.name, "exclude": each.private, "dataType": _data_type(each)}
        for each in label.properties
    ]
    is_signed = label.name in ("CausalEdge", "Claim")
    return {
        "id": number,
        "name": label.name,
        "labels": [label.name],
        "properties": [{"name": "id", "exclude": False, "dataType": "string"}, *own],
        "color": _NEUTRAL if is_signed else colour,
        "size": 1,
        "icon": "no-icon",
        "captionKeys": [label.caption],
        "styleRules": [
            *([_rule("sign", "+", colour=_RAISES), _rule("sign", "-", colour=_LOWERS)] if is_signed else []),
            *(_strength_rules() if label.name == "CausalEdge" else []),
        ],
    }


def _label_properties(label: Label) -> list[Json]:
    kinds = {"id": "string"} | {each.name: _data_type(each) for each in label.public}
    return [{"propertyKey": name, "type": label.name, "dataType": kind} for name, kind in kinds.items()]


def _data_type(stored: Property) -> str:
    return "array" if stored.is_list else _DATA_TYPES.get(stored.kind, "string")


def _relationship_type(name: str) -> Json:
    traits = _ARROW_TRAITS if name in _ARROWS else {}
    return {
        "id": name,
        "name": name,
        "properties": [{"propertyKey": key, "type": name, "dataType": kind} for key, kind in traits.items()],
        "color": _LINK_COLOURS.get(name, _NEUTRAL),
        "size": 1,
        "captionKeys": ["strength"] if traits else [],
        "styleRules": _strength_rules() if traits else [],
    }


def _strength_rules() -> list[Json]:
    return [
        _rule("strength", strength, size=size, colour=_CONTESTED if strength == "contested" else None)
        for strength, size in _STRENGTH_SIZES.items()
    ]


def _rule(name: str, value: str, *, colour: str | None = None, size: float | None = None) -> Json:
    return {
        "id": f"rule:{name}:{value}",
        "type": "single",
        "basedOn": f"{name}_string",
        "condition": "equals",
        "conditionValue": value,
        "color": colour or _NEUTRAL,
        "size": size or 1,
        "applyColor": colour is not None,
        "applySize": size is not None,
        "applyCaption": False,
    }


def _phrase(query: Commented) -> Json:
    suggestions = (line.replace(".", " ").split() for line in query.notes.get("suggest", []))
    return {
        "name": query.summary,
        "id": f"tmpl:{query.name}",
        "text": query.notes["phrase"][0],
        "cypher": _code(query.text),
        "isUpdateQuery": False,
        "hasCypherErrors": False,
        "params": [
            {"name": f"${name}", "dataType": "String", "suggestionLabel": label, "suggestionProp": stored}
            for name, label, stored in suggestions
        ],
    }


def _action(query: Commented, numbers: dict[str, int]) -> Json:
    return _scene_action(
        query.name, query.summary, query.text, [numbers[each] for each in query.notes["on"][0].split()]
    )


def _lineage(numbers: dict[str, int]) -> Iterator[Json]:
    """A link to a whole that was used only in part is left out, since it would fill the scene."""
    for upstream, name in ((True, "Show what it was made from"), (False, "Show what leans on it")):
        every = [step for step in steps(upstream=upstream) if not step.link.partly]
        text: str = cypher.naming("bloom/lineage", types=tuple(sorted({step.link.type for step in every})))
        leads = sorted(f"{step.near}{step.way}{step.link.type}:{step.far}" for step in every)
        text = text.replace("IN $leads", f"IN {json.dumps(leads)}")
        starts = {step.near for step in every}
        categories = [number for label, number in numbers.items() if starts & {label, "*"}]
        yield _scene_action("upstream" if upstream else "downstream", name, text, categories)


def _scene_action(key: str, name: str, text: str, categories: list[int]) -> Json:
    return {
        "name": name,
        "id": f"action:{key}",
        "cypher": _code(text),
        "isUpdateQuery": False,
        "categories": categories,
        "relationshipTypes": [],
    }


def _code(text: str) -> str:
    return "\n".join(line for line in text.strip().splitlines() if not line.startswith("//"))
