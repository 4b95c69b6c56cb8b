import shlex
from pathlib import Path

import click

from becausal.cli.files import read_options
from becausal.cli.output import emit, json_option, plain, show
from becausal.cli.series import estimate_options, show_notes, table_from, time_option
from becausal.cli.server import Json, connect
from becausal.schema.errors import InvalidInput

_TRACK = """mutation (
  $answer: ID!, $since: String!, $table: SeriesTable, $metric: String, $outcome: String, $inverse: Boolean!,
  $settled: String, $controls: [String!]
) { trackAnswer(
  answer: $answer, since: $since, table: $table, metric: $metric, outcome: $outcome, inverse: $inverse,
  settled: $settled, controls: $controls
) {
  id answer outcome metric since predicted verdict summary change low high relative method notes edges draft
} }"""
_COLOURS = {"right": "green", "wrong": "red", "inconclusive": "yellow"}
_TABLES = (".csv", ".tsv", ".txt", ".xlsx", ".xls")


@click.command("track")
@click.argument("answer")
@click.option(
    "--metric", required=True, metavar="FILE", help="A CSV or Excel file, or a stored metric's name."
)
@estimate_options
@click.option("--column", help="The file's column that measures the outcome, where it cannot be told.")
@time_option
@click.option("--outcome", help="Which of the answer's outcomes it measures, where it cannot be told.")
@click.option("--inverse", is_flag=True, help="The metric falls when the outcome rises.")
@read_options
@json_option
def command(
    answer: str,
    metric: str,
    since: str,
    settled: str | None,
    controls: tuple[str, ...],
    column: str | None,
    time: str | None,
    outcome: str | None,
    inverse: bool,
    as_json: bool,
    **flags: str | None,
) -> None:
    """Rate an ANSWER's prediction right, wrong or inconclusive, by what a metric did after the change.

    The result becomes evidence on the edges that the answer used. Run it again as more values come in.
    """
    is_file = _is_file(metric)
    if not is_file and (column or time or metric.lower().endswith(_TABLES)):
        raise InvalidInput(f"There is no file {metric}; check the path.")
    server = connect()
    found = server.call(
        _TRACK,
        answer=answer,
        since=since,
        table=table_from(server, Path(metric), time, flags) if is_file else None,
        metric=column if is_file else metric,
        outcome=outcome,
        inverse=inverse,
        settled=settled,
        controls=list(controls),
    )
    if as_json:
        emit(found)
    else:
        _show(found)


def _is_file(name: str) -> bool:
    try:
        return Path(name).is_file()
    except OSError:
        return False


def _show(found: Json) -> None:
    verdict = found["verdict"]
    said = f"{verdict.capitalize()}. The answer said that {found['outcome']} would go {found['predicted']}."
    show(plain(said), style=f"bold {_COLOURS[verdict]}")
    show(plain(found["summary"]))
    show(plain(f"{found['method']}."))
    show_notes(found["notes"])
    if verdict == "inconclusive":
        show("\nThe model is left as it is. Track it again when there are more values.")
    elif found["edges"]:
        side = "for" if verdict == "right" else "against"
        show(plain(f"This is now evidence {side}: {'; '.join(found['edges'])}."))
    if found["draft"]:
        show(plain(f"A draft awaits review: `becausal model show {shlex.quote(found['draft'])}`."))
