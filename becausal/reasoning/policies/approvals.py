"""Requests for approval. Each has one answer, from someone with its role who did not ask for it."""

from collections.abc import Callable, Sequence
from datetime import datetime

from becausal.graph import approvals
from becausal.graph.database import Reads
from becausal.graph.ledger import Change
from becausal.reasoning.policies import rules
from becausal.reasoning.policies.service import remark, versions_of
from becausal.schema.access import Caller, Role
from becausal.schema.approvals import Approval, ApprovalRequest, ApprovalState
from becausal.schema.base import new_id, page_size, stable_id
from becausal.schema.errors import Conflict, Forbidden, InvalidInput, NotFound
from becausal.schema.policies import Case, PolicyCheck, PolicyVerdict, policy_name, policy_version_id
from becausal.workspace import Workspace


def request_approval(ws: Workspace, caller: Caller, request: ApprovalRequest) -> Approval:
    caller.require(Role.CONTRIBUTOR)
    if request.role and not request.role.includes(Role.REVIEWER):
        raise InvalidInput(f"A {request.role} cannot approve anything; ask for reviewer or admin.")
    approval_id = stable_id("approval", caller.name, request.id) if request.id else new_id("approval")

    def add(tx: Change) -> Approval:
        if approval_id not in approvals.by_ids(tx, [approval_id], tx.at) and _add(tx, approval_id, request):
            return find(tx, approval_id, tx.at)
        tx.nothing_changed()
        return _same_as(find(tx, approval_id, tx.at), request)

    return ws.change(caller, "approval.request", add)


def get_approval(ws: Workspace, caller: Caller, approval_id: str) -> Approval:
    caller.require(Role.READER)
    return find(ws.db, approval_id, ws.clock.now())


def get_approvals(ws: Workspace, caller: Caller, ids: Sequence[str]) -> dict[str, Approval]:
    caller.require(Role.READER)
    return approvals.by_ids(ws.db, ids, ws.clock.now())


def list_approvals(
    ws: Workspace, caller: Caller, state: ApprovalState | None = None, limit: int = 50, skip: int = 0
) -> list[Approval]:
    """Newest first."""
    caller.require(Role.READER)
    return approvals.latest(ws.db, ws.clock.now(), state, None, page_size(limit), max(skip, 0))


def grant_approval(ws: Workspace, caller: Caller, approval_id: str, note: str | None = None) -> Approval:
    caller.require(Role.REVIEWER)

    def may_grant(tx: Change, approval: Approval) -> None:
        _require_approver(caller, approval)
        # The policy may have been tightened while the request waited.
        if approval.policy and (approver := _approvable(tx, approval.policy, approval.case).approver):
            caller.require(approver)

    return _settle(ws, caller, approval_id, "grant", remark(note), may_grant)


def refuse_approval(ws: Workspace, caller: Caller, approval_id: str, note: str | None = None) -> Approval:
    caller.require(Role.REVIEWER)
    return _settle(
        ws, caller, approval_id, "refuse", remark(note), lambda _, asked: _require_approver(caller, asked)
    )


def withdraw_approval(ws: Workspace, caller: Caller, approval_id: str, note: str | None = None) -> Approval:
    caller.require(Role.CONTRIBUTOR)

    def may_withdraw(_: Change, approval: Approval) -> None:
        if caller.name != approval.requested_by and caller.role is not Role.ADMIN:
            raise Forbidden(f"Only {approval.requested_by}, who asked for it, or an admin may withdraw it.")

    return _settle(ws, caller, approval_id, "withdraw", remark(note), may_withdraw)


def find(db: Reads, approval_id: str, now: datetime) -> Approval:
    if approval := approvals.by_ids(db, [approval_id], now).get(approval_id):
        return approval
    raise NotFound(f"No approval has the id {approval_id[:100]}; see `becausal approval list`.")


def _add(tx: Change, approval_id: str, request: ApprovalRequest) -> bool:
    if request.expires_at and request.expires_at <= tx.at:
        raise InvalidInput("The request would have expired already; give a later time, or none.")
    checked = _approvable(tx, request.policy, request.case) if request.policy else None
    needs_admin = Role.ADMIN in (request.role, checked and checked.approver)
    approval = Approval(
        **request.model_dump(include={"subject", "reason", "case", "expires_at"}),
        id=approval_id,
        role=Role.ADMIN if needs_admin else Role.REVIEWER,
        state=ApprovalState.PENDING,
        requested_by=tx.actor,
        requested_at=tx.at,
        broken_rules=checked.broken if checked else [],
    )
    tx.about(approval_id, role=approval.role)
    return approvals.add(
        tx, approval, policy_version_id(checked.policy, checked.version) if checked else None
    )


def _approvable(db: Reads, policy: str, case: Case) -> PolicyCheck:
    checked = rules.check(versions_of(db, policy)[-1], case)
    named = f"Version {checked.version} of the policy {checked.policy}"
    if checked.verdict is PolicyVerdict.FORBIDDEN:
        raise Conflict(
            f"{named} allows no exception for this case, which breaks {', '.join(checked.broken)}."
        )
    if checked.verdict is PolicyVerdict.UNDETERMINED:
        remedy = (
            f"ask with {', '.join(checked.missing)}" if checked.missing else "see `becausal policy check`"
        )
        raise InvalidInput(f"{named} cannot judge this case; {remedy}.")
    return checked


def _same_as(approval: Approval, request: ApprovalRequest) -> Approval:
    asked = (request.subject, request.case, request.policy and policy_name(request.policy))
    if asked != (approval.subject, approval.case, approval.policy) or not approval.role.includes(
        request.role or Role.REVIEWER
    ):
        raise Conflict(f"The id {request.id} names another request, {approval.id}; use a new id.")
    return approval


def _require_approver(caller: Caller, approval: Approval) -> None:
    if caller.name == approval.requested_by:
        raise Forbidden(f"{caller.name} asked for this approval, so someone else must answer it.")
    caller.require(approval.role)


_STATE_AFTER = {
    "grant": ApprovalState.GRANTED,
    "refuse": ApprovalState.REFUSED,
    "withdraw": ApprovalState.WITHDRAWN,
}


def _settle(
    ws: Workspace,
    caller: Caller,
    approval_id: str,
    verb: str,
    note: str | None,
    require_right: Callable[[Change, Approval], None],
) -> Approval:
    state = _STATE_AFTER[verb]

    def settle(tx: Change) -> Approval:
        approvals.lock(tx, approval_id)
        approval = find(tx, approval_id, tx.at)
        if (approval.state, approval.settled_by) == (state, caller.name):
            tx.nothing_changed()
            return approval
        if approval.state is not ApprovalState.PENDING:
            ended = f"was {approval.state} by {approval.settled_by}" if approval.settled_by else "has expired"
            raise Conflict(f"Approval {approval_id} {ended}; a new request is needed.")
        require_right(tx, approval)
        approvals.settle(tx, approval_id, state, caller.role, note)
        tx.about(approval_id)
        return find(tx, approval_id, tx.at)

    return ws.change(caller, f"approval.{verb}", settle)
