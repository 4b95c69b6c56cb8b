"""Stored metrics, their signals, and the SQL sources that feed them."""

import datetime as dt
from collections.abc import Iterable, Sequence

from becausal.graph.database import Reads, Transaction
from becausal.graph.ledger import Change
from becausal.graph.nodes import signals as nodes
from becausal.schema.signals import Metric, Series, SignalSource, in_utc

_EPOCH = dt.datetime(1970, 1, 1, tzinfo=dt.UTC)
_MILLISECOND = dt.timedelta(milliseconds=1)
_AFTER_EVERY_TIME = "~"
_EVERY = 2**31


def signal_id(metric_id: str, at: dt.datetime) -> str:
    """These sort by time, so the index that keeps them unique also finds a stretch of a series."""
    stamp = at.isoformat()[:-6].replace("-", "").replace(":", "")
    return f"{_prefix(metric_id)}{stamp[:19]}"


def metrics(db: Reads, ids: Iterable[str] | None) -> dict[str, Metric]:
    """By name. None gives them all."""
    rows = db.read("signals/every_metric") if ids is None else db.read("signals/metrics", ids=list(ids))
    return {row["metric"]["id"]: Metric(**row["metric"]) for row in rows}


def lock_metric(tx: Change, metric: Metric) -> Metric:
    """Creates it if it is new, and fills in a unit or a direction that it lacks."""
    wanted = metric.model_dump(mode="json", include={"id", "name", "unit", "better"})
    [row] = tx.run("signals/lock_metric", metric=nodes.Metric.row(**wanted, signal_count=0))
    return Metric(**row["metric"])


def describe_metric(tx: Change, metric: Metric) -> None:
    tx.run("signals/describe_metric", **metric.model_dump(mode="json", include={"id", "unit", "better"}))


def user_of(db: Reads, metric_id: str) -> str | None:
    """The id of something, other than a signal, that is linked to it."""
    return next((row["id"] for row in db.read("signals/user_of", id=metric_id)), None)


def remove_metric(tx: Change, metric_id: str) -> None:
    tx.run("signals/remove_metric", id=metric_id)


def series(
    db: Reads,
    metric_id: str,
    start: dt.date | dt.datetime | None = None,
    end: dt.date | dt.datetime | None = None,
    last: int | None = None,
) -> Series:
    """From `start` up to, but not including, `end`; or only the `last` few of those."""
    [row] = db.read(
        "signals/series",
        start=signal_id(metric_id, in_utc(start)) if start else _prefix(metric_id),
        end=signal_id(metric_id, in_utc(end)) if end else _prefix(metric_id) + _AFTER_EVERY_TIME,
        last=last or _EVERY,
    )
    return _points(row["times"], row["values"])[::-1]


def values_at(db: Reads, metric_id: str, times: Sequence[dt.datetime]) -> dict[dt.datetime, float]:
    [row] = db.read("signals/values_at", ids=[signal_id(metric_id, at) for at in times])
    return dict(_points(row["times"], row["values"]))


def store(tx: Change, metric: Metric, added: Series, corrected: Series, source: str) -> None:
    """`metric` must be as it was locked. Lists of plain values cross to Neo4j much faster than rows do."""
    for query, points in (("signals/add", added), ("signals/correct", corrected)):
        if points:
            tx.run(
                query,
                metric=metric.id,
                ids=[signal_id(metric.id, at) for at, _ in points],
                times=[(at - _EPOCH) // _MILLISECOND for at, _ in points],
                values=[value for _, value in points],
                source=source,
                received_at=tx.at,
            )
    at, value = max(added[-1:] + corrected[-1:])
    is_latest = metric.latest_at is None or at >= metric.latest_at
    changes = {
        "signal_count": metric.signal_count + len(added),
        "first_at": min(filter(None, [metric.first_at, *(first for first, _ in added[:1])])),
        **({"latest_at": at, "latest_value": value} if is_latest else {}),
    }
    tx.run("signals/summarise", id=metric.id, changes=changes)


def sources(db: Reads) -> list[SignalSource]:
    return [SignalSource(**row["source"]) for row in db.read("signals/sources")]


def source(db: Reads, source_id: str) -> SignalSource | None:
    return next((each for each in sources(db) if each.id == source_id), None)


def save_source(tx: Change, saved: SignalSource) -> None:
    tx.run("signals/save_source", source=nodes.SignalSource.row(**saved.model_dump()))


def remove_source(tx: Change, source_id: str) -> None:
    tx.run("signals/remove_source", id=source_id)


def take_tick(tx: Transaction, due: SignalSource, following: dt.datetime) -> bool:
    """False if another worker has already moved the schedule on."""
    return bool(tx.run("signals/take_tick", id=due.id, due_at=due.next_sync_at, following=following))


def note_sync(tx: Transaction, source_id: str, at: dt.datetime | None, error: str | None) -> None:
    tx.run("signals/note_sync", id=source_id, at=at, error=error)


def _prefix(metric_id: str) -> str:
    return f"signal_{metric_id[-12:]}_"


def _points(times: Sequence[int], values: Sequence[float]) -> Series:
    return [(_EPOCH + time * _MILLISECOND, value) for time, value in zip(times, values, strict=True)]
