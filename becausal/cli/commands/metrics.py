import datetime as dt

import click

from becausal.cli.output import emit, json_option, plain, show, show_table
from becausal.cli.paging import PAGE_INFO, pages
from becausal.cli.series import ALERT_FIELDS, DAY, day, words
from becausal.cli.server import Json, connect
from becausal.schema.signals import MOST_CALM_DAYS, MOST_IN_A_ROW
from becausal.schema.wording import amount, counted

_METRIC = "id name unit better signalCount firstAt latestAt latestValue"
_WATCH = "id summary above below inARow calmDays since until"
_METRICS = f"""query ($first: Int!, $after: String) {{
  metrics(first: $first, after: $after) {{ nodes {{ {_METRIC} }} {PAGE_INFO} }}
}}"""
_SHOW = f"""query ($name: String!) {{ metric(name: $name) {{
  {_METRIC} watches(first: 100) {{ nodes {{ {_WATCH} }} }}
  observations(first: 1000) {{ nodes {{ id text at observedBy }} }}
}} }}"""
_TREND = """query ($name: String!, $since: Date) {
  trend(metric: $name, since: $since) { kind baseline level settledAt periods { start mean count } }
}"""
_ALERTS = f"""query ($metric: String, $open: Boolean!, $first: Int!, $after: String) {{
  alerts(metric: $metric, openOnly: $open, first: $first, after: $after) {{
    nodes {{ {ALERT_FIELDS} }} {PAGE_INFO}
  }}
}}"""
_SET = f"""mutation ($name: String!, $unit: String, $better: Movement) {{
  setMetric(name: $name, unit: $unit, better: $better) {{ {_METRIC} }}
}}"""
_START_WATCH = f"""mutation (
  $metric: String!, $above: Float, $below: Float, $run: Int!, $calm: Int!, $since: Date
) {{
  watchMetric(metric: $metric, above: $above, below: $below, inARow: $run, calmDays: $calm, since: $since) {{
    {_WATCH}
  }}
}}"""
_MOST_PERIODS = 26
_MOST = 100_000


@click.group("metrics")
def command() -> None:
    """See what is measured, and watch it. `becausal signals` takes values in."""


@command.command("list")
@json_option
def list_metrics(as_json: bool) -> None:
    """List the metrics."""
    found = list(pages(connect(), _METRICS, _MOST))
    if as_json:
        for metric in found:
            emit(metric)
        return
    rows = (
        [m["name"], f"{m['signal_count']:,}", day(m["first_at"]), day(m["latest_at"]), _latest(m)]
        for m in found
    )
    empty = "No metrics yet; run `becausal signals load FILE`."
    show_table(["Metric", "Values", "From", "To", "Latest"], rows, empty=empty)


@command.command("show")
@click.argument("name", metavar="METRIC")
@click.option(
    "--since", type=DAY, metavar="DATE", help="Judge it from this day.  [default: its last 12 weeks]"
)
@json_option
def show_metric(name: str, since: dt.datetime | None, as_json: bool) -> None:
    """Show a metric's trend, watches, alerts and observations."""
    server = connect()
    metric = server.call(_SHOW, name=name)
    metric |= {
        "watches": metric["watches"]["nodes"],
        "observations": sorted(metric["observations"]["nodes"], key=lambda each: each["at"]),
        "trend": server.call(_TREND, name=name, since=since and since.date().isoformat()),
        "alerts": list(pages(server, _ALERTS, 20, metric=name, open=False)),
    }
    if as_json:
        emit(metric)
    else:
        _show(metric)


@command.command("set")
@click.argument("name", metavar="METRIC")
@click.option("--unit", help="The unit that its values are kept in.")
@click.option("--better", type=click.Choice(["up", "down"]), help="Which way is an improvement.")
@json_option
def set_metric(as_json: bool, **given: str | None) -> None:
    """Create a metric, or state its unit and its better way."""
    metric = connect().call(_SET, **given)
    way = f"{metric['better']} is better" if metric["better"] else "no better way"
    _say(metric, as_json, f"{metric['name']}: {metric['unit'] or 'no unit'}, {way}.")


@command.command()
@click.argument("name", metavar="METRIC")
@json_option
def remove(name: str, as_json: bool) -> None:
    """Remove a metric that was loaded by mistake, with its signals."""
    count = connect().call("mutation ($name: String!) { removeMetric(name: $name) }", name=name)
    _say({"name": name, "signal_count": count}, as_json, f"Removed {name}, with {counted(count, 'signal')}.")


@command.command()
@click.argument("metric")
@click.option("--above", type=float, help="Alert when a value is over this.")
@click.option("--below", type=float, help="Alert when a value is under this.")
@click.option(
    "--in-a-row",
    "run",
    type=click.IntRange(1, MOST_IN_A_ROW),
    default=1,
    help="Only after this many such values.",
)
@click.option(
    "--calm-days",
    "calm",
    type=click.IntRange(0, MOST_CALM_DAYS),
    default=7,
    show_default=True,
    help="Days within the limits that end an episode.",
)
@click.option(
    "--since", type=DAY, metavar="DATE", help="Judge it from this day.  [default: its latest value]"
)
@json_option
def watch(since: dt.datetime | None, as_json: bool, **given: str | float | None) -> None:
    """Raise an alert, and a nudge, once in each episode that a METRIC is past a limit."""
    if any(isinstance(limit, float) and not abs(limit) < float("inf") for limit in given.values()):
        raise click.UsageError("A limit must be a finite number.")
    made = connect().call(_START_WATCH, since=since and since.date().isoformat(), **given)
    _say(made, as_json, f"Watching for {made['summary']} from {day(made['since'])}, as {made['id']}.")


@command.command()
@click.argument("watch_id", metavar="WATCH")
@json_option
def unwatch(watch_id: str, as_json: bool) -> None:
    """Stop a watch. Its alerts stay."""
    ended = connect().call(f"mutation ($id: ID!) {{ stopWatch(id: $id) {{ {_WATCH} }} }}", id=watch_id)
    _say(ended, as_json, f"No longer watching for {ended['summary']}.")


@command.command()
@click.argument("metric", required=False)
@click.option("--all", "every", is_flag=True, help="Also those that have ended.")
@json_option
def alerts(metric: str | None, every: bool, as_json: bool) -> None:
    """List the open alerts, the newest first."""
    found = list(pages(connect(), _ALERTS, _MOST, metric=metric, open=not every))
    if as_json:
        for alert in found:
            emit(alert)
    else:
        _show_alerts(found, "No alerts." if every else "No open alerts.")


def _say(record: Json, as_json: bool, sentence: str) -> None:
    if as_json:
        emit(record)
    else:
        show(plain(sentence))


def _latest(metric: Json) -> str:
    return "" if metric["latest_value"] is None else amount(metric["latest_value"], metric["unit"])


def _show(metric: Json) -> None:
    trend, unit = metric["trend"], metric["unit"]
    levels = [amount(trend[name], unit) for name in ("baseline", "level") if trend[name] is not None]
    course = f", from {levels[0]} to {levels[1]}" if len(levels) == 2 else ""
    settled = f", steady since {day(trend['settled_at'])}" if trend["settled_at"] else ""
    show(plain(f"{metric['name']}: {words(trend['kind'])}{course}{settled}."), style="bold")
    periods = trend["periods"][-_MOST_PERIODS:]
    show_table(
        ["From", "Mean", "Values"], ([day(p["start"]), amount(p["mean"], unit), p["count"]] for p in periods)
    )
    for each in metric["watches"]:
        if not each["until"]:
            show(plain(f"Watching for {each['summary']} ({each['id']})."))
    _show_alerts(metric["alerts"], "")
    for each in metric["observations"]:
        show(plain(f"{day(each['at'])}, {each['observed_by']}: {each['text']}"))


def _show_alerts(found: list[Json], empty: str) -> None:
    rows = (
        [a["summary"], amount(a["worst"]), a["breaches"], f"{a['state']} {day(a['ended_at'])}"] for a in found
    )
    show_table(["Alert", "Worst", "Values past it", "State"], rows, empty=empty)
