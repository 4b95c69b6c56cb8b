"""The corpus's variables: merging, splitting and naming them."""

from starlette.responses import Response

from becausal.ingest.variables import glossary, service
from becausal.schema.variables import LinkKind
from becausal.schema.wording import counted
from becausal.web.addresses import url
from becausal.web.visit import Pages, Visit

pages = Pages()

_SUGGESTIONS = 50


@pages.get("/variables")
def variables(visit: Visit) -> Response:
    about = visit.fields.maybe("about")
    groups = visit.paged(lambda skip, limit: visit.call(service.list_variables, about, skip, limit))
    return visit.show("variables.html", groups=groups, about=about)


@pages.get("/variables/suggestions")
def suggestions(visit: Visit) -> Response:
    return visit.show("merges.html", suggestions=visit.call(service.suggest_merges, _SUGGESTIONS))


@pages.get("/variables/glossary")
def terms(visit: Visit) -> Response:
    entries = visit.call(glossary.get_glossary)
    return visit.show("glossary.html", entries=visit.paged(lambda skip, limit: entries[skip : skip + limit]))


@pages.post("/variables/merge")
def merge(visit: Visit) -> Response:
    form = visit.fields
    name, into = form.needed("name"), form.needed("into")
    visit.call(service.merge, name, into, form.chosen("relation", LinkKind))
    return visit.back(f"Linked “{name}” to “{into}”. The next build of a model will use this.")


@pages.post("/variables/split")
def split(visit: Visit) -> Response:
    name = visit.fields.needed("name")
    visit.call(service.split, name, visit.fields.maybe("apart_from"))
    return visit.back(f"“{name}” is kept apart.")


@pages.post("/variables/rename")
def rename(visit: Visit) -> Response:
    group = visit.call(service.rename, visit.fields.needed("name"), visit.fields.needed("new_name"))
    return visit.go(url("variables", about=group.name), f"New models will call it “{group.name}”.")


@pages.post("/variables/glossary")
def import_terms(visit: Visit) -> Response:
    entries = visit.call(glossary.import_glossary, *visit.upload(), visit.fields.read_options())
    return visit.back(f"The glossary now has {counted(len(entries), 'term')}.")


@pages.post("/variables/glossary/clear")
def clear_terms(visit: Visit) -> Response:
    visit.call(glossary.set_glossary, [])
    return visit.back("The glossary is empty.")
