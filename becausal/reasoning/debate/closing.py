"""Ends one side's research: files the findings, pairs the contradictions, and has the summary written."""

from functools import partial

from becausal.graph import research, research_records
from becausal.graph.ledger import Change
from becausal.graph.research_records import DossierRecord, InquiryRecord
from becausal.language.llm import Llm
from becausal.reasoning.debate.assembling import waiting
from becausal.reasoning.debate.contradictions import pair_up
from becausal.reasoning.debate.feedback import read_feedback
from becausal.reasoning.debate.filing import choose, count_sources
from becausal.reasoning.debate.framing import frame
from becausal.reasoning.debate.inferring import infer
from becausal.reasoning.debate.writing import write
from becausal.runtime.telemetry import span
from becausal.schema.llm import LlmFailure
from becausal.schema.research import (
    Contradiction,
    Finding,
    ReportSection,
    ReviewAction,
    Side,
    StepOrigin,
    StepState,
)
from becausal.workspace.job import Job


def close(job: Job, inquiry_id: str, side: Side) -> None:
    ws = job.ws
    with span("file findings", side=side.value) as step:
        filed = job.change(
            "research.file", partial(_file, inquiry_id, side, ws.settings.research.findings), once="filed"
        )
        record = research_records.get(ws.db, inquiry_id)
        own = record.dossier(side)
        states = [each.state for each in own.steps if each.revision == own.revision]
        step.note(revision=own.revision, findings=len(own.findings), sources=count_sources(own.findings))
        step.note(steps=len(states), failed_steps=states.count(StepState.FAILED))
    thesis, antithesis = record.dossiers
    if pairs := pair_up(frame(record.question), thesis.findings, antithesis.findings, partial(infer, ws)):
        job.change("research.pair", partial(_pair, record, pairs))
    for dossier in record.dossiers:
        if ws.llm and dossier.id in filed and dossier.findings and not dossier.written:
            _summarise(job, ws.llm, record, dossier)


def _file(inquiry_id: str, side: Side, size: int, tx: Change) -> list[str]:
    """Whichever side ends last hands over what it found for the other, unless its review has begun."""
    research.lock(tx, inquiry_id)
    record = research_records.get(tx, inquiry_id)
    own, other = record.dossier(side), record.dossier(side.other)
    is_handed_over = own.revision == 1 and not other.history and not _is_working(other)
    filed = [own, other] if is_handed_over else [own]
    for dossier in filed:
        chosen = _revised(record, dossier, size) if dossier.history else _first(record, dossier, size)
        research.file(tx, dossier.id, chosen)
        tx.about(dossier.id)
    return [dossier.id for dossier in filed]


def _is_working(dossier: DossierRecord) -> bool:
    return not dossier.steps or any(step.state is StepState.PENDING for step in dossier.steps)


def _first(record: InquiryRecord, dossier: DossierRecord, size: int) -> list[Finding]:
    found = (each for each in record.findings.values() if each.side is dossier.side)
    return choose(found, (), size, 0)


def _revised(record: InquiryRecord, dossier: DossierRecord, size: int) -> list[Finding]:
    """What it held stays, unless the feedback rules it out. What the feedback asked for comes in first."""
    comments = [each.reason or "" for each in dossier.history if each.action is ReviewAction.SEND_BACK]
    rulings = [read_feedback(comment, record.question) for comment in comments]

    def stands(finding: Finding) -> bool:
        return finding.current and not any(feedback.rules_out(finding.evidence) for feedback in rulings)

    held = list(filter(stands, dossier.findings))
    steps = (
        step
        for step in dossier.steps
        if step.revision == dossier.revision and step.origin is not StepOrigin.PLAN
    )
    asked_for = {id for step in steps for id in step.finding_ids}
    taken = max(
        (each.number or 0 for each in record.findings.values() if each.side is dossier.side), default=0
    )
    new = list(filter(stands, waiting(record, dossier)))
    wanted = choose((each for each in new if each.id in asked_for), held, (size + 1) // 2, taken)
    return choose(new, wanted, size - len(wanted), taken + len(wanted) - len(held))


def _pair(record: InquiryRecord, pairs: list[Contradiction], tx: Change) -> None:
    research.lock(tx, record.id)
    if _holdings(research_records.get(tx, record.id)) == _holdings(record):
        research.set_contradictions(tx, record.id, pairs)
    else:
        tx.nothing_changed()


def _holdings(record: InquiryRecord) -> list[list[tuple[str, int | None]]]:
    return [[(each.id, each.number) for each in dossier.findings] for dossier in record.dossiers]


def _summarise(job: Job, llm: Llm, record: InquiryRecord, dossier: DossierRecord) -> None:
    try:
        written = write(job.ws, llm, record.question, dossier.findings, [ReportSection(dossier.side.value)])
    except LlmFailure as failure:
        notice = f"The summary was made without the language model. {failure}"
        job.change("research.notice", lambda tx: research.add_notice(tx, dossier.id, notice))
        return

    def keep(tx: Change) -> None:
        research.lock(tx, record.id)
        now = research_records.get(tx, record.id).dossier(dossier.side)
        if (now.findings, now.history, now.written) == (dossier.findings, dossier.history, ()):
            research.add_statements(tx, dossier.id, written.statements)
            if written.dropped:
                research.add_notice(tx, dossier.id, written.notice)
            tx.about(dossier.id)
        else:
            tx.nothing_changed()

    job.change("research.summarise", keep)
