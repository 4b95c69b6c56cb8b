"""Recording decisions, how they turned out, and their precedents."""

from starlette.responses import Response

from becausal.reasoning.decisions import amending, outcomes, reading, recording, reversals, service
from becausal.reasoning.enrichment.service import get_enrichment
from becausal.reasoning.precedents.search import find_precedents
from becausal.schema.base import new_id
from becausal.schema.decisions import (
    Changes,
    DecisionDraft,
    DecisionFilter,
    DecisionStatus,
    ImportRequest,
    OutcomeDraft,
)
from becausal.schema.precedents import PrecedentRequest
from becausal.web.addresses import url
from becausal.web.fields import Fields
from becausal.web.visit import Pages, Visit

pages = Pages()

_PRECEDENTS = 10


@pages.get("/decisions")
def decisions(visit: Visit) -> Response:
    query = visit.fields
    named = {name: query.maybe(name) for name in ("status", "entity", "policy", "actor", "based_on")}
    wanted = DecisionFilter.model_validate({**named, "include_automatic": query.flag("automatic")})
    found = visit.paged(
        lambda skip, limit: visit.call(reading.list_decisions, wanted, skip=skip, limit=limit)
    )
    is_filtered = wanted != DecisionFilter()
    return visit.show(
        "decisions/list.html", decisions=found, statuses=list(DecisionStatus), is_filtered=is_filtered
    )


@pages.get("/decisions/new")
def new(visit: Visit) -> Response:
    """The form brings its own key, so sending it twice records one decision."""
    return visit.show("decisions/new.html", statuses=list(DecisionStatus), key=new_id("page"))


@pages.post("/decisions/new")
def record(visit: Visit) -> Response:
    form = visit.fields
    texts = ("id", "title", "type", "status", "actor", "decided_at", "policy", "exception_reason")
    lists = ("reasoning", "entities", "approvers", "precedents", "supersedes")
    draft = DecisionDraft.model_validate(
        {name: form.text(name) for name in texts if form.text(name)}
        | {name: form.lines(name) for name in lists}
        | {
            "rationale": form.needed("rationale"),
            "alternatives": _alternatives(form),
            "context": form.facts("context"),
            "outcome": form.facts("outcome") or None,
            "based_on": form.every("based_on"),
            "approvals": form.every("approvals"),
        }
    )
    return visit.go(url("decision", visit.call(recording.record_decision, draft).id), "Recorded.")


def _alternatives(form: Fields) -> list[dict[str, str | None]]:
    parts = (line.partition(":") for line in form.lines("alternatives"))
    return [{"option": option, "why_not": why.strip() or None} for option, _, why in parts]


@pages.post("/decisions/import")
def import_files(visit: Visit) -> Response:
    form = visit.fields
    files = tuple(visit.store(each) for each in form.files("files"))
    request = ImportRequest(source=form.needed("source"), files=files, options=form.read_options())
    return visit.follow(visit.call(service.start_import, request))


@pages.get("/decision/{name:path}")
def decision(visit: Visit) -> Response:
    found = visit.call(reading.get_decision, visit.name)
    return visit.show(
        "decisions/one.html",
        decision=found,
        journal=visit.call(reading.journal, found.id),
        enrichment=visit.call(get_enrichment, found.id),
        statuses=list(DecisionStatus),
    )


@pages.post("/decisions/outcome")
def outcome(visit: Visit) -> Response:
    form = visit.fields
    given = {name: form.maybe(name) for name in ("verdict", "note", "observed_at")}
    draft = OutcomeDraft.model_validate({**given, "measures": form.facts("measures")})
    visit.call(outcomes.record_outcome, form.needed("decision"), draft)
    return visit.back("The outcome is recorded.")


@pages.post("/decisions/amend")
def amend(visit: Visit) -> Response:
    form = visit.fields
    now = visit.call(reading.get_decision, form.needed("decision"))
    typed = {name: form.text(name) for name in ("title", "status", "rationale")}
    changes = Changes.model_validate(
        {name: new for name, new in typed.items() if new and new != getattr(now, name)}
    )
    visit.call(amending.amend_decision, now.id, form.needed("reason"), changes, form.maybe("superseded_by"))
    return visit.back("Amended. The journal keeps what it said before.")


@pages.get("/decisions/reversals")
def possible_reversals(visit: Visit) -> Response:
    found = visit.call(reversals.list_reversals)
    return visit.show(
        "decisions/reversals.html", reversals=visit.paged(lambda skip, limit: found[skip:][:limit])
    )


@pages.post("/decisions/reversals")
def rule_on_reversal(visit: Visit) -> Response:
    form, confirmed = visit.fields, visit.fields.flag("confirmed")
    visit.call(reversals.rule_on_reversal, form.needed("earlier"), form.needed("later"), confirmed=confirmed)
    return visit.back(
        "The earlier decision is superseded." if confirmed else "That pair will not be flagged again."
    )


@pages.get("/precedents")
def precedents(visit: Visit) -> Response:
    query, found = visit.fields, None
    if text := query.text("text"):
        narrowed = {"context": query.facts("context"), **{n: query.maybe(n) for n in ("entity", "before")}}
        request = {"text": text, "top": _PRECEDENTS, "filter": narrowed, "policy": query.maybe("policy")}
        proposal = query.facts("proposal") or None
        found = visit.call(
            find_precedents, PrecedentRequest.model_validate({**request, "proposal": proposal})
        )
    return visit.show("decisions/precedents.html", found=found)
