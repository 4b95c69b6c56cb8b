"""A reviewer's judgement of one dossier. Nothing reaches a report but through here."""

from collections.abc import Callable

from becausal.graph import research, research_records
from becausal.graph.ledger import Change
from becausal.reasoning.debate.assembling import assemble
from becausal.reasoning.debate.jobs import SYNTHESIS, ResearchRequest, SynthesisRequest
from becausal.reasoning.debate.service import begin_run, get_dossier
from becausal.schema.access import Caller, Role
from becausal.schema.base import stable_id
from becausal.schema.errors import Conflict, InvalidInput, NotFound
from becausal.schema.research import (
    LONGEST_COMMENT,
    Checks,
    Dossier,
    DossierState,
    Finding,
    Inquiry,
    ReviewAction,
)
from becausal.schema.runs import Run
from becausal.schema.wording import listing
from becausal.workspace import Workspace, runs

_Ruling = Callable[[Change, Inquiry, Dossier], Run | None]


def check_dossier(ws: Workspace, caller: Caller, dossier_id: str, checks: Checks) -> Dossier:
    """Records that the reviewer has done these. Repeating one changes nothing."""
    caller.require(Role.REVIEWER)
    items = [ReviewAction(name) for name in ("summary", "reasoning", "completeness") if getattr(checks, name)]
    if not (items or checks.findings):
        raise InvalidInput(
            "Nothing was confirmed; name the summary, the reasoning, completeness or a finding."
        )

    def check(tx: Change, _: Inquiry, dossier: Dossier) -> None:
        named = {finding.label: finding for finding in (_finding(dossier, name) for name in checks.findings)}
        if erased := [label for label, finding in named.items() if not finding.evidence.quote]:
            raise Conflict(
                f"The source of {listing(erased)} has been erased, so it cannot be checked; mark it wrong."
            )
        new: list[tuple[ReviewAction, list[Finding]]] = [
            (action, []) for action in items if not getattr(dossier.checklist, action.value)
        ] + [
            (ReviewAction.SPOT_CHECK, [finding])
            for label, finding in named.items()
            if label not in dossier.checklist.spot_checked
        ]
        for action, findings in new:
            research.add_review(tx, dossier, action, findings)
        if not new:
            tx.nothing_changed()

    return _rule(ws, caller, dossier_id, "research.check", check)


def mark_wrong(ws: Workspace, caller: Caller, dossier_id: str, finding: str, reason: str) -> Dossier:
    """The finding leaves the dossier, and no revision brings it back."""
    caller.require(Role.REVIEWER)
    comment = _comment(reason, "Say why the finding is wrong")

    def remove(tx: Change, _: Inquiry, dossier: Dossier) -> None:
        wrong = _finding(dossier, finding)
        research.add_review(tx, dossier, ReviewAction.MARK_WRONG, [wrong], comment)
        research.file(tx, dossier.id, [each for each in dossier.findings if each.id != wrong.id])

    return _rule(ws, caller, dossier_id, "research.mark_wrong", remove)


def send_back(ws: Workspace, caller: Caller, dossier_id: str, feedback: str) -> Dossier:
    """Starts a revision, whose checklist is empty. The other dossier is left as it is."""
    caller.require(Role.REVIEWER)
    comment = _comment(feedback, "Say what the revision should do")

    def revise(tx: Change, inquiry: Inquiry, dossier: Dossier) -> Run:
        research.add_review(tx, dossier, ReviewAction.SEND_BACK, dossier.findings, comment)
        request = ResearchRequest(inquiry=inquiry.id, side=dossier.side, revision=dossier.revision + 1)
        return begin_run(ws, tx, caller, dossier.id, request)

    return _rule(ws, caller, dossier_id, "research.send_back", revise, even_if_failed=True)


def approve_dossier(ws: Workspace, caller: Caller, dossier_id: str) -> Dossier:
    """The second approval starts the synthesis, in the same transaction."""
    caller.require(Role.REVIEWER)

    def approve(tx: Change, inquiry: Inquiry, dossier: Dossier) -> Run | None:
        if missing := dossier.checklist.missing:
            raise Conflict(
                f"A reviewer must first {listing(missing)}; run `becausal research review {dossier.id}`."
            )
        research.add_review(tx, dossier, ReviewAction.APPROVE, dossier.findings)
        if inquiry.dossier(dossier.side.other).state is not DossierState.APPROVED:
            return None
        request, run_id = SynthesisRequest(inquiry=inquiry.id), stable_id("run", inquiry.id, SYNTHESIS.name)
        run = runs.record(ws, tx.transaction, caller, SYNTHESIS, request, run_id)
        research.begin_synthesis(tx, inquiry.id, run.id)
        return run

    return _rule(ws, caller, dossier_id, "research.approve", approve)


def _rule(
    ws: Workspace,
    caller: Caller,
    dossier_id: str,
    action: str,
    ruling: _Ruling,
    *,
    even_if_failed: bool = False,
) -> Dossier:
    named = get_dossier(ws, caller, dossier_id)

    def locked(tx: Change) -> Run | None:
        research.lock(tx, named.inquiry_id)
        inquiry = assemble(research_records.get(tx, named.inquiry_id))
        dossier = inquiry.dossier(named.side)
        if not (even_if_failed and dossier.state is DossierState.FAILED):
            _require_open(dossier)
        return ruling(tx, inquiry, dossier)

    if run := ws.change(caller, action, locked):
        runs.wake_worker(ws, run)
    return get_dossier(ws, caller, dossier_id)


def _require_open(dossier: Dossier) -> None:
    problems = {
        DossierState.RESEARCHING: "is still being researched; try again when that has ended",
        DossierState.FAILED: f"is unfinished; send it back, or run `becausal jobs retry {dossier.run_id}`",
        DossierState.APPROVED: "is approved, and never changes; start a new inquiry to look again",
    }
    if problem := problems.get(dossier.state):
        raise Conflict(f"The {dossier.side} {problem}.")


def _finding(dossier: Dossier, name: str) -> Finding:
    for finding in dossier.findings:
        if name == finding.id or name.strip().upper() == finding.label:
            return finding
    labels = ", ".join(finding.label for finding in dossier.findings) or "none"
    raise NotFound(f"The {dossier.side} has no finding {name[:80]!r}; it has {labels}.")


def _comment(text: str, wanted: str) -> str:
    if not 0 < len(text.strip()) <= LONGEST_COMMENT:
        raise InvalidInput(f"{wanted}, in 1 to {LONGEST_COMMENT:,} characters.")
    return text.strip()
