"""What results have taught, and checking an answer against what then happened."""

from starlette.responses import Response

from becausal.reasoning.engagements import beliefs, calibration
from becausal.reasoning.tracking import service as tracking
from becausal.schema.signals import TableRequest
from becausal.schema.tracking import TrackRequest
from becausal.web.visit import Pages, Visit

pages = Pages()


@pages.get("/beliefs")
def listed(visit: Visit) -> Response:
    found = visit.paged(lambda skip, limit: visit.call(beliefs.list_beliefs, skip=skip, limit=limit))
    return visit.show("engagements/beliefs.html", beliefs=found)


@pages.get("/belief/{name}")
def belief(visit: Visit) -> Response:
    return visit.show("engagements/belief.html", belief=visit.call(beliefs.get_belief, visit.name))


@pages.get("/calibration")
def calibrated(visit: Visit) -> Response:
    return visit.show("engagements/calibration.html", calibration=visit.call(calibration.calibrate))


@pages.post("/answer/{name}/track")
def track(visit: Visit) -> Response:
    form = visit.fields
    name, content = visit.upload() if form.files("file") else (None, None)
    request = TrackRequest(
        answer=visit.name,
        since=form.needed("since"),
        table=TableRequest(name=name, options=form.read_options()) if name else None,
        metric=form.maybe("metric"),
        outcome=form.maybe("outcome"),
        inverse=form.flag("inverse"),
    )
    return visit.back(visit.call(tracking.track, request, content).summary)
