"""Imports a folder of decision records. Each is ingested as a document too, and tied to it."""

import datetime as dt
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from becausal.graph import decisions, decisions_index, decisions_writing, documents, versions
from becausal.graph.decisions_writing import Checked
from becausal.graph.ledger import Change
from becausal.ingest.decoding.dates import order_shown_by
from becausal.ingest.jobs import INGEST
from becausal.ingest.readers import read_file
from becausal.reasoning.decisions import amending, checking, indexing, recording, references
from becausal.reasoning.decisions.flagging import flag_reversals
from becausal.reasoning.decisions.recording import as_item
from becausal.reasoning.decisions.records import Record, read_record
from becausal.schema.decisions import (
    Changes,
    DecisionStatus,
    ImportRequest,
    Receipt,
    ReceiptStatus,
    decision_id,
)
from becausal.schema.documents import DateOrder, ReadFailure
from becausal.schema.errors import CallerError, Conflict, InvalidInput
from becausal.schema.ingest import Document, DocumentState, IngestRequest, StoredFile, document_id, source_id
from becausal.workspace import runs
from becausal.workspace.job import Job

_UNDATED = "It states no date, so it is dated as it was first imported."
_UNCLEAR = "Its status is not one that is known, so it is kept as proposed."


class _Filed(NamedTuple):
    file: StoredFile
    record: Record

    @property
    def stem(self) -> str:
        return self.file.name.rpartition(".")[0] or self.file.name


def import_records(job: Job, request: ImportRequest, files: Sequence[StoredFile]) -> list[str]:
    """Returns the names of the files that are not decision records."""
    found, passed_over = [], []
    for file, read in _read(job, request, files):
        if isinstance(read, ReadFailure):
            job.report([as_item(file.name, recording.failure(file.name, InvalidInput(read.error)))])
        elif read:
            found.append(_Filed(file, read))
        else:
            passed_over.append(file.name)
    if found:
        _Archive(job, request, found).run()
    return passed_over


def _read(
    job: Job, request: ImportRequest, files: Sequence[StoredFile]
) -> Iterator[tuple[StoredFile, Record | ReadFailure | None]]:
    for done, file in enumerate(files):
        job.progress("reading files", done, len(files))
        read = next(
            read_file(file.name, job.ws.files.get(file.hash), request.options, job.ws.settings.limits)
        )
        yield file, read if isinstance(read, ReadFailure) else read_record(read, vouched=not request.folder)


class _Archive:
    def __init__(self, job: Job, request: ImportRequest, found: list[_Filed]) -> None:
        self._job, self._ws, self._request, self._found = job, job.ws, request, found
        stated = (each.record.date for each in found if each.record.date)
        self._order: DateOrder | None = request.options.date_order or order_shown_by(stated)

    def run(self) -> None:
        stored = self._ingest()
        receipts = {}
        for done, filed in enumerate(self._found):
            self._job.progress("recording decisions", done, len(self._found))
            try:
                receipts[filed.file.name] = self._take(filed, stored.get(self._document(filed)))
            except CallerError as error:
                receipts[filed.file.name] = recording.failure(
                    filed.stem, type(error)(f"{filed.file.name}: {error}")
                )
        self._job.change("decision.supersede", partial(self._link, receipts))
        flag_reversals(self._ws, [receipt.id for receipt in receipts.values() if receipt.id])
        self._ws.db.write(decisions_index.cite_incidents)
        reported = self._job.reported_keys()
        self._job.report([as_item(*each) for each in receipts.items() if each[0] not in reported])

    def _document(self, filed: _Filed) -> str:
        return document_id(self._request.source, filed.file.name)

    def _ingest(self) -> dict[str, Document]:
        """Claims are read only if they had been: a changed record must not lose them."""
        ids = [self._document(each) for each in self._found]
        claims = any(each.reader for each in documents.by_ids(self._ws.db, ids).values())
        files = tuple(each.file for each in self._found)
        request = IngestRequest(
            source=self._request.source, files=files, claims=claims, options=self._request.options
        )
        self._job.progress("ingesting the records")
        runs.perform_within(self._job, INGEST, request).result_or_raise()
        return documents.by_ids(self._ws.db, ids)

    def _take(self, filed: _Filed, document: Document | None) -> Receipt:
        if document is None:
            raise InvalidInput("it could not be ingested; `becausal ingest` on it says why.")
        key = self._key(filed, document)
        if document.state is not DocumentState.CURRENT:
            notice = f"Its document was {document.state}; `becausal ingest --revive` takes it in again."
            return Receipt(id=None, key=key, status=ReceiptStatus.UNCHANGED, notices=(notice,))
        checked = self._checked(filed, key, document)
        known = decisions.known(self._ws.db, [checked.id]).get(checked.id)
        if known and known.fingerprint == checked.fingerprint:
            return Receipt(id=checked.id, key=key, status=ReceiptStatus.UNCHANGED)
        if known:
            self._job.change("decision.amend", partial(self._amend, checked, document))
            return Receipt(id=checked.id, key=key, status=ReceiptStatus.AMENDED)
        [entry] = indexing.entries(self._ws.embedder, [checked.draft])

        def add(tx: Change) -> Receipt:
            _require_current(tx, document)
            return recording.store(tx, [checked], {checked.fingerprint: entry})[0]

        notices = (_UNDATED,) * (not checked.draft.decided_at) + (_UNCLEAR,) * (not filed.record.status)
        return self._job.change("decision.import", add).model_copy(update={"notices": notices})

    def _key(self, filed: _Filed, document: Document) -> str:
        """Its file's name; with the folder's before it, if another folder has a record of that name."""
        folder = self._request.source.rstrip("/").split("/")
        keys = [
            filed.stem,
            *("/".join([*folder[-depth:], filed.stem]) for depth in range(1, len(folder) + 1)),
        ]
        taken = decisions.by_ids(self._ws.db, map(decision_id, keys))
        for key in keys:
            if (other := taken.get(decision_id(key))) is None or other.document_id == document.id:
                return key
            if other.document and other.rationale == filed.record.rationale:
                raise Conflict(f"it is already imported, as {key}, from another folder; import that one.")
        raise Conflict(f"another decision has the id {filed.stem!r}; rename the file.")

    def _checked(self, filed: _Filed, key: str, document: Document) -> Checked:
        record = filed.record
        fields = {
            "id": key,
            "type": "decision_record",
            "title": record.title,
            "rationale": record.rationale,
            "status": record.status or DecisionStatus.PROPOSED,
            "actor": record.deciders or checking.UNKNOWN_ACTOR,
            "decided_at": self._date(record, document),
            "alternatives": record.alternatives,
        }
        origin = checking.Origin(self._series(filed), document.version_id)
        return checking.begin(checking.parse_draft(fields), origin=origin)

    def _series(self, filed: _Filed) -> str:
        return source_id(f"{self._request.source}/{filed.file.name.rpartition('/')[0]}")

    def _date(self, record: Record, document: Document) -> dt.datetime | None:
        if record.date is None:
            return dt.datetime.combine(document.date, dt.time(), dt.UTC) if document.date else None
        if moment := record.date.under(self._order):
            return moment
        raise InvalidInput(
            "its date may be day first or month first; give --date-order dmy or --date-order mdy."
        )

    def _amend(self, checked: Checked, document: Document, tx: Change) -> None:
        _require_current(tx, document)
        standing, draft = amending.locked(tx, checked.id), checked.draft
        # Those who forgot to mark a reversal once have still not marked it.
        status = None if standing.superseded_by else draft.status
        changes = Changes(
            title=draft.title, rationale=draft.rationale, alternatives=draft.alternatives, status=status
        )
        amending.amend_in(self._ws, tx, standing, "Its record was edited.", changes)
        decisions_writing.set_fingerprint(tx, checked.id, checked.fingerprint)
        if not decisions.known(tx, [checked.id])[checked.id].is_current:
            amending.reindex(self._ws, tx, standing.changed(changes))

    def _link(self, receipts: dict[str, Receipt], tx: Change) -> None:
        """Either record of a pair may be the one that says so."""
        ids = {
            (self._series(each), references.handle(each.stem, is_record=True)): receipts[each.file.name].id
            for each in self._found
        }
        linked = False
        for filed in self._found:
            own, series = receipts[filed.file.name].id, self._series(filed)
            pairs = [(own, ids.get((series, each))) for each in filed.record.supersedes]
            pairs += [(ids.get((series, each)), own) for each in filed.record.superseded_by]
            for later, earlier in pairs:
                if later and earlier and not _are_joined(tx, later, earlier):
                    amending.supersede_in(
                        tx, later, earlier, "The records say that a later one supersedes it."
                    )
                    linked = True
        if not linked:
            tx.nothing_changed()


def _are_joined(tx: Change, one: str, other: str) -> bool:
    return decisions.supersedes(tx, one, other) or decisions.supersedes(tx, other, one)


def _require_current(tx: Change, document: Document) -> None:
    """Takes the lock that forgetting takes, so that no words are copied from a document just erased."""
    if versions.lock(tx, document.source, document.name).state is not DocumentState.CURRENT:
        raise Conflict("its document was forgotten during the import.")
