"""Adds, lists, syncs and removes sources. Only an admin names what the server reads."""

from datetime import datetime
from functools import partial

from becausal.graph import sources
from becausal.graph.database import Transaction
from becausal.graph.ledger import Change
from becausal.ingest.sources import connections
from becausal.ingest.sources.jobs import SYNC, SyncRequest
from becausal.schema.access import SYSTEM, Caller, Role
from becausal.schema.base import new_id, page_size, stable_id
from becausal.schema.errors import Conflict, InvalidInput, NotFound
from becausal.schema.ingest import LONGEST_NAME, source_id
from becausal.schema.runs import Run
from becausal.schema.sources import Connection, Source
from becausal.workspace import Workspace, runs


def add_source(ws: Workspace, caller: Caller, connection: Connection, name: str | None = None) -> Source:
    """Adding the same location again changes its settings."""
    caller.require(Role.ADMIN)
    connections.check(connection)
    chosen = (name or connection.location).strip()
    if not 0 < len(chosen) <= LONGEST_NAME:
        raise InvalidInput(f"A source's name has 1 to {LONGEST_NAME} characters.")
    next_sync_at = connections.next_time(connection.schedule, ws.clock.now()) if connection.schedule else None

    def add(tx: Change) -> Source:
        known = sources.get(tx, source_id(chosen))
        if known and known.connection and not name and known.connection.query != connection.query:
            raise Conflict("Another query already reads this database; give this one its own --name.")
        if known and known.connection and known.connection.location != connection.location:
            raise Conflict(
                f"The source {chosen!r} reads another place; remove it first, or give another --name."
            )
        sources.save(tx.transaction, chosen, connection, next_sync_at)
        tx.about(source_id(chosen), kind=connection.kind, schedule=connection.schedule)
        return sources.get(tx, source_id(chosen)) or _missing(chosen)

    return ws.change(caller, "source.add", add)


def list_sources(ws: Workspace, caller: Caller) -> list[Source]:
    caller.require(Role.READER)
    return [_as_seen_by(caller, source) for source in sources.every(ws.db)]


def get_source(ws: Workspace, caller: Caller, name: str) -> Source:
    caller.require(Role.READER)
    return _as_seen_by(caller, _named(ws, name))


def list_syncs(ws: Workspace, caller: Caller, source: str, limit: int) -> list[Run]:
    caller.require(Role.READER)
    return sources.history(ws.db, source, page_size(limit))


def remove_source(ws: Workspace, caller: Caller, name: str) -> Source:
    """Stop reading it. Its documents stay, since models and answers may rest on them."""
    caller.require(Role.ADMIN)
    source = _connected(ws, name)

    def remove(tx: Change) -> None:
        sources.save(tx.transaction, source.name, None, None)
        sources.drop_if_empty(tx.transaction, source.id)
        tx.about(source.id)

    ws.change(caller, "source.remove", remove)
    return source.model_copy(update={"connection": None, "next_sync_at": None})


def start_sync(ws: Workspace, caller: Caller, name: str, *, prune: bool = False) -> Run:
    caller.require(Role.ADMIN if prune else Role.CONTRIBUTOR)
    request = SyncRequest(source_id=_connected(ws, name).id, prune=prune)

    def begin(tx: Transaction) -> Run:
        _, active = sources.lock(tx, request.source_id)
        if active:
            raise Conflict(f"It is being synced now, by {active}; wait for that, or cancel it.")
        return _record(ws, tx, caller, request, new_id("run"))

    return runs.wake_worker(ws, ws.db.write(begin))


def start_due_syncs(ws: Workspace) -> list[Run]:
    """Each tick of a schedule starts one sync, however many workers call this. Missed ticks count as one."""
    now = ws.clock.now()
    started = (ws.db.write(partial(_tick, ws, source, now)) for source in sources.due(ws.db, now))
    return [runs.wake_worker(ws, run) for run in started if run]


def _tick(ws: Workspace, source: str, now: datetime, tx: Transaction) -> Run | None:
    due_at, active = sources.lock(tx, source)
    stored = sources.get(tx, source)
    schedule = stored.connection.schedule if stored and stored.connection else None
    if not schedule or due_at is None or due_at > now:
        return None
    sources.set_next_sync(tx, source, connections.next_time(schedule, now))
    run_id = stable_id("run", source, due_at.isoformat())
    return None if active else _record(ws, tx, SYSTEM, SyncRequest(source_id=source), run_id)


def _record(ws: Workspace, tx: Transaction, caller: Caller, request: SyncRequest, run_id: str) -> Run:
    run = runs.record(ws, tx, caller, SYNC, request, run_id)
    sources.link_run(tx, request.source_id, run.id)
    return run


def _named(ws: Workspace, name: str) -> Source:
    return sources.get(ws.db, source_id(name)) or sources.get(ws.db, name) or _missing(name)


def _connected(ws: Workspace, name: str) -> Source:
    source = _named(ws, name)
    if source.connection is None:
        raise Conflict(
            f"The server does not read {name!r}: its files were uploaded. See `becausal source add`."
        )
    return source


def _missing(name: str) -> Source:
    raise NotFound(f"No source is named {name[:200]!r}; see `becausal source list`.")


def _as_seen_by(caller: Caller, source: Source) -> Source:
    """Where a source is, and how it is queried, is an admin's business."""
    if source.connection is None or caller.role is Role.ADMIN:
        return source
    hidden = {"location": source.name, "query": None, "endpoint": None, "secret_env": None}
    return source.model_copy(update={"connection": source.connection.model_copy(update=hidden)})
