"""Forgets a document: withdraws it from search and claims and, if asked, erases its words."""

from becausal.graph import copies, documents, forgetting, versions
from becausal.graph.ledger import Change
from becausal.schema.access import Caller, Role
from becausal.schema.ingest import Document, DocumentState, Forgotten
from becausal.workspace import Workspace


def forget(ws: Workspace, caller: Caller, name: str, *, erase: bool = False) -> Forgotten:
    """Harmless to repeat, which also finishes an erasure that was cut short."""
    caller.require(Role.ADMIN if erase else Role.REVIEWER)
    document = documents.named(ws.db, name)
    group = documents.by_ids(ws.db, (member["id"] for member in copies.group_of(ws.db, document.id)))
    if erase:
        ws.change(caller, "document.erase", lambda tx: _erase(tx, document))
        for file_hash in forgetting.originals(ws.db, document.id):
            ws.files.remove(file_hash)
    else:
        ws.change(caller, "document.forget", lambda tx: _withdraw(tx, document))
    return Forgotten(
        document=documents.by_ids(ws.db, [document.id])[document.id],
        copies=tuple(
            copy
            for copy in group.values()
            if copy.id != document.id and (erase or copy.state is DocumentState.CURRENT)
        ),
    )


def _withdraw(tx: Change, document: Document) -> None:
    if versions.lock(tx, document.source, document.name).state in (
        DocumentState.WITHDRAWN,
        DocumentState.ERASED,
    ):
        tx.nothing_changed()
    else:
        forgetting.withdraw(tx, document.id, DocumentState.WITHDRAWN)
        tx.about(document.id)


def _erase(tx: Change, document: Document) -> None:
    if versions.lock(tx, document.source, document.name).state is DocumentState.ERASED:
        tx.nothing_changed()
    else:
        forgetting.withdraw(tx, document.id, DocumentState.ERASED)
        tx.about(document.id, *forgetting.erase(tx, document.id))
