"""Rulings on a draft, and verdicts on a version. Nothing approved is edited in place."""

from collections.abc import Callable, Sequence
from functools import cache

from becausal.graph import worldmodels, worldmodels_reviews
from becausal.graph.ledger import Change
from becausal.reasoning.decisions.traces import trace_verdict
from becausal.reasoning.worldmodel.building import open_corpus
from becausal.reasoning.worldmodel.editing import apply_rulings
from becausal.reasoning.worldmodel.judgements import judged_claims
from becausal.reasoning.worldmodel.loops import with_loops_cut
from becausal.reasoning.worldmodel.rulings import checked_text
from becausal.reasoning.worldmodel.suggestions import is_pending, without_pending
from becausal.reasoning.worldmodel.versions import find_header, model_name
from becausal.schema.access import Caller, Role
from becausal.schema.errors import Conflict, InvalidInput
from becausal.schema.review import Ruling, Verdict
from becausal.schema.worldmodel import ModelStatus, WorldModel
from becausal.workspace import Workspace

MOST_RULINGS = 500
_ATTEMPTS = 5

Record = Callable[[Change, str], None]
"""Adds an edit to the history of the given version."""


def rule(ws: Workspace, caller: Caller, name: str, rulings: Sequence[Ruling]) -> WorldModel:
    """Apply all of the rulings or none, and return the header of the draft that holds them."""
    caller.require(Role.REVIEWER)
    if not 0 < len(rulings) <= MOST_RULINGS:
        raise InvalidInput(f"Give 1 to {MOST_RULINGS} rulings at a time.")

    def edit(model: WorldModel) -> tuple[WorldModel, Record]:
        names = [variable.name for variable in model.variables]
        edited, kept = apply_rulings(model, rulings, cache(lambda: open_corpus(ws, names)))

        def record(tx: Change, version: str) -> None:
            for ruling in kept:
                worldmodels_reviews.add_ruling(tx, version, ruling, judged_claims(model, ruling))

        return edited, record

    return _edit(ws, caller, name, "model.review", edit)


def revise(
    ws: Workspace, caller: Caller, name: str, action: str, change: Callable[[WorldModel], WorldModel]
) -> WorldModel:
    """Attach findings that are no rulings, such as checks against data. `change` may be called again."""
    caller.require(Role.CONTRIBUTOR)

    def record(tx: Change, version: str) -> None:
        worldmodels_reviews.add_remark(tx, version, action.removeprefix("model."), None)

    return _edit(ws, caller, name, action, lambda model: (with_loops_cut(change(model)), record))


def _edit(
    ws: Workspace,
    caller: Caller,
    name: str,
    action: str,
    edit: Callable[[WorldModel], tuple[WorldModel, Record]],
) -> WorldModel:
    """Gathering evidence is too slow to do under the lock, so an edit that was overtaken is made again."""
    for _ in range(_ATTEMPTS):
        seen = find_header(ws, name, to_review=True)
        edited, record = edit(worldmodels.in_full(ws.db, seen))
        if version := ws.change(caller, action, _saving(seen, edited, record)):
            return find_header(ws, version)
    raise Conflict(f"Others keep changing {name} at the same moment; try again.")


def _saving(seen: WorldModel, edited: WorldModel, record: Record) -> Callable[[Change], str | None]:
    def save(tx: Change) -> str | None:
        worldmodels.lock(tx, seen.domain)
        [now] = worldmodels.headers(tx, seen.version)
        if (now.revision, now.status) != (seen.revision, seen.status):
            tx.nothing_changed()
            return None
        if seen.status.is_open:
            worldmodels.rewrite(tx, edited)
            version = seen.version
        else:
            version = worldmodels.create(tx, edited.model_copy(update={"based_on": seen.version}))
        record(tx, version)
        return version

    return save


def decide(
    ws: Workspace,
    caller: Caller,
    name: str,
    verdict: Verdict,
    note: str | None = None,
    revision: str | None = None,
) -> WorldModel:
    """With `revision`, the verdict is refused if the draft has been edited since the reviewer read it."""
    caller.require(Role.REVIEWER)
    if verdict is Verdict.REQUEST_CHANGES and not (note or "").strip():
        raise InvalidInput("Say which changes you want, with --note.")
    chosen = _earlier(ws, name) if verdict is Verdict.ROLL_BACK else find_header(ws, name, to_review=True)

    def record(tx: Change) -> None:
        worldmodels.lock(tx, chosen.domain)
        [now] = worldmodels.headers(tx, chosen.version)
        if revision not in (None, now.revision):
            raise Conflict(f"{now.version} was edited after you read it; read it again.")
        if now.status is ModelStatus.ACTIVE and verdict in (Verdict.APPROVE, Verdict.ROLL_BACK):
            tx.nothing_changed()
            return
        _check_status(now, verdict)
        if verdict is Verdict.APPROVE and any(map(is_pending, worldmodels.outline(ws.db, now).edges)):
            worldmodels.rewrite(tx, without_pending(worldmodels.in_full(ws.db, now)))
        worldmodels_reviews.record_verdict(tx, now.version, verdict, checked_text(note))
        trace_verdict(ws, tx, now, verdict, checked_text(note))

    ws.change(caller, f"model.{verdict.removesuffix('_version')}", record)
    return find_header(ws, chosen.version)


def _earlier(ws: Workspace, name: str) -> WorldModel:
    """A version as named; for a domain, the one that its active version replaced."""
    header = find_header(ws, name)
    if header.domain != model_name(name):
        return header
    line: list[str] = []
    for review in worldmodels_reviews.history(ws.db, header.domain):
        if review.action == Verdict.ROLL_BACK and review.version in line:
            del line[line.index(review.version) + 1 :]
        elif review.action in (Verdict.APPROVE, Verdict.ROLL_BACK):
            line.append(review.version)
    if len(line) < 2:
        raise Conflict(f"{header.domain} has no earlier approved version to go back to.")
    return find_header(ws, line[-2])


def _check_status(model: WorldModel, verdict: Verdict) -> None:
    if verdict is Verdict.ROLL_BACK:
        if model.status is not ModelStatus.RETIRED:
            raise Conflict(
                f"{model.version} was never approved, so it cannot be gone back to; approve it instead."
            )
    elif not model.status.is_open:
        remedy = "build or edit it again" if model.status is ModelStatus.REJECTED else "use `model rollback`"
        raise Conflict(f"{model.version} is {model.status}, and no longer a draft; {remedy}.")
