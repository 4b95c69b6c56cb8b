"""Stores values. A repeat changes nothing, and a different value for a known time corrects it."""

import datetime as dt
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from becausal.graph import alerts, signals
from becausal.graph.ledger import Change
from becausal.ingest.decoding.faults import excerpt
from becausal.reasoning.signals import watching
from becausal.reasoning.signals.announcing import announce
from becausal.reasoning.signals.gathering import Column, columns_of, grouped
from becausal.reasoning.signals.metrics import ensure_metric
from becausal.reasoning.signals.oddities import RECENT, oddities
from becausal.schema.base import content_hash
from becausal.schema.errors import InvalidInput
from becausal.schema.runs import Json
from becausal.schema.signals import MOST_SIGNALS_A_CALL, MetricReceipt, Reading, SignalReceipt
from becausal.workspace import Workspace

Commit = Callable[[Callable[[Change], Json], int, int], Json]
"""Does one batch's work in a transaction, given its number and how many there are."""

_COUNTS = ("added", "late", "repeated", "corrected")
_CLOCKS_MAY_DIFFER = dt.timedelta(days=2)


def prepared(ws: Workspace, readings: Iterable[Reading]) -> list[Column]:
    groups = grouped(readings)
    return columns_of(groups, signals.metrics(ws.db, groups))


def load(ws: Workspace, columns: Sequence[Column], source: str, commit: Commit) -> SignalReceipt:
    """Everything is checked before anything is written."""
    for column in columns:
        if column.series:
            require_past(column.series[-1][0], ws.clock.now(), excerpt(column.name))
    notes = {
        column.id: [
            *column.notes,
            *oddities(signals.series(ws.db, column.id, last=RECENT), column.series, column.missing),
        ]
        for column in columns
    }
    batches = list(_batches(columns))
    done = [commit(partial(_write, ws, batch, source), n, len(batches)) for n, batch in enumerate(batches)]
    fired = alerts.alerts_by_ids(ws.db, [each for result in done for each in result["alerts"]])
    return SignalReceipt(
        metrics=tuple(_receipt(column, done, notes[column.id]) for column in columns),
        alerts=tuple(sorted(fired.values(), key=lambda alert: alert.fired_at)),
    )


def require_past(at: dt.datetime, now: dt.datetime, what: str) -> None:
    if at > now + _CLOCKS_MAY_DIFFER:
        raise InvalidInput(
            f"{what} is dated {at:%Y-%m-%d}, which is still to come; correct it, or leave it out."
        )


def _batches(columns: Sequence[Column]) -> Iterator[list[Column]]:
    """Metrics come in the order of their ids, so two loads take their locks in the same order."""
    batch: list[Column] = []
    room = MOST_SIGNALS_A_CALL
    for column in sorted(columns, key=lambda each: each.id):
        start = 0
        while part := column.series[start : start + room]:
            batch.append(replace(column, series=part))
            start, room = start + len(part), room - len(part)
            if not room:
                yield batch
                batch, room = [], MOST_SIGNALS_A_CALL
    if batch:
        yield batch


def _write(ws: Workspace, batch: Sequence[Column], source: str, tx: Change) -> Json:
    news = watching.News()
    counts = {column.id: _write_column(tx, column, source, news) for column in batch}
    announce(ws, tx, news)
    if changed := [key for key, count in counts.items() if count["added"] or count["corrected"]]:
        # Signals are too many to seal one by one, so the entry holds a digest of what was sent.
        sent = repr([(c.id, [(at.timestamp(), value) for at, value in c.series]) for c in batch])
        totals = {name: sum(count[name] for count in counts.values()) for name in _COUNTS}
        tx.about(*changed, *(alert.id for alert in news.fired), digest=content_hash(sent), **totals)
    else:
        tx.nothing_changed()
    return {"counts": counts, "alerts": [alert.id for alert in news.fired]}


def _write_column(tx: Change, column: Column, source: str, news: watching.News) -> dict[str, int]:
    metric = ensure_metric(tx, column.name, column.unit)
    earlier = [at for at, _ in column.series if at <= metric.latest_at] if metric.latest_at else []
    known = signals.values_at(tx, metric.id, earlier) if earlier else {}
    added = [point for point in column.series if point[0] not in known]
    corrected = [(at, value) for at, value in column.series if known.get(at, value) != value]
    if added or corrected:
        signals.store(tx, metric, added, corrected, source)
        watching.review(tx, metric, min(added[:1] + corrected[:1])[0], news)
    found = (len(added), len(earlier) - len(known), len(known) - len(corrected), len(corrected))
    return dict(zip(_COUNTS, found, strict=True))


def _receipt(column: Column, done: Sequence[Json], notes: list[str]) -> MetricReceipt:
    key = column.id
    parts = [result["counts"][key] for result in done if key in result["counts"]]
    counts = {name: sum(part[name] for part in parts) for name in _COUNTS}
    counts["repeated"] += column.repeated
    return MetricReceipt(
        metric=column.name, unit=column.unit, missing=len(column.missing), notes=tuple(notes), **counts
    )
