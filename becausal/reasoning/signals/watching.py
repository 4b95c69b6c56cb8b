"""Keeps a watch's alerts in step with its metric, whatever order the values arrive in."""

import datetime as dt
from dataclasses import dataclass, field

from becausal.graph import alerts, signals
from becausal.graph.ledger import Change
from becausal.reasoning.signals.episodes import episodes
from becausal.schema.base import new_id, stable_id
from becausal.schema.errors import InvalidInput, NotFound
from becausal.schema.signals import Alert, AlertState, Episode, Metric, Threshold, Watch, in_utc
from becausal.schema.wording import amount


@dataclass
class News:
    fired: list[Alert] = field(default_factory=list)
    withdrawn: list[Alert] = field(default_factory=list)


def watch(
    tx: Change, metric_id: str, threshold: Threshold, since: dt.date | dt.datetime, owner: str | None = None
) -> Watch:
    """Values that are already stored are judged too. Repeating it changes nothing."""
    if threshold.above is None and threshold.below is None:
        raise InvalidInput("A watch needs a limit; give one above, below or both.")
    if threshold.above is not None and threshold.below is not None and threshold.above <= threshold.below:
        raise InvalidInput("Every value would be past these limits; make `above` the larger of the two.")
    known = signals.metrics(tx, [metric_id])
    if not known:
        raise NotFound(f"No metric has the id {metric_id}; see `becausal metrics list`.")
    metric, start = signals.lock_metric(tx, known[metric_id]), in_utc(since)
    for each in alerts.watches(tx, metric=metric.id):
        if (each.threshold, each.owner, each.until) == (threshold, owner, None) and each.since <= start:
            return each
    key = stable_id("watch", metric.id, threshold.model_dump_json(), start.isoformat(), owner or "")
    made = Watch(id=key, metric=metric, threshold=threshold, since=start, owner=owner)
    alerts.save_watch(tx, made, f"{metric.name} {limits_of(made)}")
    _review(tx, made, start, News())
    tx.about(made.id)
    return made


def stop_watches(tx: Change, owner: str, at: dt.date | dt.datetime) -> None:
    for each in alerts.watches(tx, owner=owner):
        stop(tx, each, in_utc(at))


def stop(tx: Change, stopped: Watch, at: dt.datetime) -> News:
    """An episode that is still open ends there."""
    news = News()
    if stopped.until is None:
        signals.lock_metric(tx, stopped.metric)
        ended = stopped.model_copy(update={"until": max(at, stopped.since)})
        alerts.save_watch(tx, ended, f"{ended.metric.name} {limits_of(ended)}")
        _review(tx, ended, at, news)
        tx.about(ended.id)
    return news


def review(tx: Change, metric: Metric, changed_from: dt.datetime, news: News) -> None:
    """The metric must be locked."""
    for each in alerts.watches(tx, metric=metric.id):
        if each.until is None or each.until > changed_from:
            _review(tx, each, changed_from, news)


def limits_of(watched: Watch) -> str:
    limits = {"above": watched.threshold.above, "below": watched.threshold.below}
    unit = watched.metric.unit
    return " or ".join(f"{side} {amount(limit, unit)}" for side, limit in limits.items() if limit is not None)


def _review(tx: Change, watched: Watch, changed_from: dt.datetime, news: News) -> None:
    known = [a for a in alerts.alerts(tx, watch=watched.id) if a.state is not AlertState.WITHDRAWN]
    start = _quiet_moment(tx, watched, changed_from, known)
    waiting = sorted((a for a in known if a.began_at >= start), key=lambda alert: alert.began_at)
    for episode in episodes(signals.series(tx, watched.metric.id, start, watched.until), watched.threshold):
        same = next((alert for alert in waiting if _overlap(alert, episode, watched.threshold)), None)
        alert = _alert(watched, episode, same.id if same else new_id("alert"))
        if same:
            waiting.remove(same)
        else:
            news.fired.append(alert)
        if alert != same:
            alerts.save(tx, alert, signals.signal_id(alert.metric_id, alert.fired_at))
    for alert in waiting:
        alerts.save(tx, alert.model_copy(update={"state": AlertState.WITHDRAWN}), None)
        news.withdrawn.append(alert)


def _quiet_moment(tx: Change, watched: Watch, changed_from: dt.datetime, known: list[Alert]) -> dt.datetime:
    """From where the series must be read again: before any run of breaches that the change could touch."""
    lead_in = signals.series(tx, watched.metric.id, watched.since, changed_from, watched.threshold.in_a_row)
    start = lead_in[0][0] if lead_in else watched.since
    return min([start, *(a.began_at for a in known if a.ended_at is None or a.ended_at >= start)])


def _overlap(alert: Alert, episode: Episode, threshold: Threshold) -> bool:
    calm = dt.timedelta(days=threshold.calm_days)
    return alert.began_at - calm <= episode.last_breach_at and episode.began_at <= alert.last_breach_at + calm


def _alert(watched: Watch, episode: Episode, alert_id: str) -> Alert:
    metric, ended_at = watched.metric, episode.ended_at or watched.until
    side = "above" if episode.value > episode.limit else "below"
    limit = amount(episode.limit, metric.unit)
    return Alert(
        **episode.model_dump() | {"ended_at": ended_at},
        id=alert_id,
        summary=f"{metric.name} went {side} {limit} on {episode.fired_at:%Y-%m-%d}",
        state=AlertState.ENDED if ended_at else AlertState.OPEN,
        metric=metric.name,
        metric_id=metric.id,
        watch_id=watched.id,
        owner=watched.owner,
    )
