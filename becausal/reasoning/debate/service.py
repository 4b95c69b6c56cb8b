"""Starts inquiries, and reads them."""

from collections.abc import Iterable

from becausal.graph import documents, research, research_records
from becausal.graph.ledger import Change
from becausal.reasoning.advice.briefs import BriefFormat
from becausal.reasoning.debate import exporting
from becausal.reasoning.debate.assembling import assemble
from becausal.reasoning.debate.framing import frame
from becausal.reasoning.debate.jobs import RESEARCH, ResearchRequest
from becausal.schema.access import Caller, Role
from becausal.schema.base import new_id, page_size
from becausal.schema.errors import Conflict, NotFound
from becausal.schema.evidence import Evidence
from becausal.schema.research import Dossier, DossierState, Finding, FindingInContext, Inquiry, Report, Side
from becausal.schema.runs import Run
from becausal.workspace import Workspace, runs

_AROUND = 400


def start_research(ws: Workspace, caller: Caller, text: str) -> Inquiry:
    """Each dossier names the run that is researching it."""
    caller.require(Role.CONTRIBUTOR)
    motion = frame(text)

    def start(tx: Change) -> tuple[str, list[Run]]:
        inquiry_id, dossiers = research.create(
            tx, motion.question, {side: motion.position(side) for side in Side}
        )
        tx.about(inquiry_id, *dossiers)
        requests = (ResearchRequest(inquiry=inquiry_id, side=side) for side in Side)
        return inquiry_id, [begin_run(ws, tx, caller, *each) for each in zip(dossiers, requests, strict=True)]

    inquiry_id, started = ws.change(caller, "research.start", start)
    for run in started:
        runs.wake_worker(ws, run)
    return get_inquiry(ws, caller, inquiry_id)


def begin_run(ws: Workspace, tx: Change, caller: Caller, dossier_id: str, request: ResearchRequest) -> Run:
    run = runs.record(ws, tx.transaction, caller, RESEARCH, request, new_id("run"))
    research.begin_revision(tx, dossier_id, request.revision, run.id)
    return run


def get_inquiry(ws: Workspace, caller: Caller, inquiry_id: str) -> Inquiry:
    """The id of any part of it will do."""
    if inquiry := inquiries_by_part(ws, caller, [inquiry_id]).get(inquiry_id):
        return inquiry
    raise NotFound(f"No inquiry has the id {inquiry_id[:80]!r}; see `becausal research list`.")


def inquiries_by_part(ws: Workspace, caller: Caller, ids: Iterable[str]) -> dict[str, Inquiry]:
    """For each id of an inquiry, or of a part of one, the whole inquiry. Unknown ids are left out."""
    caller.require(Role.READER)
    owners = research_records.inquiries_of(ws.db, ids)
    whole = {id: assemble(record) for id, record in research_records.by_ids(ws.db, owners.values()).items()}
    return {part: whole[owner] for part, owner in owners.items()}


def get_dossiers(ws: Workspace, caller: Caller, ids: Iterable[str]) -> dict[str, Dossier]:
    found = inquiries_by_part(ws, caller, ids)
    return {id: dossier for id, inquiry in found.items() for dossier in inquiry.dossiers if dossier.id == id}


def get_dossier(ws: Workspace, caller: Caller, dossier_id: str) -> Dossier:
    if dossier := get_dossiers(ws, caller, [dossier_id]).get(dossier_id):
        return dossier
    raise NotFound(
        f"No dossier has the id {dossier_id[:80]!r}; `becausal research show INQUIRY` gives both of its own."
    )


def list_inquiries(ws: Workspace, caller: Caller, skip: int = 0, limit: int = 50) -> list[Inquiry]:
    """The newest first."""
    caller.require(Role.READER)
    ids = research_records.latest(ws.db, max(skip, 0), page_size(limit))
    found = research_records.by_ids(ws.db, ids)
    return [assemble(found[id]) for id in ids]


def get_findings(ws: Workspace, caller: Caller, ids: Iterable[str]) -> dict[str, Finding]:
    caller.require(Role.READER)
    owners = research_records.inquiries_of(ws.db, ids)
    records = research_records.by_ids(ws.db, owners.values()).values()
    return {id: finding for record in records for id, finding in record.findings.items() if id in owners}


def findings_in_context(ws: Workspace, caller: Caller, ids: Iterable[str]) -> dict[str, FindingInContext]:
    """All three parts are empty once the document has been erased."""
    places = {id: finding.evidence for id, finding in get_findings(ws, caller, ids).items()}
    versions = {id: documents.version(ws.db, id) for id in {place.version_id for place in places.values()}}

    def in_context(place: Evidence) -> FindingInContext:
        text = version.content.text if (version := versions[place.version_id]) else ""
        before, after = (
            text[max(place.start - _AROUND, 0) : place.start],
            text[place.end : place.end + _AROUND],
        )
        return FindingInContext(before=before, quote=text[place.start : place.end], after=after)

    return {id: in_context(place) for id, place in places.items()}


def report_of(inquiry: Inquiry) -> Report:
    if inquiry.report:
        return inquiry.report
    if waiting := [dossier for dossier in inquiry.dossiers if dossier.state is not DossierState.APPROVED]:
        named = " and ".join(f"the {dossier.side} ({dossier.id})" for dossier in waiting)
        raise Conflict(f"Both dossiers must be approved first; run `becausal research review` on {named}.")
    raise Conflict(
        f"The report has not been written yet; see `becausal runs show {inquiry.synthesis_run_id}`."
    )


def get_report(ws: Workspace, caller: Caller, inquiry_id: str) -> Report:
    return report_of(get_inquiry(ws, caller, inquiry_id))


def export_report(ws: Workspace, caller: Caller, inquiry_id: str, form: BriefFormat) -> str:
    inquiry = get_inquiry(ws, caller, inquiry_id)
    return exporting.export(inquiry, report_of(inquiry), form)
