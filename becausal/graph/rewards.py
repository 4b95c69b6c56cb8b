"""Stored rewards, and what they are worked out from. They are telemetry, and leave no audit entry."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from becausal.graph.database import Database, Reads
from becausal.graph.nodes import tuning as nodes
from becausal.schema.evidence import Evidence
from becausal.schema.rewards import Reward, RewardKind

_KINDS_OF_RUN = {"ask": RewardKind.ANSWER, "model.build": RewardKind.BUILD, "research": RewardKind.DOSSIER}


class Unscored(NamedTuple):
    run_id: str
    attempt: int
    kind: RewardKind
    subject: str


def scored_kinds() -> list[str]:
    return list(_KINDS_OF_RUN)


def runs_to_score(db: Reads, limit: int, kinds: Iterable[str] = _KINDS_OF_RUN) -> list[str]:
    return [row["id"] for row in db.read("rewards/to_score", kinds=list(kinds), limit=limit)]


def unscored(db: Reads, run_ids: Sequence[str]) -> list[Unscored]:
    rows = db.read("rewards/unscored", ids=list(run_ids), kinds=list(_KINDS_OF_RUN))
    found = ((row, row["produced"] or json.loads(row["result"]).get("version")) for row in rows)
    return [
        Unscored(row["id"], row["attempt"], _KINDS_OF_RUN[row["kind"]], made) for row, made in found if made
    ]


def resolving(db: Reads, quotes: Sequence[Evidence]) -> set[str]:
    """The ids of those that are what their place in their document's text holds."""
    places = [{"id": q.id, "version": q.version_id, "start": q.start, "end": q.end} for q in quotes]
    slices = {row["id"]: row["slice"] for row in db.read("rewards/slices", places=places)}
    return {quote.id for quote in quotes if quote.quote and slices.get(quote.id) == quote.quote}


def add(db: Database, reward: Reward) -> None:
    """The first score of a run stands."""
    fields = reward.model_dump(exclude={"subject", "run_id", "notes"})
    row = nodes.Reward.row(**fields, notes=list(reward.notes), total=reward.total)
    db.write(lambda tx: tx.run("rewards/add", reward=row, run=reward.run_id, subject=reward.subject))


def of_runs(db: Reads, run_ids: Sequence[str]) -> list[Reward]:
    return [Reward(**row["reward"]) for row in db.read("rewards/of_runs", ids=list(run_ids))]


def feedback(db: Reads, reward_ids: Sequence[str]) -> defaultdict[str, list[tuple[str, str]]]:
    """For each reward, who has spoken of its work, and the word."""
    found = defaultdict(list)
    for row in db.read("rewards/feedback", ids=list(reward_ids)) if reward_ids else ():
        found[row["id"]].append((row["source"], row["word"]))
    return found


def runs_with_feedback(db: Reads) -> list[str]:
    return [row["id"] for row in db.read("rewards/with_feedback")]


def set_outcomes(db: Database, changed: Sequence[Reward]) -> None:
    rows = [{"id": reward.id, "outcome": reward.outcome, "total": reward.total} for reward in changed]
    if rows:
        db.write(lambda tx: tx.run("rewards/set_outcomes", rows=rows))
