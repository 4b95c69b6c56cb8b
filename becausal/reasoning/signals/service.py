"""Recording signals, reading them back, and watching them."""

import datetime as dt
from collections.abc import Sequence
from statistics import fmean

from becausal.graph import alerts, signals
from becausal.graph.ledger import Change
from becausal.ingest.service import store_files
from becausal.reasoning.signals import loading, trends, watching
from becausal.reasoning.signals.announcing import announce
from becausal.reasoning.signals.jobs import LOAD_SIGNALS, LoadRequest
from becausal.reasoning.signals.metrics import checked_unit, ensure_metric, find_metric
from becausal.reasoning.signals.observations import observe
from becausal.schema.access import Caller, Role
from becausal.schema.claims import Movement
from becausal.schema.errors import Conflict, InvalidInput, NotFound
from becausal.schema.runs import Run
from becausal.schema.signals import (
    LONGEST_METRIC,
    MOST_SIGNALS_A_CALL,
    Alert,
    AlertState,
    Metric,
    Observation,
    Reading,
    Series,
    SignalReceipt,
    TableRequest,
    Threshold,
    Trend,
    Watch,
    in_utc,
)
from becausal.workspace import Workspace, runs

Moment = dt.date | dt.datetime
_RECENT = dt.timedelta(weeks=12)
_FEWEST_RECENT = 12
_BASELINE = dt.timedelta(weeks=4)
_MOST_READ = 200_000


def record_signals(
    ws: Workspace, caller: Caller, readings: Sequence[Reading], source: str | None = None
) -> SignalReceipt:
    """All are stored, or none."""
    caller.require(Role.CONTRIBUTOR)
    if not 0 < len(readings) <= MOST_SIGNALS_A_CALL:
        raise InvalidInput(f"A call takes 1 to {MOST_SIGNALS_A_CALL:,} signals; send more as a file.")
    columns = loading.prepared(ws, readings)
    name = (source or caller.name)[:LONGEST_METRIC]
    return loading.load(ws, columns, name, lambda work, *_: ws.change(caller, "signals.record", work))


def start_load(
    ws: Workspace, caller: Caller, table: TableRequest, content: bytes, only: Sequence[str] = ()
) -> Run:
    caller.require(Role.CONTRIBUTOR)
    [file_hash] = store_files(ws, caller, [content])
    return runs.submit(
        ws, caller, LOAD_SIGNALS, LoadRequest(table=table, file_hash=file_hash, metrics=tuple(only))
    )


def record_observation(
    ws: Workspace, caller: Caller, about: str, text: str, at: Moment | None = None
) -> Observation:
    """`about` is a metric's name, or the id of an implementation or an engagement."""
    caller.require(Role.CONTRIBUTOR)
    subject, moment = _subject(ws, about), in_utc(at or ws.clock.now())
    loading.require_past(moment, ws.clock.now(), "The observation")
    return ws.change(caller, "observation.record", lambda tx: observe(tx, subject, text, moment))


def list_observations(ws: Workspace, caller: Caller, about: str) -> list[Observation]:
    caller.require(Role.READER)
    return alerts.observations(ws.db, _subject(ws, about))


def list_metrics(ws: Workspace, caller: Caller) -> list[Metric]:
    caller.require(Role.READER)
    return list(signals.metrics(ws.db, None).values())


def get_metric(ws: Workspace, caller: Caller, name: str) -> Metric:
    caller.require(Role.READER)
    return find_metric(ws.db, name)


def get_metrics(ws: Workspace, caller: Caller, ids: Sequence[str]) -> dict[str, Metric]:
    caller.require(Role.READER)
    return signals.metrics(ws.db, ids)


def set_metric(
    ws: Workspace, caller: Caller, name: str, unit: str | None = None, better: Movement | None = None
) -> Metric:
    """Creates it if need be. Once it has values, its unit can be stated but not changed."""
    caller.require(Role.CONTRIBUTOR)

    def change(tx: Change) -> Metric:
        metric = ensure_metric(tx, name)
        if metric.signal_count:
            metric = ensure_metric(tx, name, unit)
        changes = {"unit": checked_unit(unit) or metric.unit, "better": better or metric.better}
        signals.describe_metric(tx, metric := metric.model_copy(update=changes))
        tx.about(metric.id, **changes)
        return metric

    return ws.change(caller, "metric.set", change)


def remove_metric(ws: Workspace, caller: Caller, name: str) -> Metric:
    """For one that was loaded by mistake. Anything that rests on it keeps it in place."""
    caller.require(Role.ADMIN)
    metric = find_metric(ws.db, name)

    def remove(tx: Change) -> None:
        signals.lock_metric(tx, metric)
        if user := signals.user_of(tx, metric.id):
            raise Conflict(f"{metric.name} stays, as {user} rests on it; send corrections for wrong values.")
        signals.remove_metric(tx, metric.id)
        tx.about(metric.id, signals=metric.signal_count)

    ws.change(caller, "metric.remove", remove)
    return metric


def get_series(
    ws: Workspace,
    caller: Caller,
    metric: str,
    start: Moment | None = None,
    end: Moment | None = None,
    last: int | None = None,
) -> Series:
    caller.require(Role.READER)
    if last is not None and not 0 < last <= _MOST_READ:
        raise InvalidInput(f"The number of values is from 1 to {_MOST_READ:,}, not {last}.")
    return signals.series(ws.db, find_metric(ws.db, metric).id, start, end, last or _MOST_READ)


def get_trend(ws: Workspace, caller: Caller, metric: str, since: Moment | None = None) -> Trend:
    """Against the four weeks before `since`. Without it, over the last twelve weeks or twelve values."""
    caller.require(Role.READER)
    found = find_metric(ws.db, metric)
    if since is None:
        recent = _leading_up_to(ws, found, None, _RECENT, _FEWEST_RECENT)
        return trends.classify(recent, better=found.better)
    earlier = _leading_up_to(ws, found, in_utc(since), _BASELINE, 3)
    baseline = fmean(value for _, value in earlier) if earlier else None
    return trends.classify(signals.series(ws.db, found.id, since), baseline, found.better, since)


def start_watch(
    ws: Workspace, caller: Caller, metric: str, threshold: Threshold, since: Moment | None = None
) -> Watch:
    """From its latest value on, unless `since` says otherwise."""
    caller.require(Role.CONTRIBUTOR)
    found = find_metric(ws.db, metric)
    start = since or found.latest_at or ws.clock.now().date()

    def add(tx: Change) -> Watch:
        made = watching.watch(tx, found.id, threshold, start)
        standing = [a for a in alerts.alerts(tx, watch=made.id) if a.state is not AlertState.WITHDRAWN]
        announce(ws, tx, watching.News(fired=standing[:1]))
        tx.about(made.id)
        return made

    return ws.change(caller, "watch.start", add)


def stop_watch(ws: Workspace, caller: Caller, watch_id: str) -> Watch:
    caller.require(Role.CONTRIBUTOR)

    def stop(tx: Change) -> Watch:
        found = alerts.watches(tx, ids=[watch_id])
        if not found:
            raise NotFound(f"No watch has the id {watch_id[:80]}; see `becausal metrics show METRIC`.")
        announce(ws, tx, watching.stop(tx, found[0], tx.at))
        return alerts.watches(tx, ids=[watch_id])[0]

    return ws.change(caller, "watch.stop", stop)


def list_watches(ws: Workspace, caller: Caller, metric: str | None = None) -> list[Watch]:
    caller.require(Role.READER)
    return alerts.watches(ws.db, metric=find_metric(ws.db, metric).id if metric else None)


def list_alerts(
    ws: Workspace, caller: Caller, metric: str | None = None, open_only: bool = False
) -> list[Alert]:
    """The newest first."""
    caller.require(Role.READER)
    found = alerts.alerts(ws.db, metric=find_metric(ws.db, metric).id if metric else None)
    return [alert for alert in found if alert.state is AlertState.OPEN or not open_only]


def get_alerts(ws: Workspace, caller: Caller, ids: Sequence[str]) -> dict[str, Alert]:
    caller.require(Role.READER)
    return alerts.alerts_by_ids(ws.db, ids)


def _subject(ws: Workspace, about: str) -> str:
    try:
        return find_metric(ws.db, about).id
    except NotFound:
        return about


def _leading_up_to(
    ws: Workspace, metric: Metric, end: dt.datetime | None, span: dt.timedelta, fewest: int
) -> Series:
    last = signals.series(ws.db, metric.id, end=end, last=fewest)
    if not last:
        return []
    start = in_utc(last[-1][0].date()) + dt.timedelta(days=1) - span
    return max(last, signals.series(ws.db, metric.id, start, end, _MOST_READ), key=len)
