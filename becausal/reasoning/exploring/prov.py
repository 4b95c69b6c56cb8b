"""A lineage as W3C PROV-JSON. A run is an activity, and every other node an entity."""

from typing import Any
from urllib.parse import quote

from becausal.schema.exploring import Lineage, LineageLink

_PREFIXES = {"becausal": "urn:becausal:schema:", "node": "urn:becausal:node:"}
_ACTIVITY = "Run"
_PROV_TYPES = {"QUOTES": "prov:Quotation", "REPLACES": "prov:Revision"}
# By whether the dependent and the basis are activities: the relation, and what it calls each of them.
_RELATIONS = {
    (False, False): ("wasDerivedFrom", "prov:generatedEntity", "prov:usedEntity"),
    (False, True): ("wasGeneratedBy", "prov:entity", "prov:activity"),
    (True, False): ("used", "prov:activity", "prov:entity"),
    (True, True): ("wasInformedBy", "prov:informed", "prov:informant"),
}


def to_prov(lineage: Lineage) -> dict[str, Any]:
    document: dict[str, Any] = {"prefix": dict(_PREFIXES)}
    activities = {node.id for node in lineage.nodes if node.label == _ACTIVITY}
    for node in lineage.nodes:
        attributes = {"prov:type": _qualified(f"becausal:{node.label}"), "prov:label": node.caption}
        if node.id in lineage.unexplored:
            attributes["becausal:unexplored"] = True
        document.setdefault("activity" if node.id in activities else "entity", {})[_name(node.id)] = (
            attributes
        )
    for number, link in enumerate(lineage.links, 1):
        relation, dependent, basis = _RELATIONS[link.dependent in activities, link.basis in activities]
        ends = {dependent: _name(link.dependent), basis: _name(link.basis)}
        document.setdefault(relation, {})[f"_:link{number}"] = ends | _about(link)
    return document


def _about(link: LineageLink) -> dict[str, Any]:
    known = {"prov:type": _qualified(_PROV_TYPES[link.type])} if link.type in _PROV_TYPES else {}
    return {"becausal:relationship": link.type, **known}


def _name(node_id: str) -> str:
    return f"node:{quote(node_id, safe='')}"


def _qualified(name: str) -> Any:
    return {"$": name, "type": "prov:QUALIFIED_NAME"}
