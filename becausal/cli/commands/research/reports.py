from itertools import groupby
from pathlib import Path

import click

from becausal.cli.commands.research import showing
from becausal.cli.decisions import with_own_ids
from becausal.cli.output import emit, json_option, plain, show
from becausal.cli.saving import write
from becausal.cli.server import Json, connect
from becausal.schema.errors import InvalidInput

_REPORT = f"""query ($id: ID!, $format: BriefFormat!) {{ report(inquiry: $id) {{
  id leaning engine notices createdAt decisionIds statements {{ {showing.STATEMENT} }}
  report: brief(format: $format)
}} }}"""
_DECIDE = """mutation ($id: ID!, $follows: Side!, $rationale: String!) {
  decideInquiry(id: $id, follows: $follows, rationale: $rationale) { id key title }
}"""
_FORMATS = {".md": "markdown", ".markdown": "markdown", ".html": "html", ".htm": "html"}
_TITLES = showing.TITLES | {
    "conflicts": "Conflicts",
    "assessment": "Assessment",
    "would_change": "What would change it",
}


@click.command()
@click.argument("id", metavar="INQUIRY")
@click.option(
    "--output", type=click.Path(dir_okay=False, path_type=Path), help="Write it to a .md or .html file."
)
@json_option
def report(id: str, output: Path | None, as_json: bool) -> None:
    """The synthesis of an inquiry's two dossiers, once both are approved."""
    if (form := _FORMATS.get(output.suffix.lower()) if output else "markdown") is None:
        raise InvalidInput("The ending of --output tells the format; use .md or .html.")
    server = connect()
    inquiry = showing.fetch_inquiry(server, id)
    if inquiry["synthesis_run_id"]:
        server.wait(inquiry["synthesis_run_id"])
    found = server.call(_REPORT, id=id, format=form)
    if output:
        write(output, found["report"].encode())
    if as_json:
        emit({"inquiry": inquiry["inquiry"], **found})
    elif output:
        show(plain(f"Wrote {output}."))
    else:
        _show(inquiry, found)


def _show(inquiry: Json, found: Json) -> None:
    show(plain(inquiry["question"]), style="bold")
    positions = {dossier["side"]: f": {dossier['position']}" for dossier in inquiry["dossiers"]}
    for section, statements in groupby(found["statements"], key=lambda statement: statement["section"]):
        showing.heading(_TITLES[section] + positions.get(section, ""))
        showing.show_statements(list(statements))
    showing.show_gaps(found["notices"])
    decide = f'becausal research decide {inquiry["inquiry"]} --follows thesis|antithesis --rationale "…"'
    decided = ", ".join(found["decision_ids"])
    show(f"\nDecided in {decided}." if decided else f"\nRecord what you decide: {decide}", style="dim")


@click.command()
@click.argument("id", metavar="INQUIRY")
@click.option(
    "--follows", type=click.Choice(["thesis", "antithesis"]), required=True, help="The side that was chosen."
)
@click.option("--rationale", required=True, help="Why.")
@json_option
def decide(id: str, follows: str, rationale: str, as_json: bool) -> None:
    """Record the decision that followed a report."""
    decision = with_own_ids(connect().call(_DECIDE, id=id, follows=follows, rationale=rationale))
    if as_json:
        emit(decision)
    else:
        lineage = f"becausal lineage {decision['node_id']}"
        show(plain(f"Recorded “{decision['title']}”. `{lineage}` shows its quotes."))


COMMANDS = (report, decide)
