"""Reviewers' word on candidates. Nothing takes effect until one is approved, and a rollback undoes that."""

from collections.abc import Sequence

from becausal.graph import candidates
from becausal.graph.database import Reads
from becausal.graph.ledger import Change
from becausal.reasoning.tuning.learners import learner_for
from becausal.reasoning.worldmodel.rulings import checked_text
from becausal.schema.access import Caller, Role
from becausal.schema.base import page_size
from becausal.schema.errors import Conflict, NotFound
from becausal.schema.tuning import Candidate, CandidateState
from becausal.workspace import Workspace


def get_candidates(ws: Workspace, caller: Caller, ids: Sequence[str]) -> dict[str, Candidate]:
    caller.require(Role.READER)
    return candidates.by_ids(ws.db, ids)


def get_candidate(ws: Workspace, caller: Caller, candidate_id: str) -> Candidate:
    caller.require(Role.READER)
    return _found(ws.db, candidate_id)


def list_candidates(
    ws: Workspace,
    caller: Caller,
    target: str | None = None,
    state: CandidateState | None = None,
    *,
    skip: int = 0,
    limit: int = 50,
) -> list[Candidate]:
    """The newest first."""
    caller.require(Role.READER)
    name = None if target is None else learner_for(ws, target).name
    return candidates.latest(ws.db, name, state, max(skip, 0), page_size(limit))


def adopt_candidate(ws: Workspace, caller: Caller, candidate_id: str, note: str | None = None) -> Candidate:
    caller.require(Role.REVIEWER)
    reason = checked_text(note) or "A reviewer approved it."
    target = _found(ws.db, candidate_id).target
    basis = learner_for(ws, target).shipped().basis

    def adopt(tx: Change) -> Candidate:
        in_force = candidates.lock(tx.transaction, target).in_force
        candidate = _awaiting_review(tx, candidate_id)
        if (candidate.replaces, candidate.basis) != (in_force, basis):
            raise Conflict(
                f"{candidate_id} was judged against a set-up that no longer applies; "
                f"run `becausal tune run {target}` again."
            )
        if in_force:
            candidates.set_state(tx, in_force, CandidateState.REPLACED, f"{candidate_id} took its place.")
        candidates.set_state(tx, candidate_id, CandidateState.ADOPTED, reason)
        candidates.put_in_force(tx, target, candidate_id)
        tx.about(target=target, reason=reason)
        return _found(tx, candidate_id)

    return ws.change(caller, "tuning.adopt", adopt)


def reject_candidate(ws: Workspace, caller: Caller, candidate_id: str, note: str | None = None) -> Candidate:
    caller.require(Role.REVIEWER)
    reason = checked_text(note) or "A reviewer rejected it."

    def reject(tx: Change) -> Candidate:
        candidates.lock(tx.transaction, _found(tx, candidate_id).target)
        _awaiting_review(tx, candidate_id)
        candidates.set_state(tx, candidate_id, CandidateState.REJECTED, reason)
        tx.about(reason=reason)
        return _found(tx, candidate_id)

    return ws.change(caller, "tuning.reject", reject)


def roll_back(ws: Workspace, caller: Caller, target: str, note: str | None = None) -> Candidate:
    """Returns the candidate that no longer applies."""
    caller.require(Role.REVIEWER)
    name, reason = learner_for(ws, target).name, checked_text(note) or "A reviewer rolled it back."

    def undo(tx: Change) -> Candidate:
        if (in_force := candidates.lock(tx.transaction, name).in_force) is None:
            raise Conflict(f"{name} is set as shipped, so there is nothing to roll back.")
        withdraw(tx, _found(tx, in_force), reason)
        return _found(tx, in_force)

    return ws.change(caller, "tuning.roll_back", undo)


def withdraw(tx: Change, candidate: Candidate, reason: str) -> None:
    """Put back what it replaced. The caller holds its target's lock."""
    candidates.set_state(tx, candidate.id, CandidateState.ROLLED_BACK, reason)
    if candidate.replaces:
        candidates.set_state(
            tx, candidate.replaces, CandidateState.ADOPTED, f"{candidate.id} was rolled back."
        )
    candidates.put_in_force(tx, candidate.target, candidate.replaces)
    tx.about(target=candidate.target, reason=reason)


def _found(db: Reads, candidate_id: str) -> Candidate:
    if candidate := candidates.by_ids(db, [candidate_id]).get(candidate_id):
        return candidate
    raise NotFound(f"No candidate has the id {candidate_id[:80]!r}; see `becausal tune list`.")


def _awaiting_review(tx: Change, candidate_id: str) -> Candidate:
    candidate = _found(tx, candidate_id)
    if candidate.state is not CandidateState.PASSED:
        state = candidate.state.replace("_", " ")
        raise Conflict(f"{candidate_id} was {state}, so it awaits no review. {candidate.reason}")
    return candidate
