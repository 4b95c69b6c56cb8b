"""Rulings on a model, verdicts on it, and its tests against data."""

from starlette.responses import Response

from becausal.reasoning.validation import suggesting, validating
from becausal.reasoning.worldmodel import review, versions
from becausal.reasoning.worldmodel.rulings import ruling_from
from becausal.schema.review import ModelFormat, Ruling, RulingAction, Verdict
from becausal.schema.validation import ColumnMatch, SuggestionRequest, ValidationRequest
from becausal.web.addresses import url
from becausal.web.fields import Fields
from becausal.web.visit import Pages, Visit

pages = Pages()

_GIVEN_OR_NOT = (
    *("action", "note", "cause", "effect", "new_cause", "new_effect", "sign"),
    *("variable", "type", "measurement", "good", "identity"),
)
_MAY_BE_CLEARED = ("mechanism", "definition", "data_source")
_YES_OR_NO = ("misread", "closes_loop", "controllable", "is_outcome")
_DONE = {
    RulingAction.ACCEPT: "Accepted",
    RulingAction.REJECT: "Rejected",
    RulingAction.FLIP: "Changed the sign of",
    RulingAction.REVERSE: "Reversed",
    RulingAction.REPOINT: "Moved",
    RulingAction.ADD_EDGE: "Added",
    RulingAction.ADD_VARIABLE: "Added",
    RulingAction.ADD_IDENTITY: "Added",
    RulingAction.REMOVE_VARIABLE: "Removed",
    RulingAction.REMOVE_IDENTITY: "Removed",
}
_DECIDED = {
    Verdict.APPROVE: "is approved. Answers now come from it.",
    Verdict.REJECT: "is rejected.",
    Verdict.REQUEST_CHANGES: "stays open, with your note.",
    Verdict.ROLL_BACK: "is active again.",
}


@pages.post("/model/{name}/rule")
def rule(visit: Visit) -> Response:
    form = visit.fields
    ruling = _ruling(form)
    draft = visit.call(review.rule, visit.name, [ruling])
    notice = f"{_DONE.get(ruling.action, 'Saved')} {ruling.subject}."
    if draft.version != visit.name:
        notice += f" {visit.name} stays as it was: the change is in a new draft, {draft.version}."
    focus = form.maybe("focus") if ruling.action is not RulingAction.REMOVE_VARIABLE else None
    after = url("model", draft.version, focus=focus, show=form.maybe("show"), **_next_selection(ruling, form))
    return visit.go(after, notice)


def _ruling(form: Fields) -> Ruling:
    given: dict[str, object] = {name: form.maybe(name) for name in _GIVEN_OR_NOT}
    given |= {name: form.text(name) for name in _MAY_BE_CLEARED if name in form}
    given |= {name: form.text(name) == "yes" for name in _YES_OR_NO if form.text(name)}
    given["delay_days"] = form.number("delay_days")
    if "assumptions" in form:
        given |= {"assumptions": form.lines("assumptions"), "moderators": form.lines("moderators")}
    if form.text("size") or form.text("size_low") or form.text("size_high"):
        form.needed("size")
        bounds = {
            "value": form.number("size"),
            "low": form.number("size_low"),
            "high": form.number("size_high"),
        }
        given["size"] = {**bounds, "kind": form.maybe("size_kind"), "unit": form.maybe("size_unit")}
    return ruling_from(given)


def _next_selection(ruling: Ruling, form: Fields) -> dict[str, str | None]:
    """Accepting or rejecting moves on to the next edge. Any other ruling shows what it made."""
    if ruling.action in (RulingAction.ACCEPT, RulingAction.REJECT):
        return {"cause": form.maybe("next_cause"), "effect": form.maybe("next_effect")}
    if ruling.action is RulingAction.REVERSE:
        return {"cause": ruling.effect, "effect": ruling.cause}
    if ruling.action is RulingAction.REMOVE_VARIABLE:
        return {}
    ends = {"cause": ruling.new_cause or ruling.cause, "effect": ruling.new_effect or ruling.effect}
    return {**ends, "variable": ruling.variable}


@pages.post("/model/{name}/decide")
def decide(visit: Visit) -> Response:
    form = visit.fields
    verdict = form.chosen("verdict", Verdict)
    decided = visit.call(review.decide, visit.name, verdict, form.maybe("note"), form.maybe("revision"))
    return visit.go(url("model", decided.version), f"{decided.version} {_DECIDED[verdict]}")


@pages.get("/model/{name}/tools")
def tools(visit: Visit) -> Response:
    found = visit.call(versions.get_outline, visit.name)
    siblings = visit.call(versions.list_models, found.domain)
    return visit.show("model/tools.html", model=found, siblings=siblings, formats=list(ModelFormat))


@pages.post("/model/{name}/validate")
def validate(visit: Visit) -> Response:
    form, (table, content) = visit.fields, visit.upload()
    pairs = (line.partition("=") for line in form.lines("columns"))
    request = ValidationRequest(
        model=visit.name,
        table=table,
        columns=tuple(ColumnMatch(variable=name.strip(), column=column.strip()) for name, _, column in pairs),
        slopes=form.flag("slopes"),
        options=form.read_options(),
    )
    run = visit.call(validating.start_validation, request, content)
    return visit.go(url("run", run.id))


@pages.post("/model/{name}/suggest")
def suggest(visit: Visit) -> Response:
    return visit.follow(visit.call(suggesting.start_suggesting, SuggestionRequest(model=visit.name)))
