"""The case for and the case against, their review, and the report."""

from starlette.responses import Response

from becausal.reasoning.advice.briefs import BriefFormat
from becausal.reasoning.debate import deciding, gate, service
from becausal.schema.research import Checks, DossierState, InquiryState, Side
from becausal.web.addresses import url
from becausal.web.visit import Pages, Visit, download
from becausal.workspace import runs

pages = Pages()


@pages.get("/research")
def inquiries(visit: Visit) -> Response:
    found = visit.paged(lambda skip, limit: visit.call(service.list_inquiries, skip, limit))
    return visit.show("research/list.html", inquiries=found)


@pages.post("/research")
def start(visit: Visit) -> Response:
    return visit.go(url("inquiry", visit.call(service.start_research, visit.fields.needed("question")).id))


@pages.get("/inquiry/{name}")
def inquiry(visit: Visit) -> Response:
    found = visit.call(service.get_inquiry, visit.name)
    unfinished = (DossierState.RESEARCHING, DossierState.FAILED)
    work = {each.side.value: each.run_id for each in found.dossiers if each.state in unfinished}
    if found.synthesis_run_id and not found.report:
        work["report"] = found.synthesis_run_id
    findings = (
        [] if visit.wants_part else [each.id for dossier in found.dossiers for each in dossier.findings]
    )
    return visit.show(
        "research/inquiry.html",
        inquiry=found,
        work={name: visit.call(runs.get_run, run_id) for name, run_id in work.items()},
        is_live=found.state in (InquiryState.RESEARCHING, InquiryState.SYNTHESISING),
        contexts=visit.call(service.findings_in_context, findings) if findings else {},
    )


@pages.get("/inquiry/{name}/report")
def report(visit: Visit) -> Response:
    kind = visit.fields.chosen("format", BriefFormat)
    text = visit.call(service.export_report, visit.name, kind)
    return download(text, f"{visit.name}.{'md' if kind is BriefFormat.MARKDOWN else kind}")


@pages.post("/inquiry/{name}/decide")
def decide(visit: Visit) -> Response:
    form = visit.fields
    made = visit.call(
        deciding.record_decision, visit.name, form.chosen("follows", Side), form.needed("rationale")
    )
    return visit.go(url("decision", made), "Recorded, with the report that it rests on.")


@pages.post("/dossier/{name}/check")
def check(visit: Visit) -> Response:
    form = visit.fields
    parts = {name: form.flag(name) for name in ("summary", "reasoning", "completeness")}
    dossier = visit.call(
        gate.check_dossier, visit.name, Checks(**parts, findings=tuple(form.every("finding")))
    )
    missing = dossier.checklist.missing
    return visit.back(f"Still to do: {', '.join(missing)}." if missing else "The checklist is complete.")


@pages.post("/dossier/{name}/wrong")
def mark_wrong(visit: Visit) -> Response:
    finding = visit.fields.needed("finding")
    visit.call(gate.mark_wrong, visit.name, finding, visit.fields.needed("reason"))
    return visit.back(f"{finding} has left the dossier for good.")


@pages.post("/dossier/{name}/send-back")
def send_back(visit: Visit) -> Response:
    dossier = visit.call(gate.send_back, visit.name, visit.fields.needed("feedback"))
    return visit.back(f"The {dossier.side} is being researched again.")


@pages.post("/dossier/{name}/approve")
def approve(visit: Visit) -> Response:
    """To a new address, so that the page opens at its top, where the report will be."""
    dossier = visit.call(gate.approve_dossier, visit.name)
    after = url("inquiry", dossier.inquiry_id, approved=dossier.side)
    return visit.go(after, f"The {dossier.side} is approved.")
