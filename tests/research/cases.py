"""A small archive in which one question has two sides, and findings made to order."""

from becausal.reasoning.debate import gate, service
from becausal.schema.evidence import Evidence
from becausal.schema.research import Checks, Finding, Side
from becausal.workspace import runs
from tests.support import ADMIN, CONTRIBUTOR, REVIEWER, carry_out

QUESTION = "Should we raise prices?"
ARCHIVE = {
    "spring.md": "Higher prices lifted revenue in April.",
    "cafes.md": "Higher prices increased churn among cafés.",
    "clinics.md": "The price increase caused more complaints from clinics.",
    "sales.md": "Higher prices reduced new customers in the north.",
    "shops.md": "Higher prices reduced revenue from small shops.",
    "rival.md": "Lower competitor prices increased churn last winter.",
}


def research(ws, question=QUESTION):
    inquiry = service.start_research(ws, CONTRIBUTOR, question)
    for dossier in inquiry.dossiers:
        finish(ws, dossier.run_id)
    return service.get_inquiry(ws, ADMIN, inquiry.id)


def finish(ws, run_id):
    return carry_out(ws, runs.get_run(ws, ADMIN, run_id)).result_or_raise()


def approve(ws, dossier):
    labels = tuple(finding.label for finding in dossier.findings[:3])
    checks = Checks(summary=True, reasoning=True, completeness=True, findings=labels)
    gate.check_dossier(ws, REVIEWER, dossier.id, checks)
    return gate.approve_dossier(ws, REVIEWER, dossier.id)


def documents_of(dossier):
    return {finding.evidence.document for finding in dossier.findings}


def finding(quote, source="one", side=Side.THESIS, strength=0.8, **more):
    place = {"source": "shelf", "document": source, "version": "v", "version_id": source}
    evidence = Evidence(**place, start=len(quote), end=2 * len(quote), quote=quote)
    return Finding(
        id=f"{source}: {quote}",
        side=side,
        evidence=evidence,
        reason="",
        strength=strength,
        **{"independent_source": source} | more,
    )
