"""Takes stored files in: each document in one transaction, reported in that same transaction."""

from collections.abc import Iterable, Iterator
from itertools import islice

from becausal.graph import documents, versions
from becausal.graph.documents import FileRead
from becausal.graph.ledger import Change
from becausal.graph.versions import Draft
from becausal.ingest import processing
from becausal.ingest.copies import group_copies
from becausal.ingest.findings import store_findings
from becausal.ingest.likeness import sketch
from becausal.ingest.readers import read_file
from becausal.ingest.rereading import reread_document
from becausal.schema.base import content_hash
from becausal.schema.documents import ParsedDocument, ReadFailure
from becausal.schema.errors import NotFound
from becausal.schema.ingest import (
    LONGEST_NAME,
    Document,
    DocumentState,
    IngestRequest,
    IngestResult,
    IngestStatus,
    StoredFile,
    document_id,
    file_id,
    fingerprint,
)
from becausal.schema.runs import Json
from becausal.workspace.job import Job

_RECORDS_AT_ONCE = 500


class Intake:
    """One pass over a request's files. Each document becomes one item of the run, an `IngestResult`."""

    def __init__(self, job: Job, request: IngestRequest, *, report_unchanged: bool = True) -> None:
        self._job, self._ws, self._request = job, job.ws, request
        self._reader = job.ws.reader.name if request.claims else None
        self._reported = job.reported_keys()
        self._report_unchanged = report_unchanged
        self.file_of: dict[str, str] = {}
        """The file in which each document was met."""
        self.failed_files: set[str] = set()
        self.unchanged = 0
        self._drafts: list[Draft] = []
        self._plain_results: list[tuple[str, Json]] = []
        self._files_read: list[FileRead] = []
        self._holding_erased: set[str] = set()
        self._files_done = 0

    def run(self) -> None:
        files = self._request.files
        settled = documents.settled_files(self._ws.db, {self._id(file): self._marks(file) for file in files})
        for file in files:
            self._show_progress()
            if file.name in settled:
                for name in settled[file.name]:
                    self.file_of[name] = file.name
                    self._note(_content(file), IngestResult(document=name, status=IngestStatus.UNCHANGED))
            else:
                self._take_file(file)
            self._files_done += 1
        self._flush()
        # Only now: until then, a resumed run or an identical file may need them.
        for file_hash in self._holding_erased:
            self._ws.files.remove(file_hash)

    def fail(self, file: str, document: str, error: str) -> None:
        self.failed_files.add(file)
        self._note(file, IngestResult(document=document, status=IngestStatus.FAILED, error=error))

    def _take_file(self, file: StoredFile) -> None:
        source, whole, names = self._request.source, True, []
        for records in _chunks(self._read(file)):
            known = documents.by_ids(self._ws.db, (document_id(source, record.name) for record in records))
            if any(self._stays_erased(document) for document in known.values()):
                self._holding_erased.add(file.hash)
            for record in records:
                whole &= self._take(file, record, known.get(document_id(source, record.name)))
            names += [record.name for record in records if isinstance(record, ParsedDocument)]
        self._files_read.append(FileRead(file, names, self._marks(file)[0] if whole else None))

    def _read(self, file: StoredFile) -> Iterable[ParsedDocument | ReadFailure]:
        try:
            data = self._ws.files.get(file.hash)
        except NotFound as error:
            return [ReadFailure(name=file.name, error=str(error))]
        return read_file(file.name, data, self._request.options, self._ws.settings.limits)

    def _take(self, file: StoredFile, record: ParsedDocument | ReadFailure, known: Document | None) -> bool:
        """Return whether there is nothing left to try again on a later ingest."""
        if error := record.error if isinstance(record, ReadFailure) else self._naming_error(file, record):
            self.fail(file.name, record.name, error)
            return False
        assert isinstance(record, ParsedDocument)
        if _key(_content(file), record.name) in self._reported:
            return not record.unread_pages
        if known and self._stays_out(known.state):
            self._note(_content(file), _left_out(record.name, known.state))
        elif known and known.state is DocumentState.CURRENT and known.fingerprint == fingerprint(record):
            self._take_unchanged(file, known)
        else:
            self._draft(file, record, known)
        return not record.unread_pages

    def _naming_error(self, file: StoredFile, record: ParsedDocument) -> str | None:
        if len(record.name) > LONGEST_NAME:
            return f"A name in {file.name} is longer than {LONGEST_NAME} characters; shorten it."
        first = self.file_of.setdefault(record.name, file.name)
        return (
            None if first == file.name else f"{first} has a document of this name too; give each its own id."
        )

    def _take_unchanged(self, file: StoredFile, known: Document) -> None:
        if self._reader and known.reader is None:
            reread_document(self._job, known, _key(_content(file), known.name))
        else:
            self._note(_content(file), IngestResult(document=known.name, status=IngestStatus.UNCHANGED))

    def _draft(self, file: StoredFile, record: ParsedDocument, known: Document | None) -> None:
        earlier = documents.passages(self._ws.db, known.version_id) if known else []
        passages = processing.carry_over(record, earlier, self._reader)
        self._drafts.append(
            Draft(
                self._request.source,
                file,
                record,
                fingerprint(record),
                sketch(record.text),
                passages,
                self._reader,
            )
        )
        if sum(len(draft.passages) for draft in self._drafts) >= processing.PASSAGES_AT_ONCE:
            self._flush()

    def _flush(self) -> None:
        """Small documents go through the models together, which is faster than one by one."""
        passages = [read for draft in self._drafts for read in draft.passages]
        reused = [sum(read.embedding is not None for read in draft.passages) for draft in self._drafts]
        processing.embed(self._ws.embedder, passages, self._show_progress)
        if self._reader:
            processing.read_claims(self._ws.reader, passages, self._show_progress)
        for draft, count in zip(self._drafts, reused, strict=True):
            self._commit(draft, count)
        self._job.report(self._plain_results)
        if self._files_read:
            self._ws.db.write(lambda tx: documents.settle_files(tx, self._request.source, self._files_read))
        group_copies(self._ws)
        self._drafts, self._plain_results, self._files_read = [], [], []

    def _commit(self, draft: Draft, reused: int) -> None:
        key = _key(_content(draft.file), draft.content.name)
        self._job.change(
            "document.ingest",
            lambda tx: self._store(tx, draft, reused),
            item=lambda result: (key, result.model_dump(mode="json")),
        )

    def _store(self, tx: Change, draft: Draft, reused: int) -> IngestResult:
        name = draft.content.name
        standing = versions.lock(tx, draft.source, name)
        # Another run, or a person, may have got here while the models worked.
        if standing.fingerprint == draft.fingerprint or self._stays_out(standing.state):
            tx.nothing_changed()
            return IngestResult(document=name, status=IngestStatus.UNCHANGED)
        version = versions.add(tx, draft, standing.versions + 1)
        tx.about(draft.document_id, version.id)
        return IngestResult(
            document=name,
            status=IngestStatus.UPDATED if standing.state is DocumentState.CURRENT else IngestStatus.ADDED,
            passages=len(draft.passages),
            reused_passages=reused,
            claims=store_findings(tx, version, draft.passages) if draft.reader else 0,
            notices=(*draft.content.warnings, *processing.notices(draft.passages)),
        )

    def _stays_out(self, state: DocumentState) -> bool:
        return state not in (DocumentState.CURRENT, DocumentState.REMOVED, *self._request.revives)

    def _stays_erased(self, document: Document) -> bool:
        return document.state is DocumentState.ERASED and self._stays_out(document.state)

    def _note(self, file: str, result: IngestResult) -> None:
        """Report a document that needs no transaction of its own."""
        self.unchanged += result.status is IngestStatus.UNCHANGED
        # A failure is told apart by its message: a file can hold several under one name.
        key = _key(file, result.document) + (f"\n{content_hash(result.error)[:12]}" if result.error else "")
        if key not in self._reported and (result.error or self._report_unchanged):
            self._plain_results.append((key, result.model_dump(mode="json")))

    def _show_progress(self) -> None:
        self._job.progress("reading files", self._files_done, len(self._request.files))

    def _id(self, file: StoredFile) -> str:
        return file_id(self._request.source, file.name)

    def _marks(self, file: StoredFile) -> list[str]:
        """This request's mark for a file, then any other that satisfies it too."""
        mark = content_hash(file.hash + self._request.options.model_dump_json())
        return [f"{mark} with claims"] if self._reader else [mark, f"{mark} with claims"]


def _content(file: StoredFile) -> str:
    """A resumed sync may find other content under a name that it has reported."""
    return f"{file.name}\n{file.hash}"


def _key(file: str, document: str) -> str:
    return f"{file}\n{document}"


def _left_out(name: str, state: DocumentState) -> IngestResult:
    notice = f"It was {state}, and stays so; `becausal ingest --restore` takes it in again."
    return IngestResult(document=name, status=IngestStatus.UNCHANGED, notices=(notice,))


def _chunks(records: Iterable[ParsedDocument | ReadFailure]) -> Iterator[list[ParsedDocument | ReadFailure]]:
    stream = iter(records)
    while chunk := list(islice(stream, _RECORDS_AT_ONCE)):
        yield chunk
