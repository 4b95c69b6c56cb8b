"""Decides what each file and record of a request needs, and has the models read what is new."""

from collections.abc import Iterable, Iterator
from itertools import islice

from becausal.graph import documents
from becausal.graph.documents import FileRead
from becausal.graph.versions import Draft
from becausal.ingest import processing
from becausal.ingest.likeness import sketch
from becausal.ingest.readers import read_file
from becausal.ingest.rereading import reread_document
from becausal.ingest.storing import Batch, Pending, storing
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
        self._batch = Batch()
        self._holding_erased: set[str] = set()
        self._files_done = 0

    def run(self) -> None:
        with storing(self._job, self._request) as self._store:
            self._take_files()
            self._flush()
        # Only now: until then, a resumed run or an identical file may need them.
        for file_hash in self._holding_erased:
            self._ws.files.remove(file_hash)

    def _take_files(self) -> None:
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
        self._batch.files_read.append(FileRead(file, names, self._marks(file)[0] if whole else None))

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
        if known and self._request.leaves_out(known.state):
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
        draft = Draft(
            self._request.source,
            file,
            record,
            fingerprint(record),
            sketch(record.text),
            passages,
            self._reader,
        )
        reused = sum(read.embedding is not None for read in passages)
        self._batch.documents.append(Pending(_key(_content(file), record.name), draft, reused))
        if (
            sum(len(pending.draft.passages) for pending in self._batch.documents)
            >= processing.PASSAGES_AT_ONCE
        ):
            self._flush()

    def _flush(self) -> None:
        """Small documents go through the models together, which is faster than one by one."""
        batch, self._batch = self._batch, Batch()
        passages = [read for pending in batch.documents for read in pending.draft.passages]
        processing.embed(self._ws.embedder, passages, self._show_progress)
        if self._reader:
            processing.read_claims(self._ws.reader, passages, self._show_progress)
        self._store(batch)

    def _stays_erased(self, document: Document) -> bool:
        return document.state is DocumentState.ERASED and self._request.leaves_out(document.state)

    def _note(self, file: str, result: IngestResult) -> None:
        """Report a document that needs no transaction of its own."""
        self.unchanged += result.status is IngestStatus.UNCHANGED
        # A failure is told apart by its message: a file can hold several under one name.
        key = _key(file, result.document) + (f"\n{content_hash(result.error)[:12]}" if result.error else "")
        if key not in self._reported and (result.error or self._report_unchanged):
            self._batch.plain_results.append((key, result.model_dump(mode="json")))

    def _show_progress(self) -> None:
        # One file can hold thousands of records, and its count alone would stand still.
        hundreds = len(self.file_of) // 100 * 100
        step = (
            f"reading files (over {hundreds:,} documents)" if hundreds > self._files_done else "reading files"
        )
        self._job.progress(step, self._files_done, len(self._request.files))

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
    notice = f"It was {state}, and stays so; `becausal ingest --revive` takes it in again."
    return IngestResult(document=name, status=IngestStatus.UNCHANGED, notices=(notice,))


def _chunks(records: Iterable[ParsedDocument | ReadFailure]) -> Iterator[list[ParsedDocument | ReadFailure]]:
    stream = iter(records)
    while chunk := list(islice(stream, _RECORDS_AT_ONCE)):
        yield chunk
