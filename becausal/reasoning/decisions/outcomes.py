"""Records how decisions turned out."""

from becausal.graph import decisions, decisions_writing
from becausal.graph.ledger import Change
from becausal.reasoning.decisions.amending import locked
from becausal.reasoning.decisions.checking import found_records
from becausal.reasoning.decisions.reading import resolve
from becausal.schema.access import Caller, Role
from becausal.schema.base import new_id, stable_id
from becausal.schema.decisions import Decision, DecisionOutcome, OutcomeDraft
from becausal.schema.errors import Conflict, InvalidInput
from becausal.workspace import Workspace


def record_outcome(ws: Workspace, caller: Caller, name: str, draft: OutcomeDraft) -> Decision:
    caller.require(Role.CONTRIBUTOR)
    decision = resolve(ws.db, name)

    def work(tx: Change) -> None:
        standing = locked(tx, decision)
        if draft.observed_at and draft.observed_at.date() < standing.decided_at.date():
            raise InvalidInput(f"It was decided on {standing.decided_at:%Y-%m-%d}; give a later date.")
        if not record_if_new(tx, standing, draft):
            tx.nothing_changed()

    ws.change(caller, "decision.outcome", work)
    return decisions.by_ids(ws.db, [decision])[decision]


def record_outcome_in(tx: Change, name: str, draft: OutcomeDraft) -> str:
    """Within another command's transaction. Returns the outcome's id."""
    return _record(tx, locked(tx, resolve(tx, name)), draft)


def record_if_new(tx: Change, standing: Decision, draft: OutcomeDraft) -> bool:
    """The caller holds the decision's lock."""
    return _record(tx, standing, draft) not in (each.id for each in standing.outcomes)


def _record(tx: Change, decision: Decision, draft: OutcomeDraft) -> str:
    outcome = stable_id("decisionoutcome", decision.id, draft.id) if draft.id else new_id("decisionoutcome")
    if earlier := next((each for each in decision.outcomes if each.id == outcome), None):
        _require_same(earlier, draft)
    else:
        based_on = found_records(decisions_writing.records(tx, draft.based_on), draft.based_on)
        decisions_writing.add_outcome(tx, decision.id, outcome, draft, based_on)
    return outcome


def _require_same(earlier: DecisionOutcome, draft: OutcomeDraft) -> None:
    if (earlier.verdict, earlier.note, earlier.measures) != (draft.verdict, draft.note, draft.measures):
        raise Conflict(f"Another outcome of this decision has the id {draft.id!r}; give this one its own.")
