"""Testing a model against data, and asking an LLM what it lacks."""

import shlex
from collections.abc import Iterator
from pathlib import Path

import click

from becausal.cli.commands.model.drawing import show_list
from becausal.cli.files import encoded, largest_file_mb, options_from, read_options, select
from becausal.cli.output import emit, json_option, note, plain, show
from becausal.cli.server import Json, connect
from becausal.schema.errors import InvalidInput
from becausal.schema.validation import MOST_CALLS, USUAL_CALLS
from becausal.schema.wording import counted
from becausal.schema.worldmodel import arrow

_VALIDATE = """mutation (
  $model: String, $name: String!, $content: Base64!, $columns: [ColumnMatch!], $slopes: Boolean!,
  $options: ReadOptions
) { validateModel(
  model: $model, name: $name, content: $content, columns: $columns, slopes: $slopes, options: $options
) { id } }"""
_SUGGEST = "mutation ($model: String, $calls: Int!) { suggestEdges(model: $model, maxCalls: $calls) { id } }"
_VERDICTS = {True: ("agrees", "green"), False: ("disagrees", "red"), None: ("cannot tell", "yellow")}
_MOST_LISTED = 15


@click.command("validate")
@click.argument("names", nargs=-1, metavar="[MODEL]")
@click.argument("data", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--column",
    "pairs",
    multiple=True,
    metavar="VARIABLE=COLUMN",
    help="Where their names differ. Repeatable.",
)
@click.option("--slopes", is_flag=True, help="Give every size in the table's units, and none in per cent.")
@read_options
@json_option
def validate(
    names: tuple[str, ...],
    data: Path,
    pairs: tuple[str, ...],
    slopes: bool,
    as_json: bool,
    **flags: str | None,
) -> None:
    """Test a model against a CSV or Excel table, and size its edges. Needs the pywhy extra.

    The results go into a draft. MODEL may be left out where there is one domain.
    """
    if len(names) > 1:
        raise click.UsageError("Give one MODEL and one DATA file.")
    request = {"columns": list(map(_column, pairs)), "slopes": slopes, "options": options_from(**flags)}
    server = connect()
    for name, problem in select(data, largest_file_mb(server)).refused.items():
        raise InvalidInput(f"{name}: {problem}")
    run = server.call(
        _VALIDATE, model=next(iter(names), None), name=data.name, content=encoded(data), **request
    )
    report = server.wait(run["id"])
    if as_json:
        emit(report)
    else:
        _show_validation(report)


def _column(pair: str) -> Json:
    variable, equals, column = pair.partition("=")
    if not equals:
        raise click.UsageError(f"--column takes VARIABLE=COLUMN, and {pair[:80]!r} has no '='.")
    return {"variable": variable.strip(), "column": column.strip()}


def _show_validation(report: Json) -> None:
    show(plain(f"{report['table']}: {counted(report['rows'], 'row')}, tested by {report['engine']}."))
    show_list("Columns", list(_matching(report)))
    if report["estimates"]:
        show("\nEdges, with 95% intervals", style="bold")
    for estimate in report["estimates"]:
        _show_estimate(estimate)
    untested = sorted(report["untested"], key=lambda edge: _lacks_a_column(edge, report))
    show_list("Not tested", [f"{e['cause']} → {e['effect']}: {e['reason']}" for e in untested], _MOST_LISTED)
    show_list("Independencies", list(_independencies(report["independencies"])), _MOST_LISTED)
    show_list("Links in the data that the model lacks", list(map(_link, report["discovered"])), _MOST_LISTED)
    show_list("Notes", report["notes"])
    version = shlex.quote(report["version"])
    if report["estimates"]:
        show(f"\nThe results are in {version}; answers use them after `becausal model approve {version}`.")
    else:
        show(f"\nNo edge could be estimated, so {version} is unchanged.")


def _matching(report: Json) -> Iterator[str]:
    yield ", ".join(
        match["variable"] + f" = {match['column']}" * (match["variable"] != match["column"])
        for match in report["columns"]
    )
    for label, names in (
        ("No column for", report["unmatched_variables"]),
        ("Unused", report["unmatched_columns"]),
    ):
        if names:
            more = f" and {len(names) - _MOST_LISTED} more" * (len(names) > _MOST_LISTED)
            yield f"{label}: {', '.join(names[:_MOST_LISTED])}{more}"
    if report["unmatched_variables"] and report["unmatched_columns"]:
        yield "Pair them with --column VARIABLE=COLUMN."


def _lacks_a_column(edge: Json, report: Json) -> bool:
    return edge["cause"] in report["unmatched_variables"] or edge["effect"] in report["unmatched_variables"]


def _show_estimate(estimate: Json) -> None:
    from rich.text import Text

    ends = plain(f"{estimate['cause']} {arrow(estimate['sign'])} {estimate['effect']}")
    show(Text.assemble("  ", (ends, "bold"), "  ", _VERDICTS[estimate["agrees"]]))
    passed = [refutation["name"] for refutation in estimate["refutations"] if refutation["passed"]]
    lines = (
        estimate["finding"],
        passed and f"Survives {', '.join(passed)}.",
        f"Not taken as its size: {estimate['unsized']}." if estimate["unsized"] else "Taken as its size.",
    )
    show("\n".join(f"    {plain(line)}" for line in lines if line))


def _independencies(tests: list[Json]) -> Iterator[str]:
    violated = [test for test in tests if test["violated"]]
    if not tests:
        yield "The model implies none that this table can test."
        return
    yield f"{len(violated)} of the {len(tests)} tested failed, allowing for the number of tests."
    for test in violated:
        given = f" with {', '.join(test['given'])} held fixed" * bool(test["given"])
        left = "" if test["correlation"] is None else f"correlation {test['correlation']:.2f}, "
        chance = "p < 0.001" if test["p_value"] < 0.001 else f"p = {test['p_value']:.3f}"
        yield f"{' and '.join(test['variables'])} are related{given} ({left}{chance})"


def _link(edge: Json) -> str:
    drawn = f"{edge['cause']} {arrow(edge['sign'])} {edge['effect']}"
    return f"{drawn}, {'though the direction is a guess' if edge['directed'] else 'or the other way round'}"


@click.command("suggest")
@click.argument("name", metavar="[MODEL]", required=False)
@click.option(
    "--max-calls",
    type=click.IntRange(1, MOST_CALLS),
    default=USUAL_CALLS,
    show_default=True,
    help="The most calls to make to the LLM.",
)
@json_option
def suggest(name: str | None, max_calls: int, as_json: bool) -> None:
    """Ask the LLM for missing edges and confounders. Needs the pywhy extra.

    They enter a draft as uncited hypotheses, and approval leaves out those that no reviewer accepted.
    """
    server = connect()
    found = server.wait(server.call(_SUGGEST, model=name, calls=max_calls)["id"])
    if as_json:
        emit(found)
    else:
        _show_suggestions(found)


def _show_suggestions(found: Json) -> None:
    edges, version = found["edges"], shlex.quote(found["version"])
    calls = counted(found["calls"], "call")
    show(plain(f"{found['engine']} suggests {counted(len(edges), 'edge')}, after {calls}."))
    show_list("Uncited hypotheses", [f"{edge['cause']} {arrow(None)} {edge['effect']}" for edge in edges])
    show_list("New variables, marked as latent", found["confounders"])
    if edges:
        show(
            f"\nAccept one, with its sign, by `becausal model edge flip {version} CAUSE EFFECT --sign +`. "
            f"Approving {version} leaves out the rest."
        )
    for remark in found["notes"]:
        note(remark)


COMMANDS = (validate, suggest)
