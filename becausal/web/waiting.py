"""Gathers what waits for a person, from every capability."""

import datetime as dt
from collections.abc import Callable, Iterator
from typing import NamedTuple

from becausal.reasoning.advice.service import list_answers
from becausal.reasoning.debate.service import list_inquiries
from becausal.reasoning.decisions.reversals import list_reversals
from becausal.reasoning.nudges.service import visit_inbox
from becausal.reasoning.policies.approvals import list_approvals
from becausal.reasoning.policies.monitoring import list_policy_alerts
from becausal.reasoning.policies.proposals import list_proposals
from becausal.reasoning.tuning.adoption import list_candidates
from becausal.reasoning.worldmodel.versions import list_models
from becausal.schema.approvals import ApprovalState
from becausal.schema.nudges import Urgency
from becausal.schema.policy_learning import ProposalState
from becausal.schema.research import DossierState
from becausal.schema.runs import RunFilter, RunState
from becausal.schema.tuning import CandidateState
from becausal.schema.worldmodel import ModelStatus
from becausal.web import wording
from becausal.web.addresses import url
from becausal.web.visit import Visit
from becausal.workspace.runs import list_runs

_LATEST = 100
_FAILURES_FADE = dt.timedelta(days=7)


class Task(NamedTuple):
    title: str
    detail: str
    address: str
    at: dt.date | None
    urgent: bool = False


def _nudges(visit: Visit) -> Iterator[Task]:
    for nudge in visit.call(visit_inbox):
        is_urgent = nudge.urgency in (Urgency.HIGH, Urgency.CRITICAL)
        yield Task(nudge.title, nudge.recommendation, url("nudge", nudge.id), nudge.raised_at, is_urgent)


def _approvals(visit: Visit) -> Iterator[Task]:
    for each in visit.call(list_approvals, ApprovalState.PENDING, _LATEST):
        yield Task(
            each.subject, f"{each.requested_by}: {each.reason}", url("approval", each.id), each.requested_at
        )


def _drafts(visit: Visit) -> Iterator[Task]:
    """An open draft that a later version has overtaken waits for no one."""
    newest = {model.domain: model for model in reversed(visit.call(list_models))}
    for model in newest.values():
        if model.status.is_open:
            asked = (
                "Changes were asked for."
                if model.status is ModelStatus.CHANGES_REQUESTED
                else "A draft model."
            )
            detail = f"{asked} It explains {', '.join(model.scope.outcomes) or 'no outcome yet'}."
            yield Task(f"Review {model.version}", detail, url("model", model.version), model.created_at)


def _reviews(visit: Visit) -> Iterator[Task]:
    yield from _drafts(visit)
    for inquiry in visit.call(list_inquiries, 0, _LATEST):
        if sides := [each.side for each in inquiry.dossiers if each.state is DossierState.AWAITING_REVIEW]:
            detail = f"Review the {' and the '.join(sides)}."
            yield Task(inquiry.question, detail, url("inquiry", inquiry.id), inquiry.asked_at)
    for each in visit.call(list_proposals, None, ProposalState.OPEN):
        yield Task(
            f"Amend the policy {each.policy}?", each.summary, url("proposal", each.id), each.proposed_at
        )
    for one in visit.call(list_candidates, None, CandidateState.PASSED):
        yield Task(f"Adopt a tuned {one.target}?", one.reason, url("candidate", one.id), one.created_at)


def _conflicts(visit: Visit) -> Iterator[Task]:
    """An answer's conflict stands for as long as the version that it challenges is active."""
    active = {model.version for model in visit.call(list_models) if model.status is ModelStatus.ACTIVE}
    seen = set()
    for answer in visit.call(list_answers, 0, _LATEST) if active else ():
        for conflict in answer.conflicts:
            if (
                answer.model in active
                and (key := (answer.model, conflict.kind, conflict.variables)) not in seen
            ):
                seen.add(key)
                title = f"{answer.model}: {' → '.join(conflict.variables)}"
                detail = wording.arrows(conflict.text)
                yield Task(title, detail, url("answer", answer.id), answer.asked_at, conflict.critical)
    for each in visit.call(list_reversals):
        yield Task(
            f"Was “{each.earlier.title}” reversed?",
            each.reason,
            "/decisions/reversals",
            each.later.decided_at,
        )
    for alert in visit.call(list_policy_alerts):
        if not alert.acknowledged_at:
            yield Task(
                f"The policy {alert.policy}: {alert.kind}",
                alert.text,
                url("policy", alert.policy),
                alert.raised_at,
            )


def _failures(visit: Visit) -> Iterator[Task]:
    """One's own; an admin's are everyone's. A mistaken request was refused to its face, and needs no more."""
    since = visit.ws.clock.now() - _FAILURES_FADE
    for run in visit.call(list_runs, RunFilter(state=RunState.FAILED), _LATEST):
        is_theirs = visit.may("admin") or run.caller == visit.session.caller.name
        if is_theirs and run.created_at > since and run.error_code not in ("INVALID_INPUT", "NOT_FOUND"):
            title = f"{wording.sentence(wording.words(run.kind))} failed"
            yield Task(title, wording.without_commands(run.error or ""), url("run", run.id), run.created_at)


_GROUPS: dict[str, Callable[[Visit], Iterator[Task]]] = {
    "Nudges": _nudges,
    "Approvals": _approvals,
    "Reviews": _reviews,
    "Conflicts": _conflicts,
    "Failed work": _failures,
}


def tasks(visit: Visit) -> dict[str, list[Task]]:
    gathered = {
        name: sorted(gather(visit), key=lambda task: not task.urgent) for name, gather in _GROUPS.items()
    }
    return {name: found for name, found in gathered.items() if found}
