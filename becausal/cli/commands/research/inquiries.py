import click

from becausal.cli.commands.research import showing
from becausal.cli.output import emit, json_option, note, show_table
from becausal.cli.paging import PAGE_INFO, pages
from becausal.cli.server import connect
from becausal.schema.errors import BecausalError, NotFound

_START = "mutation ($text: String!) { startResearch(text: $text) { id dossiers { runId } } }"
_LIST = f"""query ($first: Int!, $after: String) {{ inquiries(first: $first, after: $after) {{
  nodes {{ inquiry: id question state askedBy askedAt dossiers {{ id side state sources }} }} {PAGE_INFO}
}} }}"""


@click.command()
@click.argument("text")
@json_option
def start(text: str, as_json: bool) -> None:
    """Research a question with two sides, such as "Should we raise prices?"."""
    server = connect()
    started = server.call(_START, text=text)
    try:
        for dossier in started["dossiers"]:
            server.wait(dossier["run_id"])
    except (BecausalError, KeyboardInterrupt):
        note(f"`becausal research show {started['id']}` shows what there is so far.")
        raise
    (emit if as_json else showing.show_inquiry)(showing.fetch_inquiry(server, started["id"]))


@click.command("list")
@click.option("--top", type=click.IntRange(1), default=50, show_default=True, help="How many to list.")
@json_option
def list_inquiries(top: int, as_json: bool) -> None:
    """List the inquiries, newest first."""
    found = list(pages(connect(), _LIST, top))
    if as_json:
        for inquiry in found:
            emit(inquiry)
        return
    rows = (
        [
            i["inquiry"],
            i["asked_at"][:10],
            i["question"],
            i["state"].replace("_", " "),
            *(d["sources"] for d in i["dossiers"]),
        ]
        for i in found
    )
    columns = ["Inquiry", "Asked", "Question", "State", "Sources for", "Against"]
    show_table(columns, rows, empty="Nothing has been researched yet; try `becausal research start`.")


@click.command("show")
@click.argument("id", metavar="INQUIRY|DOSSIER")
@click.option("--finding", "label", metavar="LABEL", help="Show this finding, such as T3, in its source.")
@json_option
def show_one(id: str, label: str | None, as_json: bool) -> None:
    """Both sides of an inquiry; or one dossier in full, with its plan and history."""
    server = connect()
    inquiry = showing.fetch_inquiry(server, id)
    dossier = next((each for each in inquiry["dossiers"] if each["id"] == id), None)
    if label:
        findings = (finding for each in inquiry["dossiers"] for finding in each["findings"])
        finding = next((each for each in findings if each["label"] == label.upper()), None)
        if finding is None:
            raise NotFound(f"Neither dossier holds {label[:80]}; see `becausal research show {id}`.")
        context = showing.fetch_context(server, finding)
        if as_json:
            emit(finding | {"in_context": context})
        else:
            showing.show_in_context(finding, context)
    elif as_json:
        emit(dossier or inquiry)
    elif dossier:
        showing.show_dossier(dossier)
    else:
        showing.show_inquiry(inquiry)


COMMANDS = (start, list_inquiries, show_one)
