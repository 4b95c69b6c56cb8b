"""Reads decisions, and their journals."""

from collections.abc import Iterable

from becausal.graph import decisions
from becausal.graph.database import Reads
from becausal.reasoning.decisions import references
from becausal.reasoning.decisions.journals import entries_of
from becausal.schema.access import Caller, Role
from becausal.schema.base import page_size
from becausal.schema.decisions import Decision, DecisionFilter, JournalEntry, decision_id
from becausal.schema.errors import InvalidInput, NotFound
from becausal.workspace import Workspace


def get_decision(ws: Workspace, caller: Caller, name: str) -> Decision:
    caller.require(Role.READER)
    found = resolve(ws.db, name)
    return decisions.by_ids(ws.db, [found])[found]


def get_decisions(ws: Workspace, caller: Caller, ids: Iterable[str]) -> dict[str, Decision]:
    caller.require(Role.READER)
    return decisions.by_ids(ws.db, ids)


def list_decisions(
    ws: Workspace, caller: Caller, wanted: DecisionFilter | None = None, *, skip: int = 0, limit: int = 50
) -> list[Decision]:
    """The latest first."""
    caller.require(Role.READER)
    return decisions.latest(ws.db, wanted or DecisionFilter(), max(skip, 0), page_size(limit))


def journal(ws: Workspace, caller: Caller, name: str) -> list[JournalEntry]:
    caller.require(Role.READER)
    [entries] = journals(ws, caller, [resolve(ws.db, name)]).values()
    return entries


def journals(ws: Workspace, caller: Caller, ids: Iterable[str]) -> dict[str, list[JournalEntry]]:
    caller.require(Role.READER)
    return {each.id: entries_of(each) for each in decisions.as_recorded(ws.db, ids)}


def resolve(db: Reads, name: str) -> str:
    """The graph's id for either of a decision's ids, or for a record's short form, such as `adr-22`."""
    if decisions.known(db, [decision_id(name)]):
        return decision_id(name)
    handle = references.handle(name)
    is_short = handle is not None and references.handle(name + "1") != handle
    found = decisions.by_handle(db, handle) if handle and is_short else {}
    if len(found) > 1:
        raise InvalidInput(f"{name!r} may be {' or '.join(found.values())}; give the whole id.")
    if not found:
        raise NotFound(f"No decision has the id {name[:80]!r}; see `becausal decision list`.")
    return next(iter(found))
