"""Runs: watching one, and the list of them."""

from starlette.responses import Response

from becausal.reasoning.tuning.rewards.service import rewards_of_runs
from becausal.schema.ingest import document_id
from becausal.schema.runs import Json, Run, RunFilter, RunState
from becausal.web.addresses import url
from becausal.web.visit import Pages, Visit
from becausal.workspace import runs

pages = Pages()

_FAILURES = 100
_MADE = {
    "answer": "answer",
    "inquiry": "inquiry",
    "engagement": "engagement",
    "version": "model",
    "candidate": "candidate",
}
"""A key of a run's result, and the page of what it names."""


@pages.get("/admin/runs")
def listed(visit: Visit) -> Response:
    query = visit.fields
    wanted = RunFilter(kind=query.maybe("kind"), state=query.choice("state", RunState))
    found = visit.paged(lambda skip, limit: visit.call(runs.list_runs, wanted, limit, skip))
    rewards = visit.call(rewards_of_runs, [run.id for run in found.items])
    return visit.show("admin/runs.html", runs=found, rewards=rewards, states=list(RunState))


@pages.get("/run/{name}")
def run(visit: Visit) -> Response:
    found = visit.call(runs.get_run, visit.name)
    made = _made(found)
    if made and visit.fields.flag("follow") and not visit.wants_part:
        return visit.go(made)
    source = (found.result or {}).get("source")

    def document_url(item: Json) -> str | None:
        is_stored = source and item.get("document") and not item.get("error")
        return url("document", document_id(str(source), item["document"])) if is_stored else None

    return visit.show(
        "run.html",
        run=found,
        made=made,
        reward=visit.call(rewards_of_runs, [found.id]).get(found.id) if found.state.is_final else None,
        document_url=document_url,
        failures=visit.call(runs.list_failures, found.id, _FAILURES) if found.failure_count else [],
        pieces=visit.paged(lambda skip, limit: visit.call(runs.list_items, found.id, skip, limit)),
        spans=visit.call(runs.list_spans, found.id) if found.state.is_final else [],
    )


def _made(run: Run) -> str | None:
    result = run.result or {}
    return next(
        (url(page, result[key]) for key, page in _MADE.items() if isinstance(result.get(key), str)), None
    )


@pages.post("/run/{name}/cancel")
def cancel(visit: Visit) -> Response:
    visit.call(runs.cancel_run, visit.name)
    return visit.back("Cancelled. What it had finished stays.")


@pages.post("/run/{name}/retry")
def retry(visit: Visit) -> Response:
    return visit.follow(visit.call(runs.retry_run, visit.name))
