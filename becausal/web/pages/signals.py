"""Metrics, their charts, and the watches on them."""

from starlette.responses import Response

from becausal.reasoning.impact.service import metric_impact
from becausal.reasoning.signals import service
from becausal.schema.claims import Movement
from becausal.schema.errors import CallerError, InvalidInput
from becausal.schema.signals import Reading, TableRequest, Threshold, in_utc
from becausal.web.addresses import url
from becausal.web.drawing.charts import MOST_VALUES, Event, Level, chart
from becausal.web.problems import told
from becausal.web.visit import Pages, Visit

pages = Pages()


@pages.get("/signals/metrics")
def metrics(visit: Visit) -> Response:
    found = visit.call(service.list_metrics)
    return visit.show(
        "signals/list.html",
        metrics=visit.paged(lambda skip, limit: found[skip:][:limit]),
        alerts=visit.call(service.list_alerts, None, True),
    )


@pages.post("/signals/load")
def load(visit: Visit) -> Response:
    form, (name, content) = visit.fields, visit.upload()
    table = TableRequest(name=name, time=form.maybe("time"), options=form.read_options())
    return visit.follow(visit.call(service.start_load, table, content))


@pages.post("/signals/record")
def record(visit: Visit) -> Response:
    form = visit.fields
    if (value := form.number("value")) is None:
        raise InvalidInput("Value is empty; fill it in.")
    reading = Reading(form.needed("metric"), in_utc(form.day("on") or visit.ws.clock.now()), value)
    receipt = visit.call(service.record_signals, [reading])
    return visit.back(" ".join(["Recorded.", *(alert.summary for alert in receipt.alerts)]))


@pages.get("/metric/{name:path}")
def metric(visit: Visit) -> Response:
    found = visit.call(service.get_metric, visit.name)
    since, impact, problem = visit.fields.day("since"), None, None
    try:
        impact = visit.call(metric_impact, found.id, since) if since else None
    except CallerError as error:
        problem = told(error)
    watches = [watch for watch in visit.call(service.list_watches, found.id) if watch.until is None]
    limits = {limit for watch in watches for limit in (watch.threshold.above, watch.threshold.below)}
    expected = (
        [(point.at, point.expected) for point in impact.curve if point.at >= impact.since] if impact else None
    )
    series = visit.call(service.get_series, found.id, last=MOST_VALUES)
    return visit.show(
        "signals/metric.html",
        metric=found,
        chart=chart(
            series, [Level("Limit", each, "limit") for each in limits], [Event("Change", since)], expected
        ),
        trend=visit.call(service.get_trend, found.id, since),
        impact=impact,
        problem=problem,
        watches=watches,
        alerts=visit.call(service.list_alerts, found.id),
        observations=visit.call(service.list_observations, found.id),
    )


@pages.post("/signals/metric")
def describe(visit: Visit) -> Response:
    form = visit.fields
    saved = visit.call(
        service.set_metric, form.needed("metric"), form.maybe("unit"), form.choice("better", Movement)
    )
    return visit.go(url("metric", saved.id), "Saved.")


@pages.post("/signals/watch")
def watch(visit: Visit) -> Response:
    form = visit.fields
    threshold = Threshold(
        above=form.number("above"), below=form.number("below"), in_a_row=form.whole("in_a_row") or 1
    )
    visit.call(service.start_watch, form.needed("metric"), threshold, form.day("since"))
    return visit.back("It is being watched. A breach arrives in the inbox.")


@pages.post("/signals/unwatch")
def unwatch(visit: Visit) -> Response:
    visit.call(service.stop_watch, visit.fields.needed("watch"))
    return visit.back("The watch has ended.")


@pages.post("/signals/observe")
def observe(visit: Visit) -> Response:
    form = visit.fields
    visit.call(service.record_observation, form.needed("about"), form.needed("observation"), form.day("on"))
    return visit.back("Noted.")
