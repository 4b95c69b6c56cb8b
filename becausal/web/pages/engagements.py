"""An engagement, from its frame to its reassessment, with its signals charted."""

from starlette.responses import Response

from becausal.reasoning.engagements import (
    adjusting,
    choosing,
    context,
    drafts,
    phases,
    reassessing,
    replying,
    scale,
    service,
)
from becausal.reasoning.signals import service as signals
from becausal.schema.engagement_scores import Adjustment, ChoiceRequest
from becausal.schema.engagements import Implementation, Phase
from becausal.schema.errors import NotFound
from becausal.schema.predictions import Prediction
from becausal.web import engagement_forms
from becausal.web.addresses import url
from becausal.web.drawing.charts import MOST_VALUES, Chart, Event, Level, chart
from becausal.web.visit import Pages, Visit
from becausal.web.wording import words

pages = Pages()


@pages.get("/engagements")
def engagements(visit: Visit) -> Response:
    found = visit.paged(lambda skip, limit: visit.call(service.list_engagements, skip=skip, limit=limit))
    return visit.show("engagements/list.html", engagements=found)


@pages.post("/engagements")
def start(visit: Visit) -> Response:
    form = visit.fields
    made = visit.call(
        service.start_engagement,
        request=form.maybe("request"),
        definition=form.maybe("definition"),
        answer=form.maybe("answer"),
        after=form.maybe("after"),
    )
    return visit.go(url("engagement", made.id))


@pages.get("/engagement/{name}")
def engagement(visit: Visit) -> Response:
    found = visit.call(service.get_engagement, visit.name)
    work = found.implementation
    subjects = (found.id, work.id) if work else ()
    return visit.show(
        "engagements/one.html",
        engagement=found,
        scored=visit.call(service.score_hypotheses, found.id),
        definition=None if work else drafts.as_yaml(found),
        charts={each.id: _chart(visit, work, each) for each in work.predictions} if work else {},
        observations=sorted(
            (each for about in subjects for each in visit.call(signals.list_observations, about)),
            key=lambda each: each.at,
        ),
        phases=list(Phase),
    )


@pages.get("/engagement/{name}/known")
def known(visit: Visit) -> Response:
    found = visit.call(service.get_engagement, visit.name)
    return visit.show(
        "engagements/known.html", engagement=found, known=visit.call(context.context_package, found.id)
    )


def _chart(visit: Visit, work: Implementation, prediction: Prediction) -> Chart | None:
    try:
        series = (
            visit.call(signals.get_series, prediction.metric, last=MOST_VALUES) if prediction.metric else []
        )
    except NotFound:
        return None
    levels = [
        Level("Baseline", prediction.baseline),
        Level("Predicted", scale.predicted_level(prediction) if prediction.targeted else None, "predicted"),
        Level("Limit", prediction.threshold, "limit"),
    ]
    changes = (change for change in work.changes if change.phase is not Phase.PLANNED)
    return chart(series, levels, [Event(words(change.phase), change.changed_on) for change in changes])


@pages.post("/engagement/{name}/revise")
def revise(visit: Visit) -> Response:
    visit.call(service.revise_engagement, visit.name, visit.fields.needed("definition"))
    return visit.back("Saved, and scored again.")


@pages.post("/engagement/{name}/outcome")
def set_outcome(visit: Visit) -> Response:
    now = drafts.as_yaml(visit.call(service.get_engagement, visit.name))
    visit.call(service.revise_engagement, visit.name, engagement_forms.with_outcome(now, visit.fields))
    return visit.back("Saved, and scored again.")


@pages.post("/engagement/{name}/hypothesis")
def add_hypothesis(visit: Visit) -> Response:
    now = drafts.as_yaml(visit.call(service.get_engagement, visit.name))
    visit.call(service.revise_engagement, visit.name, engagement_forms.with_hypothesis(now, visit.fields))
    return visit.back("Added, and scored.")


@pages.post("/engagement/{name}/generate")
def generate(visit: Visit) -> Response:
    visit.call(service.generate_hypotheses, visit.name)
    return visit.back("Looked through the model's levers and the remedies on record.")


@pages.post("/engagement/{name}/defer")
def defer(visit: Visit) -> Response:
    visit.call(
        service.defer_hypothesis, visit.name, visit.fields.needed("hypothesis"), visit.fields.maybe("reason")
    )
    return visit.back()


@pages.post("/engagement/{name}/reply")
def reply(visit: Visit) -> Response:
    form = visit.fields
    meaning = form.maybe("meaning")
    text = form.text("reply") or meaning or form.needed("reply")
    read = visit.call(
        replying.reply, visit.name, text, form.maybe("question"), meaning == "yes" if meaning else None
    )
    return visit.back(" ".join((*read.revisions, *read.notes)) or "Noted.")


@pages.get("/engagement/{name}/choose")
def preview(visit: Visit) -> Response:
    choice = visit.call(
        choosing.choose, visit.name, ChoiceRequest(hypothesis=visit.fields.needed("hypothesis"))
    )
    found = visit.call(service.get_engagement, visit.name)
    return visit.show("engagements/choose.html", engagement=found, choice=choice, level=scale.predicted_level)


@pages.post("/engagement/{name}/choose")
def choose(visit: Visit) -> Response:
    form = visit.fields
    given = {
        name: form.text(name)
        for name in ("hypothesis", "reason", "go_live", "reassess_after")
        if form.text(name)
    }
    visit.call(choosing.choose, visit.name, ChoiceRequest.model_validate({**given, "confirm": True}))
    return visit.go(
        url("engagement", visit.name), "Chosen. Its predictions are frozen, and the decision recorded."
    )


@pages.post("/engagement/{name}/advance")
def advance(visit: Visit) -> Response:
    form = visit.fields
    visit.call(phases.advance, visit.name, form.chosen("phase", Phase), form.day("on"), form.maybe("note"))
    return visit.back()


@pages.post("/engagement/{name}/reassess")
def reassess(visit: Visit) -> Response:
    return visit.back(f"Reassessed: {words(visit.call(reassessing.reassess, visit.name).conclusion)}.")


@pages.post("/engagement/{name}/adjust")
def adjust(visit: Visit) -> Response:
    form = visit.fields
    marks = {name: form.whole(name) for name in ("importance", "satisfaction")}
    change = Adjustment(outcome=form.needed("outcome"), reason=form.needed("reason"), **marks)
    visit.call(adjusting.adjust, visit.name, [change])
    return visit.back("Adjusted.")
