"""Sources, and their syncs."""

from starlette.responses import Response

from becausal.ingest.sources import service
from becausal.schema.sources import Connection, SourceKind
from becausal.web.addresses import url
from becausal.web.visit import Pages, Visit

pages = Pages()

_SYNCS = 20


@pages.get("/sources")
def sources(visit: Visit) -> Response:
    return visit.show("sources.html", sources=visit.call(service.list_sources))


@pages.get("/source/{name:path}")
def source(visit: Visit) -> Response:
    found = visit.call(service.get_source, visit.name)
    return visit.show("source.html", source=found, syncs=visit.call(service.list_syncs, found.id, _SYNCS))


@pages.post("/sources/add")
def add(visit: Visit) -> Response:
    form = visit.fields
    connection = Connection(
        kind=form.chosen("kind", SourceKind),
        location=form.needed("location"),
        query=form.maybe("query"),
        endpoint=form.maybe("endpoint"),
        secret_env=form.maybe("secret_env"),
        schedule=form.maybe("schedule"),
        claims=not form.flag("search_only"),
        options=form.read_options(),
    )
    saved = visit.call(service.add_source, connection, form.maybe("name"))
    return visit.go(url("source", saved.id), "Saved. Sync it to read its documents now.")


@pages.post("/sources/sync")
def sync(visit: Visit) -> Response:
    form = visit.fields
    return visit.follow(visit.call(service.start_sync, form.needed("source"), prune=form.flag("prune")))


@pages.post("/sources/remove")
def remove(visit: Visit) -> Response:
    removed = visit.call(service.remove_source, visit.fields.needed("source"))
    return visit.go("/sources", f"{removed.name} is no longer read. Its documents stay.")
