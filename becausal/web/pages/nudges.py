"""Nudges, and a person's response to one."""

from starlette.responses import Response

from becausal.reasoning.nudges import service
from becausal.schema import nudges
from becausal.web.addresses import url
from becausal.web.visit import Pages, Visit
from becausal.web.wording import day

pages = Pages()


@pages.get("/nudges")
def listed(visit: Visit) -> Response:
    found = visit.paged(lambda skip, limit: visit.call(service.list_nudges, skip=skip, limit=limit))
    return visit.show("signals/nudges.html", nudges=found)


@pages.get("/nudge/{name}")
def nudge(visit: Visit) -> Response:
    return visit.show("signals/nudge.html", nudge=visit.call(service.get_nudge, visit.name))


@pages.post("/nudge/{name}")
def respond(visit: Visit) -> Response:
    response = visit.fields.chosen("response", nudges.Response)
    after = visit.call(service.respond_to_nudge, visit.name, response, visit.fields.maybe("note"))
    if after.opened:
        return visit.go(url("engagement", after.opened), "Accepted. This engagement follows from it.")
    if response is nudges.Response.EXPLORE:
        return visit.go(url("lineage", after.id, direction="upstream"))
    is_snoozed = response is nudges.Response.SNOOZE
    return visit.go("/", f"Snoozed until {day(after.due_at)}." if is_snoozed else f"It is {after.state}.")
