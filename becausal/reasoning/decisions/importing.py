"""Imports a history of decisions, as a run that reports a receipt for each."""

import graphlib
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from becausal.graph.decisions_writing import Checked
from becausal.graph.ledger import Change
from becausal.reasoning.decisions import checking, recording, rows
from becausal.reasoning.decisions.amending import locked
from becausal.reasoning.decisions.archive import import_records
from becausal.reasoning.decisions.outcomes import record_if_new
from becausal.reasoning.decisions.recording import as_item
from becausal.schema.base import content_hash
from becausal.schema.decisions import ImportRequest, OutcomeDraft, Receipt, Verdict, decision_id
from becausal.schema.errors import CallerError, InvalidInput
from becausal.schema.ingest import StoredFile
from becausal.schema.runs import Json
from becausal.workspace.job import Job

_AT_ONCE = 100
_LONGEST_BATCH = 500_000
"""In characters, so that long rationales show progress too."""
_READERS = {
    **dict.fromkeys(("jsonl", "ndjson", "json"), rows.from_json),
    **dict.fromkeys(("csv", "tsv", "xlsx", "xlsm"), rows.from_table),
}


class _Row(NamedTuple):
    place: str
    checked: Checked
    turned_out: Verdict | None


def import_decisions(job: Job, request: ImportRequest) -> Json:
    listings = [file for file in request.files if _suffix(file) in _READERS]
    documents = [file for file in request.files if file not in listings]
    passed_over = import_records(job, request, documents) if documents else []
    for file in () if request.folder else listings:
        data = job.ws.files.get(file.hash)
        _import_rows(job, _READERS[_suffix(file)](file.name, data, request.options, job.ws.settings.limits))
    passed_over += [file.name for file in listings if request.folder]
    if len(passed_over) == len(request.files):
        raise InvalidInput(
            "This folder holds no decision record: none has a status and a decision or a number. "
            "Name a file itself to import it all the same, or a JSON Lines or CSV file."
        )
    return {"passed_over": passed_over}


def _suffix(file: StoredFile) -> str:
    return file.name.rpartition(".")[2].lower()


def _import_rows(job: Job, found: Iterator[rows.Found]) -> None:
    reported = job.reported_keys()
    begun = [(each.place, _begin(each)) for each in found if each.place not in reported]
    job.report([as_item(place, each) for place, each in begun if isinstance(each, Receipt)])
    ready, done = _in_order([each for _, each in begun if isinstance(each, _Row)]), 0
    for batch in _batches(ready):
        job.progress("recording decisions", done, len(ready))
        checked = [row.checked for row in batch]
        recording.record_batch(job.ws, checked, partial(_commit, job, batch), partial(_add_verdicts, batch))
        done += len(batch)


def _begin(found: rows.Found) -> _Row | Receipt:
    fields = found.fields
    try:
        if isinstance(fields, CallerError):
            raise fields
        verdict = _verdict(fields.pop("turned_out", None))
        draft = checking.parse_draft({"actor": checking.UNKNOWN_ACTOR} | fields)
        # So that importing the file again adds nothing.
        own = draft.id or f"decision_{content_hash(checking.fingerprint(draft))[:20]}"
        return _Row(found.place, checking.begin(draft.model_copy(update={"id": own})), verdict)
    except CallerError as error:
        key = fields.get("id") if isinstance(fields, dict) else None
        return recording.failure(str(key or found.place)[:300], InvalidInput(f"{found.place}: {error}"))


def _verdict(given: object) -> Verdict | None:
    try:
        return None if given is None else Verdict(str(given).strip().lower())
    except ValueError:
        raise InvalidInput(f"turned_out is {str(given)[:40]!r}; write good, mixed or bad.") from None


def _in_order(ready: list[_Row]) -> list[_Row]:
    """As given, but that a decision comes after those that it names: exports often put the newest first."""
    first = {row.checked.id: at for at, row in reversed(list(enumerate(ready)))}
    needs = {}
    for at, row in enumerate(ready):
        draft = row.checked.draft
        named = map(decision_id, (*draft.supersedes, *(each.id for each in draft.precedents)))
        needs[at] = {first[each] for each in (*named, row.checked.id) if first.get(each, at) != at}
    try:
        order = graphlib.TopologicalSorter(needs).static_order() if any(needs.values()) else needs
        return [ready[at] for at in order]
    except graphlib.CycleError:
        return ready


def _batches(ready: Sequence[_Row]) -> Iterator[list[_Row]]:
    batch: list[_Row] = []
    length = 0
    for row in ready:
        batch.append(row)
        length += len(row.checked.draft.rationale)
        if len(batch) == _AT_ONCE or length > _LONGEST_BATCH or row is ready[-1]:
            yield batch
            batch, length = [], 0


def _commit(job: Job, batch: list[_Row], store: Callable[[Change], Any]) -> Any:
    def work(tx: Change) -> list[Receipt]:
        receipts: list[Receipt] = store(tx)
        pairs = list(zip(batch, receipts, strict=True))
        job.hold(tx.transaction, {}, [as_item(row.place, _noted(row, receipt)) for row, receipt in pairs])
        return receipts

    return job.change("decision.import", work)


def _add_verdicts(batch: list[_Row], tx: Change, receipts: list[Receipt]) -> bool:
    """Returns whether any was new: a decision that is unchanged may have gained one."""
    added = False
    for row, receipt in zip(batch, receipts, strict=True):
        if receipt.id and (verdict := row.turned_out):
            draft = OutcomeDraft(id=f"imported as {verdict}", verdict=verdict)
            added |= record_if_new(tx, locked(tx, receipt.id), draft)
    return added


def _noted(row: _Row, receipt: Receipt) -> Receipt:
    if receipt.error:
        return receipt.model_copy(update={"error": f"{row.place}: {receipt.error}"})
    undated = ("It has no decided_at, so it is dated as it was first imported.",)
    return receipt if row.checked.draft.decided_at else receipt.model_copy(update={"notices": undated})
