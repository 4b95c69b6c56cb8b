"""Uploading documents, reading them with a quote marked, and forgetting them."""

from starlette.responses import Response

from becausal.ingest import copies, forgetting, service, viewing
from becausal.ingest.sources.service import list_sources
from becausal.schema.documents import READABLE_SUFFIXES
from becausal.schema.errors import InvalidInput
from becausal.schema.file_names import is_clutter, is_readable, too_large
from becausal.schema.ingest import Document, DocumentState, IngestRequest, Version, document_id
from becausal.schema.wording import counted
from becausal.web import excerpts
from becausal.web.addresses import quote_url, url
from becausal.web.fields import name_of
from becausal.web.visit import Pages, Visit

pages = Pages()

_NAMED = 5


@pages.get("/documents")
def documents(visit: Visit) -> Response:
    source = visit.fields.maybe("source")
    return visit.show(
        "documents.html",
        documents=visit.paged(lambda skip, limit: visit.call(service.list_documents, source, skip, limit)),
        sources=visit.call(list_sources),
        source=source,
        suffixes=sorted(READABLE_SUFFIXES),
    )


@pages.post("/documents/upload")
def upload(visit: Visit) -> Response:
    form = visit.fields
    in_folder = [each for each in form.files("folder") if not is_clutter(name_of(each))]
    chosen = [*form.files("files"), *(each for each in in_folder if is_readable(name_of(each)))]
    if not chosen:
        raise InvalidInput("No file that can be read is chosen; choose some, or a folder that holds some.")
    for each in chosen:
        if problem := too_large(each.size or 0, visit.ws.settings.limits.file_mb):
            raise InvalidInput(f"{name_of(each)}: {problem}")
    source, options = form.needed("source"), form.read_options()
    request = IngestRequest(
        source=source,
        files=tuple(visit.store(each) for each in chosen),
        claims=not form.flag("search_only"),
        options=options,
        revives=frozenset({DocumentState.WITHDRAWN}),
    )
    passed_over = [name_of(each) for each in in_folder if not is_readable(name_of(each))]
    notice = f"Passed over {counted(len(passed_over), 'file')} in a format that is not read: "
    run = visit.call(service.start_ingest, request)
    return visit.follow(run, notice + ", ".join(passed_over[:_NAMED]) if passed_over else None)


@pages.get("/document/{name:path}")
def document(visit: Visit) -> Response:
    found = visit.call(service.get_document, visit.name)
    if found.state is DocumentState.ERASED:
        return visit.show("erased.html", document=found)
    return _reader(visit, found, visit.call(viewing.get_version, found.version_id))


@pages.get("/version/{name}")
def version(visit: Visit) -> Response:
    found = visit.call(viewing.get_version, visit.name)
    owner = visit.call(service.get_document, document_id(found.source, found.content.name))
    return _reader(visit, owner, found)


@pages.get("/evidence/{name}")
def evidence(visit: Visit) -> Response:
    return visit.go(quote_url(visit.call(service.get_evidence, visit.name)))


def _reader(visit: Visit, document: Document, version: Version) -> Response:
    text, start, end = version.content.text, visit.fields.whole("start"), visit.fields.whole("end")
    quote = None if start is None or end is None else (start, end)
    if quote and not quote[0] < quote[1] <= len(text):
        raise InvalidInput("This link marks words that the document does not have; check that it is whole.")
    at = visit.fields.whole("at")
    part = excerpts.window(text, at, None) if at is not None else excerpts.window(text, start or 0, quote)
    claims = visit.call(viewing.list_claims, version.id, *part)
    return visit.show(
        "document.html",
        document=document,
        version=version,
        blocks=excerpts.blocks(version.content, part, quote, [(each.start, each.end) for each in claims]),
        claims=claims,
        part=(at if at is not None else start or 0) // excerpts.WINDOW,
        part_starts=range(0, len(text), excerpts.WINDOW),
    )


@pages.post("/documents/forget")
def forget(visit: Visit) -> Response:
    erase = visit.fields.flag("erase")
    gone = visit.call(forgetting.forget, visit.fields.needed("document"), erase=erase)
    said = [f"{'Erased' if erase else 'Forgot'} {gone.document.name}."]
    if gone.flagged_edges:
        said.append(f"Flagged for review: {counted(len(gone.flagged_edges), 'edge')} that leaned on it.")
    if gone.copies:
        said.append(f"Much the same text remains in: {', '.join(copy.name for copy in gone.copies)}.")
    return visit.go(url("document", gone.document.id), " ".join(said))


@pages.post("/documents/summary")
def mark_summary(visit: Visit) -> Response:
    marked = visit.call(copies.mark_summary, visit.fields.needed("document"), visit.fields.flag("summary"))
    return visit.back(f"It {'no longer' if marked.is_summary else 'now'} counts as an independent source.")


@pages.post("/documents/reread")
def reread(visit: Visit) -> Response:
    return visit.follow(visit.call(service.start_reread, visit.fields.every("document")))
