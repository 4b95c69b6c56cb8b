"""Tuning's candidates, which of them is in force for each target, and the runs that they learn from."""

import json
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from becausal.graph.database import Reads, Row, Transaction
from becausal.graph.ledger import Change
from becausal.graph.nodes import tuning as nodes
from becausal.graph.setups import setup_from
from becausal.schema.base import stable_id
from becausal.schema.runs import Json
from becausal.schema.tuning import Candidate, CandidateState, Comparison

_AS_THEY_ARE = {"id", "state", "reason", "engine", "learned_from", "created_at", "ruled_by", "ruled_at"}


class Standing(NamedTuple):
    """Of one target."""

    in_force: str | None = None
    next_run_at: datetime | None = None
    watched_at: datetime | None = None


class PastRun(NamedTuple):
    id: str
    request: Json
    at: datetime
    direction: str | None
    """Of its answer."""


def lock(tx: Transaction, target: str) -> Standing:
    [row] = tx.run("tuning/lock", id=stable_id("tuning_target", target), name=target)
    return Standing(**row)


def standings(db: Reads) -> dict[str, Standing]:
    return {row.pop("name"): Standing(**row) for row in db.read("tuning/targets")}


def schedule(tx: Transaction, target: str, at: datetime | None) -> None:
    tx.run("tuning/schedule", name=target, at=at)


def put_in_force(tx: Change, target: str, candidate_id: str | None) -> None:
    tx.run("tuning/put_in_force", name=target, candidate=candidate_id)


def add(tx: Change, candidate: Candidate) -> str:
    row = nodes.TuningCandidate.row(
        **candidate.model_dump(include={*_AS_THEY_ARE, "target", "basis", "instructions"}),
        weight_names=list(candidate.weights),
        weight_values=list(candidate.weights.values()),
        **_flat("held_out", candidate.held_out),
    )
    tx.run("tuning/add", candidate=row, run=candidate.run_id, replaces=candidate.replaces)
    tx.seal(nodes.TuningCandidate, [candidate.id])
    tx.about(candidate.id, target=candidate.target, state=candidate.state.value)
    return candidate.id


def set_state(tx: Change, candidate_id: str, state: CandidateState, reason: str) -> None:
    changes: Row = {"state": state.value, "reason": reason, "ruled_by": tx.actor, "ruled_at": tx.at}
    if state is CandidateState.ADOPTED:
        unwatched = {f"watched_{name}": None for name in Comparison.model_fields}
        changes |= {"adopted_at": tx.at, "watched_at": tx.at, **unwatched}
    tx.run("tuning/update", id=candidate_id, changes=changes)
    tx.about(candidate_id)


def mark_watched(tx: Transaction, candidate_id: str, at: datetime, seen: Comparison | None = None) -> None:
    tx.run("tuning/update", id=candidate_id, changes={"watched_at": at, **_flat("watched", seen)})


def by_ids(db: Reads, ids: Iterable[str]) -> dict[str, Candidate]:
    return {
        row["candidate"]["id"]: _candidate(row["candidate"])
        for row in db.read("tuning/by_ids", ids=list(ids))
    }


def latest(
    db: Reads, target: str | None, state: CandidateState | None, skip: int, limit: int
) -> list[Candidate]:
    rows = db.read("tuning/latest", target=target, state=state and state.value, skip=skip, limit=limit)
    return list(by_ids(db, (row["id"] for row in rows)).values())


def past_runs(
    db: Reads, kinds: Sequence[str], since: datetime | None, skip: int, limit: int, *, scored: bool = False
) -> list[PastRun]:
    """Those that succeeded, the newest first."""
    rows = db.read("tuning/requests", kinds=list(kinds), since=since, scored=scored, skip=skip, limit=limit)
    return [PastRun(**row | {"request": json.loads(row["request"])}) for row in rows]


def _flat(prefix: str, comparison: Comparison | None) -> Row:
    return {f"{prefix}_{name}": value for name, value in comparison or ()}


def _comparison(row: Row, prefix: str) -> Comparison | None:
    fields = {name: row.get(f"{prefix}_{name}") for name in Comparison.model_fields}
    return None if fields["tasks"] is None else Comparison(**fields)


def _candidate(row: Row) -> Candidate:
    return Candidate(
        **setup_from(row).model_dump(),
        **{name: row.get(name) for name in (*_AS_THEY_ARE, "adopted_at", "replaces", "run_id")},
        held_out=_comparison(row, "held_out"),
        watched=_comparison(row, "watched"),
    )
