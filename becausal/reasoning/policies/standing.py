"""Ties a decision that is being recorded to the version of its policy, and to its approvals."""

from dataclasses import dataclass
from datetime import datetime

from becausal.graph import approvals, policies
from becausal.graph.ledger import Change
from becausal.reasoning.policies.approvals import find
from becausal.reasoning.policies.expressions import literal
from becausal.schema.approvals import Approval
from becausal.schema.decisions import DecisionDraft, PolicyUse
from becausal.schema.errors import Conflict, NotFound
from becausal.schema.policies import PolicyVersion, case_of, flattened, policy_name


@dataclass(frozen=True)
class Standing:
    version_id: str | None
    version: str | None
    approvals: list[Approval]


def resolve(tx: Change, draft: DecisionDraft, decision_id: str, decided_at: datetime) -> Standing:
    granted = [_authorising(tx, name, draft, decision_id) for name in sorted(set(draft.approvals))]
    if draft.policy and (kept := _version(tx, draft.policy, decided_at)):
        return Standing(kept.id, str(kept.version), granted)
    return Standing(None, draft.policy.version if draft.policy else None, granted)


def in_force(history: list[PolicyVersion], moment: datetime) -> PolicyVersion | None:
    return next((version for version in reversed(history) if version.added_at <= moment), None)


def _version(tx: Change, use: PolicyUse, decided_at: datetime) -> PolicyVersion | None:
    history = policies.versions(tx, policy_name(use.name))
    then = in_force(history, decided_at)
    if use.version is None:
        return then
    named = next(
        (kept for kept in history if str(kept.version) == use.version.lower().removeprefix("v")), None
    )
    # A decision from before the policy was added may use a numbering of its own.
    if then and not named:
        raise NotFound(f"The policy {then.name} has no version {use.version}; its latest is {len(history)}.")
    return named


def _authorising(tx: Change, approval_id: str, draft: DecisionDraft, decision_id: str) -> Approval:
    used_by = [other for other in approvals.lock(tx, approval_id) if other != decision_id]
    approval = find(tx, approval_id, tx.at)
    if not approval.granted:
        raise Conflict(f"Approval {approval_id} is {approval.state}; a decision can cite only a granted one.")
    if used_by:
        raise Conflict(f"Approval {approval_id} has already authorised {used_by[0]}; ask for another.")
    if approval.policy and draft.policy and approval.policy != policy_name(draft.policy.name):
        raise Conflict(f"Approval {approval_id} is under the policy {approval.policy}; ask for another.")
    decided = case_of(draft.context, draft.outcome)
    for name, value in flattened(approval.case).items():
        if decided.get(name) != value:
            raise Conflict(
                f"Approval {approval_id} was granted for {name} = {literal(value)[:80]}; "
                "the decision's context or outcome must say the same."
            )
    return approval
