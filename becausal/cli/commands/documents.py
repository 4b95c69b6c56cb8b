from collections.abc import Iterator
from itertools import count
from typing import Any

import click

from becausal.cli.output import emit, json_option, show_table
from becausal.cli.server import Server, connect

_PAGE = 1000
_DOCUMENTS = """query ($source: String, $skip: Int!, $limit: Int!) {
  documents(source: $source, skip: $skip, limit: $limit) {
    id source document: name state versions title format date dateOrigin isSummary independentSource
    unreadPages reader ingestedAt
  }
}"""


@click.command("documents")
@click.option("--source", help="Only this source's.")
@json_option
def command(source: str | None, as_json: bool) -> None:
    """List the stored documents."""
    documents = _every(connect(), source)
    if as_json:
        for document in documents:
            emit(document)
    else:
        _show(list(documents))


def _every(server: Server, source: str | None) -> Iterator[dict[str, Any]]:
    for skip in count(0, _PAGE):
        yield from (page := server.call(_DOCUMENTS, source=source, skip=skip, limit=_PAGE))
        if len(page) < _PAGE:
            return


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
            document["title"],
            date,
            document["versions"],
            _remarks(document, names),
        ]
        return [*cells, *([document["source"]] if several else [])]

    columns = ["Document", "Title", "Date", "Version", "Remarks", *(["Source"] if several else [])]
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
