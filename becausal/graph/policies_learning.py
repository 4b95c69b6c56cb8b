"""Proposed amendments and alerts."""

import json
from collections.abc import Sequence
from datetime import datetime

from becausal.graph.database import Reads
from becausal.graph.ledger import Change
from becausal.graph.nodes import policies as nodes
from becausal.graph.policies import policy_id
from becausal.schema.policies import policy_version_id
from becausal.schema.policy_learning import PolicyAlert, PolicyProposal, ProposalState

_AS_JSON = ("pattern", "backtest")


def add_proposal(tx: Change, proposal: PolicyProposal) -> None:
    row = nodes.PolicyProposal.row(
        **proposal.model_dump(exclude={"policy", "version", "changed", *_AS_JSON}),
        rule=proposal.pattern.rule,
        exemption=proposal.pattern.exemption,
        pattern=proposal.pattern.model_dump_json(),
        backtest=proposal.backtest.model_dump_json(),
    )
    version = policy_version_id(proposal.policy, proposal.version)
    tx.run("policies/add_proposal", proposal=row, version=version, changed=proposal.changed)
    tx.seal(nodes.PolicyProposal, [proposal.id])


def proposals(
    db: Reads, name: str | None = None, state: ProposalState | None = None, ids: Sequence[str] | None = None
) -> list[PolicyProposal]:
    """Newest first."""
    rows = db.read("policies/proposals", name=name, state=state and state.value, ids=ids)
    return [
        PolicyProposal(**row["proposal"] | {part: json.loads(row["proposal"][part]) for part in _AS_JSON})
        for row in rows
    ]


def set_state(tx: Change, ids: Sequence[str], state: ProposalState) -> None:
    tx.run("policies/update_proposals", ids=ids, changes={"state": state.value})


def settle(tx: Change, proposal_id: str, state: ProposalState, reason: str | None) -> None:
    changes = {"state": state.value, "settled_by": tx.actor, "settled_at": tx.at, "reason": reason}
    tx.run("policies/update_proposals", ids=[proposal_id], changes=changes)


def add_alert(tx: Change, alert: PolicyAlert) -> None:
    row = nodes.PolicyAlert.row(**alert.model_dump(exclude={"policy", "decisions"}))
    tx.run("policies/add_alert", alert=row, policy=policy_id(alert.policy), decisions=alert.decisions)


def alerts(
    db: Reads, name: str | None = None, *, open_only: bool = False, ids: Sequence[str] | None = None
) -> list[PolicyAlert]:
    """Newest first."""
    rows = db.read("policies/alerts", name=name, open_only=open_only, ids=ids)
    return [PolicyAlert(**row["alert"]) for row in rows]


def set_ended(tx: Change, alert_id: str, at: datetime | None) -> None:
    tx.run("policies/update_alert", id=alert_id, changes={"ended_at": at})


def acknowledge(tx: Change, alert_id: str) -> None:
    changes = {"acknowledged_by": tx.actor, "acknowledged_at": tx.at}
    tx.run("policies/update_alert", id=alert_id, changes=changes)
