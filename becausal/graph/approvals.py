"""Requests for approval, and their rulings."""

import json
from collections.abc import Sequence
from datetime import datetime

from becausal.graph.database import Reads, Row
from becausal.graph.ledger import Change
from becausal.graph.nodes import policies as nodes
from becausal.schema.access import Role
from becausal.schema.approvals import Approval, ApprovalState
from becausal.schema.base import stable_id

_OWN = {"id", "subject", "reason", "role", "broken_rules", "requested_by", "requested_at", "expires_at"}
_OF_RULING = ("state", "settled_by", "settled_as", "settled_at", "note")


def add(tx: Change, approval: Approval, version_id: str | None) -> bool:
    """False if one with its id is there already."""
    row = nodes.Approval.row(**approval.model_dump(include=_OWN), facts=json.dumps(approval.case))
    [result] = tx.run("approvals/add", approval=row, version=version_id)
    if result["added"]:
        tx.seal(nodes.Approval, [approval.id])
    return bool(result["added"])


def lock(tx: Change, approval_id: str) -> list[str]:
    """The ids of the decisions that it has authorised."""
    return [used for row in tx.run("approvals/lock", id=approval_id) for used in row["used_by"]]


def settle(tx: Change, approval_id: str, state: ApprovalState, role: Role, note: str | None) -> None:
    ruling = nodes.ApprovalRuling.row(
        id=stable_id("approvalruling", approval_id),
        state=state,
        settled_by=tx.actor,
        settled_as=role,
        settled_at=tx.at,
        note=note,
    )
    tx.run("approvals/settle", id=approval_id, ruling=ruling)
    tx.seal(nodes.ApprovalRuling, [ruling["id"]])


def by_ids(db: Reads, ids: Sequence[str], now: datetime) -> dict[str, Approval]:
    return {row["approval"]["id"]: _approval(row, now) for row in db.read("approvals/by_ids", ids=list(ids))}


def latest(
    db: Reads, now: datetime, state: ApprovalState | None, policy: str | None, limit: int, skip: int = 0
) -> list[Approval]:
    rows = db.read(
        "approvals/list", now=now, state=state and state.value, name=policy, limit=limit, skip=skip
    )
    return [_approval(row, now) for row in rows]


def _approval(row: Row, now: datetime) -> Approval:
    stored = row["approval"]
    lapsed = "expires_at" in stored and stored["expires_at"] <= now
    ruling = row["ruling"] or {"state": ApprovalState.EXPIRED if lapsed else ApprovalState.PENDING}
    return Approval(
        **{name: stored[name] for name in _OWN if name in stored},
        **{name: ruling[name] for name in _OF_RULING if name in ruling},
        case=json.loads(stored["facts"]),
        policy=row["policy"],
        policy_version=row["policy_version"],
    )
