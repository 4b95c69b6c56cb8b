"""Groups copies of one text, so that a forwarded memo is not taken for corroboration."""

from collections.abc import Callable
from functools import lru_cache, partial

from becausal.graph import copies, documents
from becausal.graph.database import Row, Transaction
from becausal.graph.ledger import Change
from becausal.ingest.likeness import are_copies, may_be_copies
from becausal.schema.access import Caller, Role
from becausal.schema.ingest import Document
from becausal.workspace import Workspace

_VERSIONS_AT_ONCE = 500


def group_copies(ws: Workspace) -> None:
    """Compare every version that no one has compared yet.

    This follows the commit of a version, so that two workers taking in copies at once still see each other's.
    """
    text = lru_cache(maxsize=32)(partial(copies.text_of, ws.db))
    while versions := copies.uncompared(ws.db, _VERSIONS_AT_ONCE):
        pairs = {pair for version in versions for pair in _copies_of(version, text)}
        ws.db.write(partial(_record, versions=versions, pairs=pairs))


def _copies_of(version: Row, text: Callable[[str], str]) -> list[tuple[str, str]]:
    return [
        (min(version["document"], other["document"]), max(version["document"], other["document"]))
        for other in version["others"]
        if other["document"] != version["document"]
        and may_be_copies(version["sketch"], other["sketch"] or "")
        and are_copies(text(version["version"]), text(other["version"]))
    ]


def _record(tx: Transaction, versions: list[Row], pairs: set[tuple[str, str]]) -> None:
    copies.relink(tx, [version["document"] for version in versions if version["was_linked"]], pairs)
    copies.mark_compared(tx, [version["version"] for version in versions])


def mark_summary(ws: Workspace, caller: Caller, name: str, is_summary: bool) -> Document:
    """Say whether a document only sums up others. The mark holds for its later versions too."""
    caller.require(Role.REVIEWER)
    document = documents.named(ws.db, name)

    def mark(tx: Change) -> Document:
        copies.mark_summary(tx.transaction, document.id, is_summary)
        tx.about(document.id, is_summary=is_summary)
        return documents.by_ids(tx, [document.id])[document.id]

    return ws.change(caller, "document.mark", mark)
