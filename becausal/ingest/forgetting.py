"""Forgets a document: withdraws it from search and claims and, if asked, erases its words."""

from becausal.graph import (
    answers,
    copies,
    decisions_writing,
    documents,
    forgetting,
    incidents,
    research,
    versions,
)
from becausal.graph.ledger import Change
from becausal.ingest.variables.service import link_variables
from becausal.runtime.cache import purge_replies
from becausal.schema.access import Caller, Role
from becausal.schema.ingest import Document, DocumentState, Forgotten, IngestResult, IngestStatus, document_id
from becausal.workspace import Workspace
from becausal.workspace.job import Job


def forget(ws: Workspace, caller: Caller, name: str, *, erase: bool = False) -> Forgotten:
    """Harmless to repeat, which also finishes an erasure that was cut short."""
    caller.require(Role.ADMIN if erase else Role.REVIEWER)
    document = documents.named(ws.db, name, prefer_current=False)
    group = documents.by_ids(ws.db, (member["id"] for member in copies.group_of(ws.db, document.id)))
    if erase:
        ws.change(caller, "document.erase", lambda tx: _erase(tx, document))
        for file_hash in forgetting.originals(ws.db, document.id):
            ws.files.remove(file_hash)
        purge_replies(ws.redis)
    else:
        ws.change(caller, "document.forget", lambda tx: _withdraw(tx, document))
    link_variables(ws)
    return Forgotten(
        document=documents.by_ids(ws.db, [document.id])[document.id],
        flagged_edges=tuple(forgetting.leaning_edges(ws.db, document.id)),
        copies=tuple(
            copy
            for copy in group.values()
            if copy.id != document.id and (erase or copy.state is DocumentState.CURRENT)
        ),
    )


def withdraw_missing(job: Job, source: str, name: str) -> None:
    """For a document that has gone from its source. It returns if the source has it again."""

    def remove(tx: Change) -> None:
        if versions.lock(tx, source, name).state is DocumentState.CURRENT:
            forgetting.withdraw(tx, document_id(source, name), DocumentState.REMOVED)
        tx.about(document_id(source, name))

    result = IngestResult(document=name, status=IngestStatus.REMOVED)
    job.change("document.remove", remove, item=lambda _: (name, result.model_dump(mode="json")))


def _withdraw(tx: Change, document: Document) -> None:
    if versions.lock(tx, document.source, document.name).state in (
        DocumentState.WITHDRAWN,
        DocumentState.ERASED,
    ):
        tx.nothing_changed()
    else:
        forgetting.withdraw(tx, document.id, DocumentState.WITHDRAWN)
        decisions_writing.forget(tx, document.id)
        tx.about(document.id)


def _erase(tx: Change, document: Document) -> None:
    if versions.lock(tx, document.source, document.name).state is DocumentState.ERASED:
        tx.nothing_changed()
    else:
        forgetting.withdraw(tx, document.id, DocumentState.ERASED)
        erased = forgetting.erase(tx, document.id)
        incidents.erase(tx, erased)
        decisions_writing.forget(tx, document.id, erase=True)
        answers.erase_narratives(tx, erased)
        research.erase_prose(tx, erased)
        tx.about(document.id, *erased)
