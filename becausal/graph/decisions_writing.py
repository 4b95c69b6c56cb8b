"""Writes decisions, and the later entries of their journals."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from becausal.graph import decisions_index
from becausal.graph.catalogue import labels
from becausal.graph.database import Reads, Row
from becausal.graph.decisions import actor_id
from becausal.graph.ledger import Change
from becausal.graph.nodes import decisions as nodes
from becausal.schema.base import new_id, stable_id
from becausal.schema.decisions import Changes, Decision, DecisionDraft, OutcomeDraft


@dataclass
class Checked:
    """A draft, with what it names found."""

    id: str
    draft: DecisionDraft
    title: str
    fingerprint: str
    automatic: bool = False
    handle: str | None = None
    series: str | None = None
    version: str | None = None
    """Of the document that it is imported from."""
    policy: str | None = None
    """The id of the policy's version, if that is kept here."""
    policy_version: str | None = None
    precedents: dict[str, str | None] = field(default_factory=dict)
    """Their relevance, by id."""
    supersedes: list[str] = field(default_factory=list)
    based_on: list[str] = field(default_factory=list)
    """As `records` gives them."""


def records(db: Reads, ids: Iterable[str]) -> dict[str, str]:
    """Where the records of any kind that have these ids are, for use within this transaction."""
    if not (wanted := list(dict.fromkeys(ids))):
        return {}
    readable = [name for name, label in labels().items() if label.read_by]
    rows = db.read("decisions/records", ids=wanted, labels=readable)
    return {row["id"]: row["node"] for row in rows if row["node"]}


def add(tx: Change, checked: Sequence[Checked]) -> set[str]:
    """Returns the ids of those added: another writer may have got to the others first."""
    added = {row["id"] for row in tx.run("decisions/add", rows=[_row(tx, each) for each in checked])}
    fresh = [each for each in checked if each.id in added]
    tx.run("decisions/link", rows=[_links(each) for each in fresh])
    tx.seal(nodes.Decision, added)
    tx.seal(nodes.Input, (_input_id(each, n) for each in fresh for n in range(len(each.draft.inputs))))
    tx.about(*(each.id for each in fresh))
    return added


def lock(tx: Change, decision: str) -> None:
    tx.run("decisions/lock", id=decision)


def amend(tx: Change, now: Decision, reason: str, changes: Changes, superseded_by: str | None) -> None:
    """`now` is the decision with these changes made."""
    rest = changes.model_dump(mode="json", include=changes.given.keys() - {"status"})
    amendment = nodes.Amendment.row(
        id=new_id("amendment"),
        number=0,
        reason=reason,
        status=changes.status and changes.status.value,
        changes=_encoded(rest or None),
        amended_by=tx.actor,
        amended_at=tx.at,
    )
    standing = {
        "heading": now.title,
        "status": now.status.value,
        "current_outcome": _encoded(now.outcome),
        "current_context": _encoded(now.context),
    }
    tx.run("decisions/amend", id=now.id, amendment=amendment, standing=standing, superseded_by=superseded_by)
    tx.seal(nodes.Amendment, [amendment["id"]])
    tx.about(now.id, amendment["id"])


def supersede(tx: Change, later: str, earlier: str) -> None:
    tx.run("decisions/supersede", later=later, earlier=earlier)
    tx.about(later, earlier)


def set_fingerprint(tx: Change, decision: str, fingerprint: str) -> None:
    tx.run("decisions/set_fingerprint", id=decision, fingerprint=fingerprint)
    tx.about(decision)


def add_outcome(tx: Change, decision: str, outcome: str, draft: OutcomeDraft, based_on: list[str]) -> None:
    row = nodes.DecisionOutcome.row(
        id=outcome,
        number=0,
        verdict=draft.verdict.value,
        note=draft.note,
        measures=_encoded(draft.measures or None),
        observed_at=draft.observed_at or tx.at,
        recorded_by=tx.actor,
        recorded_at=tx.at,
    )
    tx.run("decisions/add_outcome", id=decision, outcome=row, based_on=based_on)
    tx.seal(nodes.DecisionOutcome, [outcome])
    tx.about(decision, outcome)


def forget(tx: Change, document: str, *, erase: bool = False) -> None:
    """Take the decisions imported from a document out of search and, if asked, erase their words."""
    if not (ids := [row["id"] for row in tx.run("decisions/of_document", document=document)]):
        return
    decisions_index.remove(tx, ids)
    tx.about(*ids)
    if erase:
        tx.seal(nodes.Amendment, [row["id"] for row in tx.run("decisions/erase", ids=ids)], erasure=True)
        tx.seal(nodes.Decision, ids, erasure=True)


def _encoded(value: Any) -> str | None:
    return None if value is None else json.dumps(value, ensure_ascii=False)


def _input_id(checked: Checked, position: int) -> str:
    return stable_id("input", checked.id, position)


def _actor(name: str) -> Row:
    return nodes.Actor.row(id=actor_id(name), name=name)


def _row(tx: Change, checked: Checked) -> Row:
    draft = checked.draft
    entities = {entity.id: entity for entity in reversed(draft.entities)}
    return {
        "decision": _properties(tx, checked),
        "actor": _actor(draft.actor or tx.actor),
        "approvers": [
            {"actor": _actor(each.name), "link": each.model_dump(exclude={"name"}) | {"position": position}}
            for position, each in enumerate(draft.approvers)
        ],
        "inputs": [
            nodes.Input.row(
                id=_input_id(checked, position),
                position=position,
                **each.model_dump() | {"result": _encoded(each.result)},
            )
            for position, each in enumerate(draft.inputs)
        ],
        "entities": [
            nodes.Entity.row(id=e.id, key=e.key, name=e.name, kind=e.kind) for e in entities.values()
        ],
    }


def _properties(tx: Change, checked: Checked) -> Row:
    draft = checked.draft
    outcome, context = _encoded(draft.outcome), _encoded(draft.context)
    return nodes.Decision.row(
        id=checked.id,
        key=draft.id or checked.id,
        title=checked.title,
        heading=checked.title,
        status=draft.status.value,
        recorded_status=draft.status.value,
        decided_at=draft.decided_at or tx.at,
        reasoning=list(draft.reasoning) or None,
        alternatives=_encoded([each.model_dump() for each in draft.alternatives] or None),
        outcome=outcome,
        current_outcome=outcome,
        context=context,
        current_context=context,
        policy=draft.policy and draft.policy.name,
        policy_version=checked.policy_version,
        policy_rule=draft.policy and draft.policy.rule,
        automatic=checked.automatic,
        recorded_by=tx.actor,
        recorded_at=tx.at,
        audit_id=tx.audit_id,
        fingerprint=checked.fingerprint,
        handle=checked.handle,
        series=checked.series,
        **draft.model_dump(include={"type", "actor_type", "rationale", "is_exception", "exception_reason"}),
    )


def _links(checked: Checked) -> Row:
    followed = enumerate(checked.precedents.items())
    return {
        "id": checked.id,
        "precedents": [{"id": key, "link": {"position": n, "relevance": why}} for n, (key, why) in followed],
        "based_on": checked.based_on,
        "policy": checked.policy,
        "approvals": list(checked.draft.approvals),
        "version": checked.version,
    }
