"""Policies, their versions, and the decisions made under them."""

import json
from collections.abc import Sequence
from datetime import datetime

import yaml

from becausal.graph.database import Reads, Row, Transaction
from becausal.graph.ledger import Change
from becausal.graph.nodes import policies as nodes
from becausal.schema.base import stable_id
from becausal.schema.policies import PolicyDefinition, PolicyVersion, case_of, flattened
from becausal.schema.policy_learning import PastCase


def policy_id(name: str) -> str:
    return stable_id("policy", name)


def lock(tx: Change, name: str) -> None:
    """Versions, proposals and alerts of one policy are all written under this lock."""
    tx.run("policies/lock", id=policy_id(name), name=name)


def add_version(tx: Change, version: PolicyVersion, proposal_id: str | None) -> None:
    """Proposals that were waiting on the version before become outdated."""
    row = nodes.PolicyVersion.row(
        **version.model_dump(exclude={"definition", "current"}), title=f"{version.name} v{version.version}"
    )
    tx.run("policies/add_version", policy=policy_id(version.name), version=row, proposal=proposal_id)
    tx.seal(nodes.PolicyVersion, [version.id])


def versions(db: Reads, name: str) -> list[PolicyVersion]:
    """Oldest first."""
    return [_version(row["version"]) for row in db.read("policies/versions", id=policy_id(name))]


def versions_by_ids(db: Reads, ids: Sequence[str]) -> dict[str, PolicyVersion]:
    rows = db.read("policies/versions_by_ids", ids=list(ids))
    return {row["version"]["id"]: _version(row["version"]) for row in rows}


def current(db: Reads) -> list[PolicyVersion]:
    return [_version(row["version"]) for row in db.read("policies/current")]


def cases(db: Reads, name: str, until: datetime, limit: int) -> list[PastCase]:
    """The latest, as amended, oldest first."""
    return [_case(row) for row in reversed(db.read("policies/cases", name=name, until=until, limit=limit))]


def due(db: Reads, now: datetime) -> dict[str, int]:
    """The policies to examine, each with its version."""
    return {row["name"]: row["version"] for row in db.read("policies/due", now=now)}


def mark_examined(tx: Transaction, version: PolicyVersion, at: datetime) -> None:
    tx.run("policies/mark_examined", id=policy_id(version.name), version=version.version, at=at)


def _version(row: Row) -> PolicyVersion:
    return PolicyVersion(**row, definition=PolicyDefinition(**yaml.safe_load(row["text"])))


def _case(row: Row) -> PastCase:
    context, outcome = json.loads(row["context"] or "{}"), json.loads(row["outcome"] or "null")
    decided = case_of({}, outcome)
    return PastCase(
        id=row["id"],
        decided_at=row["decided_at"],
        actor=row["actor"] or "",
        case=case_of(context, outcome),
        circumstances=[name for name in flattened(context) if name not in decided],
        went_ahead=row["status"] != "rejected" and decided.get("approved") is not False,
        is_exception=row["is_exception"],
        verdict=row["verdict"],
    )
