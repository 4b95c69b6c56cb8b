"""Looking at a model."""

import datetime as dt

import click

from becausal.cli.citations import EVIDENCE_FIELDS, location
from becausal.cli.commands.model.drawing import (
    EDGE_FIELDS,
    VERSION_FIELDS,
    as_of_option,
    model_argument,
    show_edge,
    show_list,
)
from becausal.cli.output import emit, json_option, plain, show, show_table
from becausal.cli.paging import PAGE_INFO, pages
from becausal.cli.server import Json, connect
from becausal.schema.errors import NotFound
from becausal.schema.wording import counted

_MODEL = f"""query ($name: String!, $asOf: Date, $quotes: Int) {{ model(name: $name, asOf: $asOf) {{
  {VERSION_FIELDS} identities nextSteps
  variables {{
    name isOutcome controllable good type measurement definition dataSource
    definedIn {{ {EVIDENCE_FIELDS} }} measuredIn {{ {EVIDENCE_FIELDS} }}
    members {{ name opposite narrower broader }}
  }}
  edges {{ {EDGE_FIELDS} }}
  loops {{ name kind text variables }} flags {{ kind message nextStep variables }}
  leftOut {{ reason count examples }}
}} }}"""
_ONE_SITTING = 40
_QUOTES_IN_DETAIL = 5


@click.command("list")
@click.argument("domain", required=False)
@json_option
def list_models(domain: str | None, as_json: bool) -> None:
    """List versions, the newest first."""
    query = f"""query ($domain: String, $first: Int!, $after: String) {{
      models(domain: $domain, first: $first, after: $after) {{ nodes {{ {VERSION_FIELDS} }} {PAGE_INFO} }}
    }}"""
    models = list(pages(connect(), query, domain=domain))
    if as_json:
        for model in models:
            emit(model)
        return
    rows = (
        [m["version"], m["status"], m["created_at"][:10], m["approved_by"], ", ".join(m["scope"]["outcomes"])]
        for m in models
    )
    empty = "No models yet; try `becausal model build DOMAIN --outcome NAME`."
    show_table(["Version", "Status", "Made", "Approved by", "Outcomes"], rows, empty=empty)


@click.command("show")
@model_argument
@click.option(
    "--variable", help="Only the edges of variables with these letters in a name, with more quotes."
)
@click.option(
    "--all", "in_full", is_flag=True, help=f"Every edge and flag, not only the first {_ONE_SITTING}."
)
@as_of_option
@json_option
def show_model(name: str, variable: str | None, in_full: bool, as_of: dt.date | None, as_json: bool) -> None:
    """Show a model: its variables, its edges with their quotes, and what to check."""
    quotes = None if as_json else _QUOTES_IN_DETAIL if variable else 1
    model = connect().call(_MODEL, name=name, asOf=as_of, quotes=quotes)
    if variable:
        model = _around(model, variable.casefold())
    if as_json:
        emit(model)
    else:
        _show(model, None if in_full else _ONE_SITTING)


def _around(model: Json, letters: str) -> Json:
    def called(variable: Json) -> bool:
        return any(letters in each["name"].casefold() for each in (variable, *variable["members"]))

    variables = list(filter(called, model["variables"]))
    if not (names := {variable["name"] for variable in variables}):
        raise NotFound(
            f"{model['version']} has no variable like {letters!r}; leave out --variable to see them all."
        )
    touching = {
        key: [each for each in model[key] if names & set(each["variables"])] for key in ("flags", "loops")
    }
    edges = [edge for edge in model["edges"] if names & {edge["cause"], edge["effect"]}]
    return model | touching | {"variables": variables, "edges": edges, "left_out": [], "next_steps": []}


def _show(model: Json, most: int | None) -> None:
    _show_heading(model)
    edges = model["edges"][:most]
    named = {name for edge in edges for name in (edge["cause"], edge["effect"])}
    whole = len(edges) == len(model["edges"])
    variables = [v for v in model["variables"] if whole or v["is_outcome"] or v["name"] in named]
    show_table(
        ["Variable", "Role", "Measurement", "Definition and data", "Also called"], map(_row, variables)
    )
    for edge in edges:
        show()
        show_edge(edge)
    if not whole:
        show(f"\n… and {counted(len(model['edges']) - len(edges), 'more edge')}; use --all or --variable.")
    show_list("Identities", model["identities"])
    show_list("Loops", [f"{loop['name']} ({loop['kind']}): {loop['text']}" for loop in model["loops"]], most)
    show_list(
        "Flags", [flag["message"] for flag in model["flags"] if flag["kind"] not in ("weak", "loop")], most
    )
    show_list(
        "Left out", [f"{o['count']}, as {o['reason']}, such as {o['examples'][0]}" for o in model["left_out"]]
    )
    show_list("Next steps", model["next_steps"])


def _show_heading(model: Json) -> None:
    scope = model["scope"]
    approval = (
        f", approved by {model['approved_by']} on {model['approved_at'][:10]}" if model["approved_at"] else ""
    )
    show(plain(f"{model['version']}: {model['status']}{approval}"), style="bold")
    size = f"{counted(len(model['variables']), 'variable')} and {counted(len(model['edges']), 'edge')}"
    facts = (
        f"{size}, by {model['engine']}",
        scope["horizon"] and f"Horizon: {scope['horizon']}",
        *(
            f"Constraint: {limit['text']}{'' if limit['variable'] else ' (in words only)'}"
            for limit in scope["constraints"]
        ),
    )
    show("\n".join(plain(fact) for fact in facts if fact) + "\n")


def _row(variable: Json) -> list[str]:
    roles = (
        "outcome" * variable["is_outcome"],
        "lever" * variable["controllable"],
        variable["good"] and f"{variable['good']} is good",
    )
    definition = variable["definition"] or _quoted(variable["defined_in"])
    source = variable["data_source"] or _quoted(variable["measured_in"])
    others = [
        f"{member['name']}{' (opposite)' * member['opposite']}"
        for member in variable["members"]
        if member["name"].casefold() != variable["name"].casefold()
    ]
    return [
        variable["name"],
        ", ".join(filter(None, roles)),
        variable["measurement"],
        " ".join(dict.fromkeys((definition, source))),
        ", ".join(sorted(others, key=len)[:2]) + (f" and {len(others) - 2} more" if others[2:] else ""),
    ]


def _quoted(evidence: Json | None) -> str:
    return f"“{evidence['quote']}” ({location(evidence)})" if evidence and evidence["quote"] else ""


COMMANDS = (list_models, show_model)
