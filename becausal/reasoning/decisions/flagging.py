"""Flags, for review, the decisions that a later one seems to reverse."""

from collections.abc import Sequence

from becausal.graph import decisions_index
from becausal.reasoning.decisions.stances import reversal
from becausal.schema.decisions import DecisionStatus
from becausal.workspace import Workspace


def flag_reversals(ws: Workspace, ids: Sequence[str]) -> None:
    """Either side of a pair may be the new one: histories are imported in any order."""
    reasons = {}
    for pair in decisions_index.rivals(ws.db, ids) if ids else ():
        earlier, later = sorted(pair, key=lambda rival: rival.decided_at)
        both_stand = earlier.status == later.status == DecisionStatus.ACCEPTED
        if both_stand and earlier.decided_at < later.decided_at:
            reasons[earlier.id, later.id] = reversal(earlier.stances, later.stances)
    if found := {pair: reason for pair, reason in reasons.items() if reason}:
        ws.db.write(lambda tx: decisions_index.flag(tx, found))
