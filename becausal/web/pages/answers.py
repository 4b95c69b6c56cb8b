"""Asking a question, and reading its answer."""

from starlette.responses import Response

from becausal.reasoning.advice import briefs, service
from becausal.reasoning.tracking.service import list_trackings
from becausal.reasoning.worldmodel import versions
from becausal.schema import advice_layout
from becausal.schema.advice import AskRequest
from becausal.schema.worldmodel import WorldModel
from becausal.web.addresses import url
from becausal.web.drawing.models import draw_answer
from becausal.web.visit import Pages, Visit, download

pages = Pages()

_EXAMPLES = 3


@pages.get("/ask")
def questions(visit: Visit) -> Response:
    models = visit.call(versions.active_models)
    return visit.show(
        "ask.html",
        answers=visit.paged(lambda skip, limit: visit.call(service.list_answers, skip, limit)),
        models=models,
        examples=[question for model in models for question in _examples(model)][:_EXAMPLES],
    )


def _examples(model: WorldModel) -> list[str]:
    surest = sorted(model.edges, key=lambda edge: (edge.effect not in model.scope.outcomes, -edge.confidence))
    return [
        question
        for edge in surest[:1]
        for question in (
            f"What happens to {edge.effect} if {edge.cause} rises?",
            f"What drives {edge.effect}?",
        )
    ]


@pages.post("/ask")
def ask(visit: Visit) -> Response:
    form = visit.fields
    request = AskRequest(
        text=form.needed("question"),
        domain=form.maybe("domain"),
        levers=form.lines("levers"),
        outcomes=form.lines("outcomes"),
        about=form.maybe("about"),
        since=form.day("since"),
        compare=form.numbers("compare"),
    )
    if visit.ws.llm:
        # It may take minutes, so it is a run that can be watched and cancelled.
        return visit.follow(visit.call(service.start_ask, request))
    return visit.go(url("answer", visit.call(service.ask, request).id))


@pages.get("/answer/{name}")
def answer(visit: Visit) -> Response:
    found = visit.call(service.get_answer, visit.name)
    model = visit.call(versions.get_outline, found.model) if found.model else None
    return visit.show(
        "answer.html",
        answer=found,
        model=model,
        diagram=draw_answer(found, model) if model and found.paths else None,
        trackings=visit.call(list_trackings, found.id),
        headline=advice_layout.headline(found),
        # The page has a button where the others print a command.
        sections=[each for each in advice_layout.sections(found) if not any(i.command for i in each.items)],
    )


@pages.get("/answer/{name}/brief")
def brief(visit: Visit) -> Response:
    kind = visit.fields.chosen("format", briefs.BriefFormat)
    found = visit.call(service.get_answer, visit.name)
    return download(briefs.brief(found, kind), f"{found.id}.{'md' if kind == 'markdown' else kind}")


@pages.post("/answer/{name}/escalate")
def escalate(visit: Visit) -> Response:
    return visit.follow(visit.call(service.escalate, visit.name))
