from typing import Any

import click

from becausal.cli.output import emit, json_option, plain, show, show_table
from becausal.cli.paging import PAGE_INFO, pages
from becausal.cli.server import connect

_MARK = """mutation ($name: String!, $summary: Boolean!) {
  markSummary(name: $name, isSummary: $summary) { document: name isSummary }
}"""
_DOCUMENTS = f"""query ($source: String, $first: Int!, $after: String) {{
  documents(source: $source, first: $first, after: $after) {{ {PAGE_INFO} nodes {{
    id source document: name state versions title format date dateOrigin isSummary independentSource
    unreadPages reader ingestedAt
  }} }}
}}"""


@click.group("documents")
def command() -> None:
    """See the stored documents."""


@command.command()
@click.argument("names", metavar="DOCUMENT...", nargs=-1, required=True)
@click.option(
    "--summary/--no-summary", required=True, default=None, help="Whether they only sum up other documents."
)
@json_option
def mark(names: tuple[str, ...], summary: bool, as_json: bool) -> None:
    """Mark summaries, which add no independent source to an edge."""
    server = connect()
    for name in names:
        marked = server.call(_MARK, name=name, summary=summary)
        if as_json:
            emit(marked)
        else:
            show(f"{plain(marked['document'])} is {'' if summary else 'not '}a summary.")


@command.command("list")
@click.option("--source", help="Only this source's.")
@json_option
def list_documents(source: str | None, as_json: bool) -> None:
    """List the stored documents."""
    documents = pages(connect(), _DOCUMENTS, source=source)
    if as_json:
        for document in documents:
            emit(document)
    else:
        _show(list(documents))


def _show(documents: list[dict[str, Any]]) -> None:
    names = {document["id"]: document["document"] for document in documents}
    several = len({document["source"] for document in documents}) > 1

    def row(document: dict[str, Any]) -> list[object]:
        date = (
            f"{document['date']} ({document['date_origin'].replace('_', ' ')})"
            if document["date"]
            else "unknown"
        )
        cells = [
            document["document"],
            date,
            document["versions"],
            _remarks(document, names),
        ]
        return [*cells, *([document["source"]] if several else [])]

    columns = ["Document", "Date", "Version", "Remarks", *(["Source"] if several else [])]
    show_table(columns, map(row, documents), empty="No documents yet; add some with `becausal ingest PATH`.")


def _remarks(document: dict[str, Any], names: dict[str, str]) -> str:
    origin = document["independent_source"]
    remarks = {
        document["state"]: document["state"] != "current",
        "summary": document["is_summary"],
        f"copy of {names.get(origin, 'another document')}": origin not in (None, document["id"]),
        f"unread pages: {', '.join(map(str, document['unread_pages']))}": document["unread_pages"],
    }
    return "; ".join(remark for remark, holds in remarks.items() if holds)
