"""Records decisions. Each is sealed and searchable when its transaction commits."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from becausal.graph import decisions, decisions_index, decisions_writing
from becausal.graph.decisions_index import Entry
from becausal.graph.decisions_writing import Checked
from becausal.graph.ledger import Change
from becausal.reasoning.decisions import checking, indexing
from becausal.reasoning.decisions.amending import supersede_in
from becausal.reasoning.decisions.flagging import flag_reversals
from becausal.schema.access import Caller, Role
from becausal.schema.decisions import LARGEST_BATCH, Decision, DecisionDraft, Receipt, ReceiptStatus
from becausal.schema.errors import CallerError, InvalidInput, error_from
from becausal.schema.runs import Json
from becausal.workspace import Workspace

Given = DecisionDraft | Mapping[str, Any]


def record_decision(ws: Workspace, caller: Caller, draft: Given) -> Decision:
    caller.require(Role.CONTRIBUTOR)
    recorded = _id_or_raise(*record_decisions(ws, caller, [draft]))
    return decisions.by_ids(ws.db, [recorded])[recorded]


def record_decisions(ws: Workspace, caller: Caller, drafts: Sequence[Given]) -> list[Receipt]:
    """A receipt for each, in order. One that fails spares the others."""
    caller.require(Role.CONTRIBUTOR)
    if len(drafts) > LARGEST_BATCH:
        raise InvalidInput(
            f"At most {LARGEST_BATCH} decisions go in one call; use `becausal decision import`."
        )
    begun = [begin(given) for given in drafts]
    batch = [each for each in begun if isinstance(each, Checked)]
    receipts = iter(record_batch(ws, batch, partial(ws.change, caller, "decision.record")))
    return [next(receipts) if isinstance(each, Checked) else each for each in begun]


def record_in(ws: Workspace, tx: Change, draft: DecisionDraft, *, automatic: bool = False) -> str:
    """Within another command's transaction, which has checked the caller's role. Returns the id."""
    checked = checking.begin(draft, automatic=automatic)
    [entry] = indexing.entries(ws.embedder, [draft])
    entry = entry._replace(stances=[]) if automatic else entry
    return _id_or_raise(*store(tx, [checked], {checked.fingerprint: entry}))


def begin(given: Any) -> Checked | Receipt:
    try:
        return checking.begin(checking.parse_draft(given))
    except CallerError as error:
        key = given.get("id") if isinstance(given, Mapping) else getattr(given, "id", None)
        return failure(str(key or "")[:300], error)


def failure(key: str, error: CallerError) -> Receipt:
    return Receipt(id=None, key=key, status=ReceiptStatus.FAILED, error=str(error), error_code=error.code)


def as_item(place: str, receipt: Receipt) -> tuple[str, Json]:
    return place, receipt.model_dump(mode="json")


def record_batch(
    ws: Workspace,
    batch: Sequence[Checked],
    change: Callable[[Callable[[Change], Any]], Any],
    also: Callable[[Change, list[Receipt]], bool] = lambda *_: False,
) -> list[Receipt]:
    """`change` runs the audited transaction; `also` may write more in it, and says whether it did.

    A repeat is never embedded again.
    """
    stored = decisions.known(ws.db, (each.id for each in batch))
    fresh = {each.fingerprint: each.draft for each in batch if each.id not in stored}
    entries = dict(zip(fresh, indexing.entries(ws.embedder, list(fresh.values())), strict=True))

    def work(tx: Change) -> list[Receipt]:
        receipts = store(tx, batch, entries)
        if not also(tx, receipts) and all(receipt.status is not ReceiptStatus.ADDED for receipt in receipts):
            tx.nothing_changed()
        return receipts

    receipts: list[Receipt] = change(work)
    flag_reversals(
        ws, [each.id for each in batch if each.id not in stored and entries[each.fingerprint].stances]
    )
    return receipts


def store(tx: Change, batch: Sequence[Checked], entries: Mapping[str, Entry]) -> list[Receipt]:
    """`entries` are by fingerprint."""
    checker = checking.Checker(tx, batch)
    receipts = [_check(checker, each) for each in batch]
    fresh = [each for each, r in zip(batch, receipts, strict=True) if r.status is ReceiptStatus.ADDED]
    if not fresh:
        return receipts
    # Asked first: once a transaction has written, Neo4j must index its writes to answer.
    citers = decisions_index.mentioning(tx, {each.handle for each in fresh if each.handle})
    added = decisions_writing.add(tx, fresh)
    decisions_index.add(tx, {each.id: entries[each.fingerprint] for each in fresh if each.id in added})
    decisions_index.cite(tx, citers)
    for each in fresh:
        for earlier in each.supersedes if each.id in added else ():
            supersede_in(tx, each.id, earlier, "A later decision supersedes it.")
    beaten = {each.id for each in fresh} - added
    again = checking.Checker(tx, batch) if beaten else checker
    return [_check(again, c) if c.id in beaten else r for c, r in zip(batch, receipts, strict=True)]


def _check(checker: checking.Checker, checked: Checked) -> Receipt:
    key = checked.draft.id or checked.id
    try:
        status = ReceiptStatus.ADDED if checker.is_new(checked) else ReceiptStatus.UNCHANGED
    except CallerError as error:
        return failure(key, error)
    return Receipt(id=checked.id, key=key, status=status)


def _id_or_raise(receipt: Receipt) -> str:
    if receipt.id is None:
        raise error_from(receipt.error_code, receipt.error or "")
    return receipt.id
