import click

from becausal.cli.output import emit, json_option, plain, show, show_table
from becausal.cli.paging import PAGE_INFO, pages
from becausal.cli.server import connect
from becausal.schema.errors import BecausalError


@click.group("audit")
def command() -> None:
    """Read and check the ledger of changes."""


@command.command()
@click.option("--head", help="A head that you saved earlier; the chain must still hold it.")
@json_option
def verify(head: str | None, as_json: bool) -> None:
    """Check that no entry, and no record that one sealed, was changed."""
    query = "query ($head: String) { verifyAudit(head: $head) { intact entries head problems } }"
    report = connect().call(query, head=head)
    if as_json:
        emit(report)
    elif report["intact"]:
        show(f"Intact. Entries: {report['entries']:,}. Head: {report['head']}")
    else:
        show("\n".join(map(plain, report["problems"])), style="red")
    if not report["intact"]:
        raise BecausalError(f"The ledger is not intact. {report['problems'][0]}")


@command.command("list")
@click.option("--subject", help="Only entries about this id.")
@click.option("--top", type=click.IntRange(1), default=50, show_default=True, help="How many.")
@json_option
def list_entries(subject: str | None, top: int, as_json: bool) -> None:
    """List the latest entries, newest first."""
    query = f"""query ($subject: ID, $first: Int!, $after: String) {{
      auditEntries(subject: $subject, first: $first, after: $after) {{
        nodes {{ id sequence at actor action subjects details hash }} {PAGE_INFO}
      }}
    }}"""
    entries = list(pages(connect(), query, top, subject=subject))
    if as_json:
        for entry in entries:
            emit(entry)
        return
    rows = (
        [e["sequence"], e["at"][:19], e["actor"], e["action"], next(iter(e["subjects"]), "")] for e in entries
    )
    show_table(["#", "When (UTC)", "Who", "What", "To"], rows, empty="No entries.")
