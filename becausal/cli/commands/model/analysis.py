"""Questions about a model's shape."""

import datetime as dt

import click

from becausal.cli.commands.model.drawing import (
    EDGE_FIELDS,
    as_of_option,
    model_argument,
    show_edge,
    show_list,
)
from becausal.cli.output import emit, json_option, plain, show, show_table
from becausal.cli.server import Json, connect
from becausal.schema.wording import counted

_PATH = f"text variables sign confidence edges {{ {EDGE_FIELDS} }}"
_PATHS = f"""query (
  $name: String!, $cause: String!, $effect: String!, $top: Int!, $asOf: Date, $quotes: Int
) {{
  modelPaths(name: $name, cause: $cause, effect: $effect, top: $top, asOf: $asOf) {{
    version cause effect pathCount mediators confounders adjustmentSet
    positive {{ count total best }} negative {{ count total best }} unsigned {{ count total best }}
    paths {{ {_PATH} }} feedbackPaths {{ {_PATH} }}
  }}
}}"""
_MOST_NAMES = 20


@click.command("paths")
@model_argument
@click.option("--from", "cause", required=True, help="The cause.")
@click.option("--to", "effect", required=True, help="The effect.")
@click.option("--top", default=5, show_default=True, help="How many paths to list. All are counted.")
@as_of_option
@json_option
def paths(name: str, as_of: dt.date | None, as_json: bool, **asked: object) -> None:
    """Show how one variable reaches another, and what to hold fixed to measure it."""
    report = connect().call(_PATHS, name=name, asOf=as_of, quotes=3 if as_json else 1, **asked)
    (emit if as_json else _show_paths)(report)


def _show_paths(report: Json) -> None:
    signs = ", ".join(
        f"{n:,} {sign}" for sign in ("positive", "negative", "unsigned") if (n := report[sign]["count"])
    )
    route = f"from {report['cause']} to {report['effect']} in {report['version']}"
    show(plain(f"{counted(report['path_count'], 'path')} {route}{f' ({signs})' * bool(signs)}."))
    seen: set[tuple[str, str]] = set()
    for remark, listed in (("", report["paths"]), (", through a delayed edge", report["feedback_paths"])):
        for path in listed:
            show("\n" + plain(f"{path['text']}  (confidence {path['confidence']:.2f}{remark})"), style="bold")
            for edge in (edge for edge in path["edges"] if (edge["cause"], edge["effect"]) not in seen):
                seen.add((edge["cause"], edge["effect"]))
                show_edge(edge, indent=2)
    show(f"\nMediators: {_names(report['mediators'])}\nConfounders: {_names(report['confounders'])}")
    held = report["adjustment_set"]
    if held is None:
        show("No set of measurable variables removes the confounding; consider an experiment.")
    else:
        show(plain(f"To measure the effect, hold fixed: {', '.join(held) or 'nothing'}"))


def _names(names: list[str]) -> str:
    more = f" and {len(names) - _MOST_NAMES} more" if names[_MOST_NAMES:] else ""
    return plain(", ".join(names[:_MOST_NAMES]) + more) or "none"


@click.command("levers")
@model_argument
@click.option("--top", default=15, show_default=True, type=click.IntRange(1), help="How many.")
@json_option
def levers(name: str, top: int, as_json: bool) -> None:
    """Rank the variables by their influence on the outcomes."""
    query = "query ($name: String!) { modelLevers(name: $name) { name influence controllable } }"
    ranked = connect().call(query, name=name)[:top]
    if as_json:
        for lever in ranked:
            emit(lever)
        return
    rows = ([lever["name"], f"{lever['influence']:.1%}", "yes" * lever["controllable"]] for lever in ranked)
    show_table(
        ["Variable", "Influence", "Controllable"], rows, empty="Nothing in this model leads to an outcome."
    )


@click.command("clusters")
@model_argument
@json_option
def clusters(name: str, as_json: bool) -> None:
    """Group the variables that belong together."""
    found = connect().call("query ($name: String!) { modelClusters(name: $name) }", name=name)
    for variables in found:
        if as_json:
            emit({"variables": variables})
        else:
            show_list(plain(f"{variables[0]} ({counted(len(variables), 'variable')})"), [_names(variables)])
    if not found and not as_json:
        show("This model has no edges, so it has no clusters.")


COMMANDS = (paths, levers, clusters)
