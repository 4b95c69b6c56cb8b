from pathlib import Path

import click

from becausal.cli.files import read_options
from becausal.cli.output import emit, json_option, note, plain, show, show_table
from becausal.cli.paging import PAGE_INFO, pages
from becausal.cli.series import ALERT_FIELDS, day, table_from, time_option
from becausal.cli.server import Json, Server, connect

_COUNTS = ("added", "late", "repeated", "corrected", "missing")
_LOAD = """mutation (
  $name: String!, $content: Base64!, $time: String, $metrics: [String!], $options: ReadOptions
) {
  loadSignals(name: $name, content: $content, time: $time, metrics: $metrics, options: $options) { id }
}"""
_RECORD = f"""mutation ($signal: SignalInput!) {{ recordSignals(signals: [$signal]) {{
  metrics {{ metric unit {" ".join(_COUNTS)} notes }} alerts {{ {ALERT_FIELDS} }}
}} }}"""
_OBSERVE = """mutation ($about: String!, $text: String!, $at: String) {
  recordObservation(about: $about, text: $text, at: $at) { id text at observedBy }
}"""
_SOURCE = "id name location query secretEnv schedule nextSyncAt syncedAt error"
_SOURCES = f"""query ($first: Int!, $after: String) {{
  allSignalSources(first: $first, after: $after) {{ nodes {{ {_SOURCE} }} {PAGE_INFO} }}
}}"""
_ADD_SOURCE = f"""mutation (
  $name: String!, $location: String!, $query: String!, $secret: String, $schedule: String
) {{
  addSignalSource(name: $name, location: $location, query: $query, secretEnv: $secret, schedule: $schedule) {{
    {_SOURCE}
  }}
}}"""
_at_option = click.option("--at", metavar="DATE", help="A date, or a date and time.  [default: now]")


@click.group("signals")
def command() -> None:
    """Take in measurements and observations. `becausal metrics` shows them."""


@command.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@time_option
@click.option("--metric", "metrics", multiple=True, help="Load only this one. Repeatable.")
@read_options
@json_option
def load(file: Path, time: str | None, metrics: tuple[str, ...], as_json: bool, **flags: str | None) -> None:
    """Load a CSV or Excel FILE: a row a value, a column a metric, or a row a metric.

    Loading it again is harmless, and a changed value corrects the stored one.
    """
    server = connect()
    run = server.call(_LOAD, metrics=list(metrics), **table_from(server, file, time, flags))
    _report(server.wait(run["id"]), as_json)


@command.command(context_settings={"ignore_unknown_options": True})
@click.argument("metric")
@click.argument("value", type=float)
@_at_option
@click.option("--unit", help="It is converted to the metric's, or refused.")
@json_option
def record(metric: str, value: float, at: str | None, unit: str | None, as_json: bool) -> None:
    """Record, or correct, one VALUE of a METRIC."""
    if not abs(value) < float("inf"):
        raise click.UsageError("VALUE must be a finite number.")
    _report(
        connect().call(_RECORD, signal={"metric": metric, "value": value, "at": at, "unit": unit}), as_json
    )


@command.command()
@click.argument("about")
@click.argument("text")
@_at_option
@json_option
def observe(about: str, text: str, at: str | None, as_json: bool) -> None:
    """Note what you saw. ABOUT is a metric's name, or the id of an implementation or an engagement."""
    noted = connect().call(_OBSERVE, about=about, text=text, at=at)
    if as_json:
        emit(noted)
    else:
        show(f"Noted for {day(noted['at'])}, as {noted['id']}.")


@command.group()
def source() -> None:
    """Have the server run a SQL query for signals."""


@source.command("add")
@click.argument("name")
@click.argument("location", metavar="DATABASE_URL")
@click.option("--query", required=True, help="One SELECT, long or wide, as a file would be.")
@click.option("--schedule", help="When to run it: a cron line in UTC, or @hourly, @daily and so on.")
@click.option("--secret-env", "secret", help="The BECAUSAL_SOURCE_… variable that holds the password.")
@json_option
def add_source(as_json: bool, **given: str | None) -> None:
    """Add a source, or change its settings."""
    added = connect().call(_ADD_SOURCE, **given)
    if as_json:
        emit(added)
    else:
        when = f" It next runs at {added['next_sync_at'][:16]} UTC." if added["next_sync_at"] else ""
        show(plain(f"Added {added['name']}.{when} `becausal signals source sync` runs it now."))


@source.command("list")
@json_option
def list_sources(as_json: bool) -> None:
    """List the sources, each with its last sync."""
    found = _every_source(connect())
    if as_json:
        for each in found:
            emit(each)
        return
    rows = (
        [each["name"], each["schedule"], (each["synced_at"] or "never")[:16], each["error"]] for each in found
    )
    empty = "No sources yet; see `becausal signals source add --help`."
    show_table(["Source", "Schedule", "Last good sync (UTC)", "Problem"], rows, empty=empty)


@source.command()
@click.argument("names", metavar="[NAME]...", nargs=-1)
@json_option
def sync(names: tuple[str, ...], as_json: bool) -> None:
    """Run these sources now, or all of them."""
    server = connect()
    for name in names or [each["name"] for each in _every_source(server)]:
        run = server.call("mutation ($name: String!) { syncSignalSource(name: $name) { id } }", name=name)
        _report(server.wait(run["id"]), as_json)


@source.command()
@click.argument("name")
@json_option
def remove(name: str, as_json: bool) -> None:
    """Stop running a source. Its signals stay."""
    removed = connect().call("mutation ($name: String!) { removeSignalSource(name: $name) }", name=name)
    if as_json:
        emit({"name": removed})
    else:
        show(plain(f"Removed {removed}. Its signals stay."))


def _every_source(server: Server) -> list[Json]:
    return sorted(pages(server, _SOURCES, 10_000), key=lambda each: each["name"])


def _report(receipt: Json, as_json: bool) -> None:
    for remark in receipt.get("notes", ()):
        note(remark)
    metrics = receipt["metrics"]
    fired = [{key: alert[key] for key in ("id", "metric", "summary")} for alert in receipt["alerts"]]
    if as_json:
        for each in metrics:
            emit(each | {"alerts": [alert for alert in fired if alert["metric"] == each["metric"]]})
        return
    rows = ([each["metric"], each["unit"], *(f"{each[name]:,}" for name in _COUNTS)] for each in metrics)
    show_table(["Metric", "Unit", *map(str.capitalize, _COUNTS)], rows, empty="There were no signals.")
    for each in metrics:
        for remark in each["notes"]:
            show(plain(f"{each['metric']}: {remark}"))
    for alert in fired:
        show(plain(f"Alert: {alert['summary']}."), style="bold red")
