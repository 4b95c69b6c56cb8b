"""The review of decisions that a later one seems to reverse."""

from becausal.graph import decisions, decisions_index
from becausal.graph.ledger import Change
from becausal.reasoning.decisions.amending import amend_in, locked
from becausal.reasoning.decisions.reading import resolve
from becausal.schema.access import Caller, Role
from becausal.schema.decisions import Changes, Decision, Reversal
from becausal.schema.errors import NotFound
from becausal.workspace import Workspace


def list_reversals(ws: Workspace, caller: Caller) -> list[Reversal]:
    caller.require(Role.READER)
    return decisions.reversals(ws.db)


def rule_on_reversal(ws: Workspace, caller: Caller, earlier: str, later: str, *, confirmed: bool) -> Decision:
    """A pair that was dismissed is never flagged again. Returns the earlier decision."""
    caller.require(Role.REVIEWER)
    old, new = resolve(ws.db, earlier), resolve(ws.db, later)

    def work(tx: Change) -> None:
        standing = locked(tx, old)
        if not decisions_index.unflag(tx, old, new, dismissed=not confirmed):
            raise NotFound(
                f"{later} is not flagged as reversing {earlier}; see `becausal decision reversals`."
            )
        if confirmed:
            amend_in(
                ws, tx, standing, "A reviewer confirmed that a later decision reverses it.", Changes(), new
            )

    ws.change(caller, "decision.reversal", work)
    return decisions.by_ids(ws.db, [old])[old]
