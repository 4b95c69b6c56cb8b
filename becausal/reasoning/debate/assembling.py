"""What follows from an inquiry's record: states, checklists, summaries and gaps. None of it is stored."""

from collections.abc import Iterator, Sequence

from becausal.graph.research_records import DossierRecord, InquiryRecord
from becausal.reasoning.debate.filing import count_sources, is_repeat
from becausal.reasoning.debate.summarising import headline, summarise
from becausal.schema.research import (
    SPOT_CHECKS,
    Checklist,
    Dossier,
    DossierReview,
    DossierState,
    Finding,
    Inquiry,
    InquiryState,
    ReviewAction,
    Side,
    StepState,
)
from becausal.schema.runs import RunState
from becausal.schema.wording import counted, listing


def assemble(record: InquiryRecord) -> Inquiry:
    thesis, antithesis = (_dossier(record, record.dossier(side)) for side in Side)
    return Inquiry(
        id=record.id,
        question=record.question,
        asked_by=record.asked_by,
        asked_at=record.asked_at,
        state=_progress(record, {thesis.state, antithesis.state}),
        dossiers=(thesis, antithesis),
        contradictions=record.contradictions,
        report=record.report,
        synthesis_run_id=record.synthesis.id if record.synthesis else None,
    )


def _progress(record: InquiryRecord, states: set[DossierState]) -> InquiryState:
    if record.report:
        return InquiryState.REPORTED
    if record.synthesis:
        return InquiryState.FAILED if record.synthesis.state.is_final else InquiryState.SYNTHESISING
    return InquiryState(next(state for state in DossierState if state in states).value)


def _dossier(record: InquiryRecord, own: DossierRecord) -> Dossier:
    written = (headline(own.side, own.findings), *own.written) if own.written else None
    return Dossier(
        id=own.id,
        inquiry_id=record.id,
        side=own.side,
        position=own.position,
        state=_state(own, record.dossier(own.side.other)),
        revision=own.revision,
        run_id=own.run.id,
        findings=own.findings,
        steps=own.steps,
        history=own.history,
        summary=written or tuple(summarise(own.side, own.findings)),
        checklist=checklist(own.findings, own.history, own.revision),
        gaps=tuple(_gaps(own)),
        sources=count_sources(own.findings),
        left_out=len(waiting(record, own)),
    )


def _state(own: DossierRecord, other: DossierRecord) -> DossierState:
    if any(review.action is ReviewAction.APPROVE for review in own.history):
        return DossierState.APPROVED
    if own.run.state.is_final and own.run.state is not RunState.SUCCEEDED:
        return DossierState.FAILED
    # The other side's first research may still hand findings over.
    may_grow = other.revision == 1 and not other.run.state.is_final and not own.history
    return (
        DossierState.RESEARCHING if may_grow or not own.run.state.is_final else DossierState.AWAITING_REVIEW
    )


def waiting(record: InquiryRecord, own: DossierRecord) -> list[Finding]:
    """Findings for this side that have never been in its dossier."""
    filed = [each for each in record.findings.values() if each.side is own.side and each.number]
    others = (each for each in record.findings.values() if each.side is own.side and not each.number)
    return [each for each in others if each.current and not any(is_repeat(each, known) for known in filed)]


def checklist(findings: Sequence[Finding], history: Sequence[DossierReview], revision: int) -> Checklist:
    done: set[ReviewAction] = set()
    checked: set[str] = set()
    for review in (each for each in history if each.revision == revision):
        done.add(review.action)
        if review.action is ReviewAction.SPOT_CHECK:
            checked.update(each.id for each in review.findings)
        elif review.action is ReviewAction.MARK_WRONG:
            # The summary that was confirmed is no longer the dossier's.
            done.discard(ReviewAction.SUMMARY)
    return Checklist(
        summary=ReviewAction.SUMMARY in done,
        reasoning=ReviewAction.REASONING in done,
        completeness=ReviewAction.COMPLETENESS in done,
        spot_checked=tuple(each.label for each in findings if each.id in checked),
        spot_checks_needed=min(SPOT_CHECKS, sum(bool(each.evidence.quote) for each in findings)),
    )


def _gaps(own: DossierRecord) -> Iterator[str]:
    if own.run.error:
        yield f"The research stopped. {own.run.error}"
    answered = {
        (step.server, step.tool, step.description) for step in own.steps if step.state is StepState.DONE
    }
    for step in own.steps:
        if step.state is StepState.FAILED and (step.server, step.tool, step.description) not in answered:
            yield f"Step {step.number} ({step.tool} on {step.server}) gave nothing. {step.result}"
    if skipped := [
        step for step in own.steps if step.state is StepState.SKIPPED and step.revision == own.revision
    ]:
        yield f"The budget ran out with {counted(len(skipped), 'step')} not taken."
    if own.revision > 1 and own.run.state is RunState.SUCCEEDED and not _meets_feedback(own):
        yield "The steps taken on the feedback found nothing for this side."
    if stale := [each.label for each in own.findings if not each.current]:
        yield f"The documents behind {listing(stale)} have since been changed or forgotten."
    yield from own.notices


def _meets_feedback(own: DossierRecord) -> bool:
    found = {id for step in own.steps if step.revision == own.revision for id in step.finding_ids}
    return any(each.id in found for each in own.findings)
