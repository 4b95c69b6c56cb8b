"""Incidents, what set them off, and remedies."""

from starlette.responses import Response

from becausal.ingest.incidents import service
from becausal.schema.incidents import RemedyStatus
from becausal.web.visit import Pages, Visit

pages = Pages()


@pages.get("/incidents")
def incidents(visit: Visit) -> Response:
    found = visit.call(service.list_incidents, _about(visit))
    return visit.show(
        "incidents.html",
        incidents=visit.paged(lambda skip, limit: found[skip : skip + limit]),
        triggers=visit.call(service.count_triggers, _about(visit)),
    )


@pages.get("/incidents/remedies")
def remedies(visit: Visit) -> Response:
    about, status = _about(visit), visit.fields.choice("status", RemedyStatus)
    found = visit.paged(
        lambda skip, limit: visit.call(service.list_remedies, about, status, skip=skip, limit=limit)
    )
    return visit.show("remedies.html", remedies=found, statuses=list(RemedyStatus))


def _about(visit: Visit) -> list[str]:
    return list(filter(None, visit.fields.every("about")))
