"""SQL queries that are run for signals. Only an admin names what the server reads."""

import datetime as dt
from functools import partial

from becausal.graph import signals
from becausal.graph.database import Transaction
from becausal.graph.ledger import Change
from becausal.ingest.sources import connections
from becausal.reasoning.signals.jobs import SYNC_SIGNALS, SyncRequest
from becausal.reasoning.signals.queries import connection_of
from becausal.schema.access import SYSTEM, Caller, Role
from becausal.schema.base import stable_id
from becausal.schema.errors import InvalidInput, NotFound
from becausal.schema.ingest import LONGEST_NAME
from becausal.schema.runs import Run
from becausal.schema.signals import LONGEST_METRIC, SignalSource
from becausal.workspace import Workspace, runs


def add_source(
    ws: Workspace,
    caller: Caller,
    name: str,
    location: str,
    query: str,
    secret_env: str | None = None,
    schedule: str | None = None,
) -> SignalSource:
    """Adding a name again changes its settings."""
    caller.require(Role.ADMIN)
    name = name.strip()
    if not 0 < len(name) <= LONGEST_METRIC or not 0 < len(location) <= LONGEST_NAME:
        raise InvalidInput(
            f"A source needs a name of 1 to {LONGEST_METRIC} characters, and a database's address."
        )
    source = SignalSource(
        id=_id(name),
        name=name,
        location=location,
        query=query,
        secret_env=secret_env,
        schedule=schedule,
        next_sync_at=connections.next_time(schedule, ws.clock.now()) if schedule else None,
    )
    connections.check(connection_of(source))

    def add(tx: Change) -> None:
        signals.save_source(tx, source)
        tx.about(source.id, schedule=schedule)

    ws.change(caller, "signal_source.add", add)
    return source


def remove_source(ws: Workspace, caller: Caller, name: str) -> SignalSource:
    """Its signals stay."""
    caller.require(Role.ADMIN)
    source = _named(ws, name)

    def remove(tx: Change) -> None:
        signals.remove_source(tx, source.id)
        tx.about(source.id)

    ws.change(caller, "signal_source.remove", remove)
    return source


def start_sync(ws: Workspace, caller: Caller, name: str) -> Run:
    caller.require(Role.CONTRIBUTOR)
    return runs.submit(ws, caller, SYNC_SIGNALS, SyncRequest(source_id=_named(ws, name).id))


def start_due_syncs(ws: Workspace) -> list[Run]:
    """Each tick of a schedule starts one sync, however many workers call this. Missed ticks count as one."""
    now = ws.clock.now()
    due = [source for source in signals.sources(ws.db) if source.next_sync_at and source.next_sync_at <= now]
    started = (ws.db.write(partial(_tick, ws, source, now)) for source in due)
    return [runs.wake_worker(ws, run) for run in started if run]


def _tick(ws: Workspace, source: SignalSource, now: dt.datetime, tx: Transaction) -> Run | None:
    if not signals.take_tick(tx, source, connections.next_time(source.schedule or "", now)):
        return None
    run_id = stable_id("run", source.id, str(source.next_sync_at))
    return runs.record(ws, tx, SYSTEM, SYNC_SIGNALS, SyncRequest(source_id=source.id), run_id)


def _id(name: str) -> str:
    return stable_id("signalsource", name.strip())


def _named(ws: Workspace, name: str) -> SignalSource:
    if source := signals.source(ws.db, _id(name)) or signals.source(ws.db, name):
        return source
    raise NotFound(f"No source of signals is named {name[:200]!r}; see `becausal signals source list`.")
