import base64
from pathlib import Path

import click

from becausal.cli.files import read_options
from becausal.cli.output import emit, json_option, note, plain, show
from becausal.cli.saving import write
from becausal.cli.series import estimate_options, show_notes, table_from, time_option
from becausal.cli.server import Json, connect
from becausal.schema.impact import PlotFormat
from becausal.schema.wording import amount

_FIELDS = """metric unit change low high relative direction observed expected before after autocorrelation
  summary method notes plot(format: $format) @include(if: $draw)"""
_OF_TABLE = f"""query (
  $table: SeriesTable!, $metric: String, $since: String!, $settled: String, $controls: [String!],
  $group: String, $treated: String, $season: Int, $format: PlotFormat!, $draw: Boolean!
) {{ impact(
  table: $table, metric: $metric, since: $since, settled: $settled, controls: $controls,
  group: $group, treated: $treated, season: $season
) {{ {_FIELDS} }} }}"""
_OF_METRIC = f"""query (
  $metric: String!, $since: String!, $settled: String, $controls: [String!],
  $format: PlotFormat!, $draw: Boolean!
) {{ metricImpact(
  metric: $metric, since: $since, settled: $settled, controls: $controls
) {{ {_FIELDS} }} }}"""


@click.command("impact")
@click.argument("file", required=False, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@time_option
@click.option("--metric", metavar="COLUMN", help="What to measure. Without a FILE, a stored metric.")
@estimate_options
@click.option(
    "--group", metavar="COLUMN", help="Tells places or groups apart; all but --treated are controls."
)
@click.option("--treated", metavar="NAME", help="The group that had the change.")
@click.option(
    "--season", type=click.IntRange(2, 1000), help="A cycle's length in periods, if not the calendar's."
)
@click.option(
    "--plot", type=click.Path(dir_okay=False, path_type=Path), help="Draw it in a PNG, SVG or PDF file."
)
@read_options
@json_option
def command(
    file: Path | None,
    time: str | None,
    metric: str | None,
    since: str,
    settled: str | None,
    controls: tuple[str, ...],
    group: str | None,
    treated: str | None,
    season: int | None,
    plot: Path | None,
    as_json: bool,
    **flags: str | None,
) -> None:
    """Estimate what a change did to a metric in a CSV or Excel FILE. It stores nothing.

    The estimate allows for trend, season and autocorrelation, and comes with a 95% interval.
    """
    if not file and (not metric or time or group or treated or season):
        raise click.UsageError("Give a FILE, or only the --metric that is stored.")
    asked = {
        "metric": metric,
        "since": since,
        "settled": settled,
        "controls": list(controls),
        **_drawing(plot),
    }
    server = connect()
    if file:
        table = table_from(server, file, time, flags)
        found = server.call(_OF_TABLE, table=table, group=group, treated=treated, season=season, **asked)
    else:
        found = server.call(_OF_METRIC, **asked)
    if plot:
        write(plot, base64.b64decode(found.pop("plot")))
    if as_json:
        emit(found)
    else:
        _show(found)
    if plot:
        note(f"The plot is in {plot}.")


def _drawing(plot: Path | None) -> Json:
    kind = plot.suffix.lower().lstrip(".") if plot else PlotFormat.PNG.value
    if kind not in list(PlotFormat):
        raise click.UsageError("--plot takes a file that ends in .png, .svg or .pdf.")
    return {"format": kind, "draw": plot is not None}


def _show(found: Json) -> None:
    observed, expected = (amount(found[name], found["unit"]) for name in ("observed", "expected"))
    show(plain(found["summary"]), style="bold")
    show(plain(f"It has averaged {observed}; without the change, {expected} was to be expected."))
    show(plain(f"{found['method']}; {found['before']:,} values before and {found['after']:,} after."))
    show_notes(found["notes"])
