"""Ratings, and the candidates that tuning proposes."""

from starlette.responses import Response

from becausal.reasoning.tuning import adoption, ratings, tuning
from becausal.schema.rewards import RatingDraft
from becausal.schema.tuning import TuneRequest
from becausal.web.visit import Pages, Visit

pages = Pages()


@pages.post("/ratings")
def rate(visit: Visit) -> Response:
    form = visit.fields
    about = {name: form.maybe(name) for name in ("note", "search", "precedents")}
    visit.call(ratings.rate, [RatingDraft(subject=form.needed("subject"), good=form.flag("good"), **about)])
    return visit.back("Thank you. Your rating is kept for tuning.")


@pages.get("/admin/tuning")
def targets(visit: Visit) -> Response:
    candidates = visit.paged(lambda skip, limit: visit.call(adoption.list_candidates, skip=skip, limit=limit))
    return visit.show("admin/tuning.html", targets=visit.call(tuning.tuning_status), candidates=candidates)


@pages.post("/admin/tuning/start")
def start(visit: Visit) -> Response:
    return visit.follow(visit.call(tuning.start_tuning, TuneRequest(target=visit.fields.needed("target"))))


@pages.post("/admin/tuning/roll-back")
def roll_back(visit: Visit) -> Response:
    visit.call(adoption.roll_back, visit.fields.needed("target"))
    return visit.back("What it replaced is in force again.")


@pages.get("/candidate/{name}")
def candidate(visit: Visit) -> Response:
    return visit.show("admin/candidate.html", candidate=visit.call(adoption.get_candidate, visit.name))


@pages.post("/candidate/{name}")
def rule(visit: Visit) -> Response:
    verdict = adoption.adopt_candidate if visit.fields.flag("adopt") else adoption.reject_candidate
    return visit.back(f"It is {visit.call(verdict, visit.name, visit.fields.maybe('note')).state}.")
