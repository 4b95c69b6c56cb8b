"""Changes a decision by a later entry. What was first recorded stays as it was."""

from becausal.graph import decisions, decisions_index, decisions_writing
from becausal.graph.ledger import Change
from becausal.reasoning.decisions import indexing
from becausal.reasoning.decisions.flagging import flag_reversals
from becausal.reasoning.decisions.reading import resolve
from becausal.schema.access import Caller, Role
from becausal.schema.decisions import Changes, Decision, DecisionStatus
from becausal.schema.errors import Conflict, InvalidInput
from becausal.workspace import Workspace

_LONGEST_REASON = 2000
_NOT_IN_FORCE = (DecisionStatus.PROPOSED, DecisionStatus.REJECTED)


def amend_decision(
    ws: Workspace, caller: Caller, name: str, reason: str, changes: Changes, superseded_by: str | None = None
) -> Decision:
    """A contributor may amend what they recorded; a reviewer, anything that a person or an agent did."""
    caller.require(Role.CONTRIBUTOR)
    if not 0 < len(reason := reason.strip()) <= _LONGEST_REASON:
        raise InvalidInput(f"An amendment needs a reason, of at most {_LONGEST_REASON:,} characters.")
    if not changes.given and not superseded_by:
        raise InvalidInput("The amendment changes nothing; give a new status, title, rationale or outcome.")
    if superseded_by and changes.status not in (None, DecisionStatus.SUPERSEDED):
        raise InvalidInput(f"A superseded decision cannot also be {changes.status}; give one or the other.")
    decision = resolve(ws.db, name)
    later = superseded_by and resolve(ws.db, superseded_by)

    def work(tx: Change) -> None:
        standing = locked(tx, decision)
        _require_amendable(caller, standing)
        amended = amend_in(ws, tx, standing, reason, changes, later)
        if not amended:
            tx.nothing_changed()

    ws.change(caller, "decision.amend", work)
    flag_reversals(ws, [decision])
    return decisions.by_ids(ws.db, [decision])[decision]


def locked(tx: Change, decision: str) -> Decision:
    decisions_writing.lock(tx, decision)
    return decisions.by_ids(tx, [decision])[decision]


def amend_in(
    ws: Workspace, tx: Change, standing: Decision, reason: str, changes: Changes, later: str | None = None
) -> bool:
    """Only what differs is entered. Returns whether anything did."""
    if later:
        _require_successor(tx, later, standing)
        changes = changes.model_copy(update={"status": DecisionStatus.SUPERSEDED})
    now = standing.changed(changes)
    differing = {name: value for name, value in changes.given.items() if _differs(standing, now, name)}
    if not differing and later in (None, *(each.id for each in standing.superseded_by)):
        return False
    decisions_writing.amend(tx, now, reason, Changes(**differing), later)
    if differing.keys() - {"status"} and decisions.known(tx, [now.id])[now.id].is_current:
        reindex(ws, tx, now)
    if differing.get("status") is DecisionStatus.ACCEPTED:
        for earlier in now.supersedes:
            supersede_in(tx, now.id, earlier.id, "The decision that supersedes it was accepted.")
    return True


def reindex(ws: Workspace, tx: Change, decision: Decision) -> None:
    [entry] = indexing.entries(ws.embedder, [decision])
    decisions_index.remove(tx, [decision.id])
    decisions_index.add(tx, {decision.id: entry})


def supersede_in(tx: Change, later: str, earlier: str, reason: str) -> None:
    """A proposal supersedes nothing until it is accepted."""
    standing = locked(tx, earlier)
    if later in (each.id for each in standing.superseded_by) and any(
        each.superseded_by and each.superseded_by.id == later for each in standing.amendments
    ):
        return
    if decisions.known(tx, [later])[later].status in _NOT_IN_FORCE:
        decisions_writing.supersede(tx, later, earlier)
    else:
        changes = Changes(status=DecisionStatus.SUPERSEDED)
        decisions_writing.amend(tx, standing.changed(changes), reason, changes, later)


def _differs(before: Decision, after: Decision, name: str) -> bool:
    return bool(getattr(before, name) != getattr(after, name))


def _require_amendable(caller: Caller, decision: Decision) -> None:
    if decision.recorded_by != caller.name:
        caller.require(Role.REVIEWER)
    if decision.automatic:
        raise Conflict(f"{decision.key} is Becausal's own trace, and stays as it is; record its outcome.")
    if decision.erased:
        raise Conflict(f"{decision.key} was erased with its document; record a new decision.")


def _require_successor(tx: Change, later: str, earlier: Decision) -> None:
    successor = decisions.known(tx, [later])[later]
    if decisions.supersedes(tx, earlier.id, later):
        raise Conflict(f"{successor.key} cannot supersede {earlier.key}, which it is or was superseded by.")
    if successor.status in _NOT_IN_FORCE:
        raise Conflict(f"{successor.key} is {successor.status}, so it supersedes nothing; accept it first.")
