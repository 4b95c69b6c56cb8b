"""The first page: what waits for a person or, in a new store, how to begin."""

from typing import NamedTuple

from starlette.responses import Response

from becausal.ingest.sources.service import list_sources
from becausal.reasoning.advice.service import list_answers
from becausal.reasoning.worldmodel.versions import list_models
from becausal.web import waiting
from becausal.web.addresses import url
from becausal.web.visit import Pages, Visit

pages = Pages()

_OF_A_GROUP = 6


class Step(NamedTuple):
    title: str
    why: str
    address: str
    done: bool


@pages.get("/")
def inbox(visit: Visit) -> Response:
    groups = waiting.tasks(visit)
    count, steps = sum(map(len, groups.values())), _steps(visit)
    shown = count if visit.fields.flag("all") else _OF_A_GROUP
    is_new = visit.may("contributor") and not all(step.done for step in steps[1:])
    return visit.show("inbox.html", groups=groups, count=count, shown=shown, steps=steps if is_new else [])


def _steps(visit: Visit) -> list[Step]:
    models = visit.call(list_models)
    has_documents = any(source.document_count for source in visit.call(list_sources))
    newest = url("model", models[0].version) if models else "/models"
    return [
        Step(
            "Upload documents",
            "Reviews, postmortems, research, mail.",
            "/documents",
            has_documents or bool(models),
        ),
        Step("Build a model", "Name the outcomes that you care about.", "/models", bool(models)),
        Step("Review it", "Read the quotes, then approve.", newest, any(each.approved_at for each in models)),
        Step(
            "Ask a question", "Every answer cites its sources.", "/ask", bool(visit.call(list_answers, 0, 1))
        ),
    ]
