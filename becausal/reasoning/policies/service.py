"""Adds and reads policies, and checks cases against them."""

from collections.abc import Sequence

from pydantic import TypeAdapter, ValidationError

from becausal.graph import policies
from becausal.graph.database import Reads
from becausal.graph.ledger import Change
from becausal.reasoning.policies import rules
from becausal.reasoning.policies.definitions import as_yaml, read_definition
from becausal.schema.access import Caller, Role
from becausal.schema.decisions import Fields
from becausal.schema.errors import InvalidInput, NotFound
from becausal.schema.policies import (
    Case,
    PolicyCheck,
    PolicyDefinition,
    PolicyVersion,
    policy_name,
    policy_version_id,
)
from becausal.workspace import Workspace

MOST_CASES = 20_000
"""How many of a policy's latest decisions its statistics read."""
_LONGEST_REMARK = 2000
_CASE: TypeAdapter[Case] = TypeAdapter(Fields)


def add_policy(ws: Workspace, caller: Caller, text: str | bytes, reason: str | None = None) -> PolicyVersion:
    """It is in force at once. The text of the version in force makes no new one."""
    caller.require(Role.REVIEWER)
    definition, reason = read_definition(text), remark(reason)

    def add(tx: Change) -> PolicyVersion:
        policies.lock(tx, definition.name)
        earlier = policies.versions(tx, definition.name)
        if earlier and earlier[-1].definition == definition:
            tx.nothing_changed()
            return earlier[-1]
        return add_version(tx, definition, len(earlier) + 1, reason)

    return ws.change(caller, "policy.add", add)


def add_version(
    tx: Change, definition: PolicyDefinition, number: int, reason: str | None, proposal_id: str | None = None
) -> PolicyVersion:
    version = PolicyVersion(
        id=policy_version_id(definition.name, number),
        name=definition.name,
        version=number,
        definition=definition,
        text=as_yaml(definition),
        current=True,
        added_by=tx.actor,
        added_at=tx.at,
        reason=reason,
    )
    policies.add_version(tx, version, proposal_id)
    tx.about(version.id, policy=version.name, version=number)
    return version


def list_policies(ws: Workspace, caller: Caller) -> list[PolicyVersion]:
    """The version in force of each."""
    caller.require(Role.READER)
    return policies.current(ws.db)


def get_policy_versions(ws: Workspace, caller: Caller, ids: Sequence[str]) -> dict[str, PolicyVersion]:
    caller.require(Role.READER)
    return policies.versions_by_ids(ws.db, ids)


def policy_history(ws: Workspace, caller: Caller, name: str) -> list[PolicyVersion]:
    """Oldest first."""
    caller.require(Role.READER)
    return versions_of(ws.db, name)


def get_policy(ws: Workspace, caller: Caller, name: str, version: int | None = None) -> PolicyVersion:
    history = policy_history(ws, caller, name)
    if version is not None and not 1 <= version <= len(history):
        raise NotFound(
            f"The policy {history[-1].name} has no version {version}; its latest is {len(history)}."
        )
    return history[(version or len(history)) - 1]


def check_policy(
    ws: Workspace, caller: Caller, name: str, case: Case, version: int | None = None
) -> PolicyCheck:
    policy = get_policy(ws, caller, name, version)
    try:
        case = _CASE.validate_python(case)
    except ValidationError as error:
        raise InvalidInput(f"A case is a JSON object of its facts: {error.errors()[0]['msg']}.") from None
    return rules.check(policy, case)


def versions_of(db: Reads, name: str) -> list[PolicyVersion]:
    if found := policies.versions(db, policy_name(name)):
        return found
    raise NotFound(f"No policy is named {name[:100]}; see `becausal policy list`.")


def remark(text: str | None) -> str | None:
    if text and len(text) > _LONGEST_REMARK:
        raise InvalidInput(f"A reason or note is at most {_LONGEST_REMARK:,} characters.")
    return (text or "").strip() or None
