"""Finding passages, and checking a statement against them."""

from starlette.responses import Response

from becausal.ingest.sources.service import list_sources
from becausal.reasoning.retrieval.search import search
from becausal.reasoning.retrieval.verify import verify
from becausal.schema.errors import CallerError
from becausal.schema.ingest import document_id
from becausal.schema.retrieval import Filters, SearchRequest
from becausal.web.problems import told
from becausal.web.visit import Pages, Visit

pages = Pages()

_RESULTS = 15


@pages.get("/search")
def results(visit: Visit) -> Response:
    query, found, checked, problem = visit.fields, None, None, None
    try:
        filters = Filters(
            document=query.maybe("document"),
            source=query.maybe("source"),
            since=query.day("since"),
            until=query.day("until"),
        )
        if (text := query.text("text")) and query.flag("check"):
            checked = visit.call(verify, text, filters)
        elif text:
            found = visit.call(search, SearchRequest(text=text, top=_RESULTS, filters=filters))
    except CallerError as error:
        problem = told(error)
    sources = visit.call(list_sources)
    return visit.show(
        "search.html", found=found, checked=checked, problem=problem, sources=sources, document_id=document_id
    )
