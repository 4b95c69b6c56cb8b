"""A page for any node of the graph, and its lineage."""

import json

from starlette.responses import Response

from becausal.graph.catalogue import labels
from becausal.reasoning.exploring import lineage, prov, service
from becausal.schema.exploring import USUAL_DEPTH, Lineage, LineageDirection, LinkCount, LinkDirection, Record
from becausal.web.addresses import url
from becausal.web.drawing.lineages import anchor, by_kind, draw_lineage
from becausal.web.visit import Pages, Visit, download

pages = Pages()

_OWN_PAGES = {
    "DocumentVersion": "version",
    "WorldModel": "model",
    "PolicyProposal": "proposal",
    "TuningCandidate": "candidate",
    **{
        label: label.lower()
        for label in (
            *("Source", "Document", "Evidence", "Answer", "Run", "Inquiry", "Decision", "Approval"),
            *("Engagement", "Metric", "Nudge", "Belief"),
        )
    },
}
_FEW = 8
_MOST_KINDS = 25


@pages.get("/object")
def by_query(visit: Visit) -> Response:
    return visit.go(url("object", visit.fields.needed("id")))


@pages.get("/object/{name:path}")
def any_object(visit: Visit) -> Response:
    record = visit.call(service.get_node, visit.name)
    own = _own_page(record) or _page_of_whole(visit, record)
    if own and not visit.fields.flag("record"):
        return visit.go(own)
    query = visit.fields
    values = {"record": record, "own": own, "about": labels()[record.label].description}
    if kind := query.maybe("type"):
        way, label = query.choice("direction", LinkDirection), query.maybe("label")

        def fetch(skip: int, limit: int) -> list[Record]:
            found = visit.call(
                service.neighbours, record.id, type=kind, direction=way, label=label, skip=skip, limit=limit
            )
            return [link.node for link in found.links]

        return visit.show("object.html", **values, groups=[], linked=visit.paged(fetch))
    groups = [
        (count, _first_few(visit, record, count))
        for count in visit.call(service.count_links, record.id)[:_MOST_KINDS]
    ]
    return visit.show("object.html", **values, groups=groups, linked=None)


def _first_few(visit: Visit, record: Record, kind: LinkCount) -> list[Record]:
    found = visit.call(
        service.neighbours, record.id, type=kind.type, direction=kind.direction, label=kind.label, limit=_FEW
    )
    return [link.node for link in found.links]


def _own_page(record: Record) -> str | None:
    own = record.properties
    if record.label in _OWN_PAGES:
        return url(_OWN_PAGES[record.label], record.id)
    if record.label == "CausalEdge":
        return url("model", own["version"], cause=own["cause"], effect=own["effect"])
    if record.label == "ModelVariable":
        return url("model", own["version"], variable=own["name"])
    if record.label in ("Policy", "PolicyVersion"):
        return url("policy", own["name"], version=own.get("version"))
    return url("model", own["name"]) if record.label == "Domain" else None


def _page_of_whole(visit: Visit, record: Record) -> str | None:
    """A dossier or a report is read on its inquiry's page."""
    if record.label not in ("Dossier", "Report"):
        return None
    links = visit.call(service.neighbours, record.id, label="Inquiry", limit=1).links
    return next((f"{url('inquiry', link.node.id)}#{record.id}" for link in links), None)


@pages.get("/lineage/{name:path}")
def lineage_of(visit: Visit) -> Response:
    found = _traced(visit)
    if visit.fields.text("format") == "prov":
        return download(json.dumps(prov.to_prov(found), indent=2, default=str), f"{found.start.id}.prov.json")
    diagram = draw_lineage(found) if found.links else None
    return visit.show("lineage.html", lineage=found, diagram=diagram, groups=by_kind(found), anchor=anchor)


def _traced(visit: Visit) -> Lineage:
    query = visit.fields
    direction = query.choice("direction", LineageDirection) or LineageDirection.BOTH
    return visit.call(
        lineage.trace, visit.name, direction, query.whole("depth") or USUAL_DEPTH, query.day("as_of")
    )
