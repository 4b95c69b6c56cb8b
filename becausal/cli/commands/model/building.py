"""Making a draft."""

import shlex
import sys

import click

from becausal.cli.commands.model.drawing import VERSION_FIELDS, show_list
from becausal.cli.output import emit, json_option, note, plain, show
from becausal.cli.server import Json, Server, connect
from becausal.schema.errors import InvalidInput
from becausal.schema.wording import counted

_BUILD = """mutation ($domain: String!, $outcomes: [String!], $horizon: String, $constraints: [String!]) {
  buildModel(domain: $domain, outcomes: $outcomes, horizon: $horizon, constraints: $constraints) { id }
}"""
_PROPOSE = """query ($request: String!) {
  proposedScope(request: $request) { domain outcomes horizon constraints { text } engine notice }
}"""
_DRAFT = f"""query ($name: String!) {{ model(name: $name) {{
  {VERSION_FIELDS}
  variables {{ name }} edges {{ strength }} flags {{ kind message }} leftOut {{ reason count }}
}} }}"""
_URGENT = ("no_evidence", "stand_in")


@click.command("build")
@click.argument("domain", required=False)
@click.option("--outcome", "outcomes", multiple=True, help="What the model should explain. Repeatable.")
@click.option("--horizon", help='How far ahead it looks, such as "6 months".')
@click.option("--constraint", "constraints", multiple=True, help='Such as "churn below 5%". Repeatable.')
@click.option(
    "--describe", "request", metavar="SENTENCE", help="Read the scope from a sentence, and confirm it."
)
@click.option("--yes", is_flag=True, help="Take the scope as it was read, without asking.")
@json_option
def build(request: str | None, yes: bool, as_json: bool, **given: object) -> None:
    """Draft a model from the documents' claims.

    With only a DOMAIN, its last scope is used. Earlier rulings are applied to the new draft.
    """
    if not request and not given["domain"]:
        raise click.UsageError("Give a DOMAIN, or --describe what you want.")
    server = connect()
    scope = _confirmed(server, request, given, yes) if request else given
    version = server.wait(server.call(_BUILD, **scope)["id"])["version"]
    draft = server.call(_DRAFT, name=version)
    counts = {"variable_count": len(draft.pop("variables")), "edge_count": len(edges := draft.pop("edges"))}
    draft["flags"] = [flag for flag in draft["flags"] if flag["kind"] in _URGENT]
    if as_json:
        emit(draft | counts)
    else:
        _show_draft(draft | counts, [edge["strength"] for edge in edges])


def _confirmed(server: Server, request: str, given: Json, yes: bool) -> Json:
    """Flags overrule the sentence."""
    read = server.call(_PROPOSE, request=request)
    engine, notice = read.pop("engine"), read.pop("notice")
    read["constraints"] = [constraint["text"] for constraint in read["constraints"]]
    scope: Json = read | {key: value for key, value in given.items() if value}
    can_ask = not yes and sys.stdin.isatty()
    if not scope["outcomes"] and can_ask:
        answer = click.prompt("Which outcomes should it explain (parted by commas)?", err=True)
        scope["outcomes"] = [name for name in answer.split(",") if name.strip()]
    if not scope["outcomes"]:
        raise InvalidInput("That sentence names no outcome; add one with --outcome.")
    note(f"{notice or ''} Read by {engine} as: {_as_command(scope)}")
    if can_ask:
        click.confirm("Build this?", default=True, abort=True, err=True)
    elif not yes:
        raise InvalidInput(
            "A scope read from a sentence must be confirmed; add --yes, or run the command above."
        )
    return scope


def _as_command(scope: Json) -> str:
    flags = [
        *(("--outcome", name) for name in scope["outcomes"]),
        *([("--horizon", scope["horizon"])] if scope["horizon"] else []),
        *(("--constraint", text) for text in scope["constraints"]),
    ]
    return shlex.join(
        ["becausal", "model", "build", scope["domain"], *(word for flag in flags for word in flag)]
    )


def _show_draft(draft: Json, strengths: list[str]) -> None:
    kinds = ", ".join(
        f"{n} {kind}"
        for kind in ("strong", "moderate", "hypothesis", "contested")
        if (n := strengths.count(kind))
    )
    size = f"{counted(draft['variable_count'], 'variable')} and {counted(draft['edge_count'], 'edge')}"
    show(plain(f"Drafted {draft['version']}: {size}{f' ({kinds})' * bool(kinds)}."))
    show_list("Check", [flag["message"] for flag in draft["flags"]])
    show_list("Left out", [f"{each['count']}, as {each['reason']}" for each in draft["left_out"]])
    version = shlex.quote(draft["version"])
    show(f"\nRead it with `becausal model show {version}`, then `becausal model approve {version}`.")


COMMANDS = (build,)
