"""Stored watches, their alerts, and written observations."""

from collections.abc import Iterable, Sequence

from becausal.graph.database import Reads, Row
from becausal.graph.ledger import Change
from becausal.graph.nodes import signals as nodes
from becausal.schema.signals import Alert, Episode, Metric, Observation, Threshold, Watch


def watches(
    db: Reads, *, metric: str | None = None, owner: str | None = None, ids: Sequence[str] | None = None
) -> list[Watch]:
    return [_watch(row) for row in db.read("alerts/watches", metric=metric, owner=owner, ids=ids)]


def save_watch(tx: Change, watch: Watch, summary: str) -> None:
    stored = watch.model_dump(include={"id", "since", "until"}) | watch.threshold.model_dump()
    row = nodes.Watch.row(**stored, summary=summary)
    tx.run("alerts/save_watch", watch=row, metric=watch.metric.id, owner=watch.owner)


def alerts(
    db: Reads, owner: str | None = None, metric: str | None = None, watch: str | None = None
) -> list[Alert]:
    """The newest first. Each filter is an id."""
    return [Alert(**row["alert"]) for row in db.read("alerts/list", owner=owner, metric=metric, watch=watch)]


def alerts_by_ids(db: Reads, ids: Iterable[str]) -> dict[str, Alert]:
    wanted = list(ids)
    rows = db.read("alerts/by_ids", ids=wanted) if wanted else []
    return {row["alert"]["id"]: Alert(**row["alert"]) for row in rows}


def save(tx: Change, alert: Alert, signal_id: str | None) -> None:
    """Without a signal, it keeps the one that it has."""
    stored = alert.model_dump(include={"id", "summary", *Episode.model_fields})
    row = nodes.Alert.row(**stored, state=alert.state.value)
    tx.run("alerts/save", alert=row, watch=alert.watch_id, signal=signal_id)


def add_observation(tx: Change, observation: Observation) -> bool:
    """False if there is nothing for it to be about."""
    row = nodes.Observation.row(**observation.model_dump(exclude={"about"}))
    found = tx.run("alerts/add_observation", observation=row, about=observation.about)
    if found and found[0]["is_new"]:
        tx.seal(nodes.Observation, [observation.id])
    return bool(found)


def observations(db: Reads, about: str) -> list[Observation]:
    """The oldest first."""
    return [
        Observation(**row["observation"], about=about) for row in db.read("alerts/observations", about=about)
    ]


def _watch(row: Row) -> Watch:
    stored = row["watch"]
    return Watch(
        id=stored["id"],
        metric=Metric(**row["metric"]),
        threshold=Threshold(**{name: stored.get(name) for name in Threshold.model_fields}),
        since=stored["since"],
        until=stored.get("until"),
        owner=row["owner"],
    )
