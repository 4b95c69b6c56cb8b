"""Writes an inquiry's one report."""

from collections.abc import Iterator, Sequence

from becausal.graph import research, research_records
from becausal.graph.ledger import Change
from becausal.reasoning.debate.assembling import assemble
from becausal.reasoning.debate.synthesis import leaning_of, synthesise
from becausal.reasoning.debate.writing import write
from becausal.schema.base import stable_id
from becausal.schema.errors import Conflict
from becausal.schema.llm import LlmFailure
from becausal.schema.research import KEYLESS, Inquiry, Report, ReportSection, Statement
from becausal.workspace import Workspace
from becausal.workspace.job import Job


def write_report(job: Job, inquiry_id: str) -> str:
    inquiry = assemble(research_records.get(job.ws.db, inquiry_id))
    if inquiry.report:
        return inquiry.report.id
    written, notices = _prose(job.ws, inquiry)
    gaps = (f"In the {dossier.side}: {gap}" for dossier in inquiry.dossiers for gap in dossier.gaps)
    report = Report(
        id=stable_id("report", inquiry.id),
        leaning=leaning_of(inquiry),
        statements=tuple(_merged(synthesise(inquiry), written)),
        engine=written[0].engine if written else KEYLESS,
        notices=(*gaps, *notices),
        created_at=job.ws.clock.now(),
    )

    def keep(tx: Change) -> None:
        research.lock(tx, inquiry.id)
        held = {
            each.id: each
            for dossier in research_records.get(tx, inquiry.id).dossiers
            for each in dossier.findings
        }
        cited = (finding for statement in report.statements for finding in statement.findings)
        if any(each.id not in held or held[each.id].evidence != each.evidence for each in cited):
            raise Conflict(f"A cited document was erased meanwhile; run `becausal jobs retry {job.run.id}`.")
        research.add_report(tx, inquiry.id, report)

    job.change("research.report", keep)
    return report.id


def _prose(ws: Workspace, inquiry: Inquiry) -> tuple[list[Statement], list[str]]:
    findings = [finding for dossier in inquiry.dossiers for finding in dossier.findings]
    if ws.llm is None or not findings:
        return [], []
    pairs = [[pair.thesis.label, pair.antithesis.label] for pair in inquiry.contradictions]
    positions = {dossier.side.value: dossier.position for dossier in inquiry.dossiers}
    try:
        written = write(
            ws,
            ws.llm,
            inquiry.question,
            findings,
            list(ReportSection),
            positions=positions,
            leaning=leaning_of(inquiry).value,
            contradictions=pairs,
        )
    except LlmFailure as failure:
        return [], [f"The report was made without the language model. {failure}"]
    return written.statements, [written.notice] if written.dropped else []


def _merged(counted: Sequence[Statement], written: Sequence[Statement]) -> Iterator[Statement]:
    """A language model's prose takes the place of the quoted points. What code counted or paired stays."""
    for section in ReportSection:
        own, prose = (
            [each for each in statements if each.section is section] for statements in (counted, written)
        )
        if prose and section in (ReportSection.THESIS, ReportSection.ANTITHESIS):
            own = own[:1]
        yield from (*own, *prose)
