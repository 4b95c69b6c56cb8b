"""Reading beliefs, and scoring an engagement in their light."""

import datetime as dt
from collections.abc import Iterable, Sequence

from becausal.graph import beliefs
from becausal.graph.database import Reads
from becausal.reasoning.engagements.matching import cosine_at, match_beliefs
from becausal.reasoning.engagements.scoring import score_all
from becausal.schema.access import Caller, Role
from becausal.schema.base import page_size
from becausal.schema.beliefs import Belief
from becausal.schema.engagement_scores import BeliefMatch, ScoredHypothesis
from becausal.schema.engagements import Engagement
from becausal.schema.errors import NotFound
from becausal.workspace import Workspace

RELATED = 0.4
"""The least nearness at which a belief or an experience is worth showing."""


def list_beliefs(ws: Workspace, caller: Caller, *, skip: int = 0, limit: int = 50) -> list[Belief]:
    """The surest first."""
    caller.require(Role.READER)
    return beliefs.surest(ws.db, max(skip, 0), page_size(limit))


def get_beliefs(ws: Workspace, caller: Caller, ids: Iterable[str]) -> dict[str, Belief]:
    caller.require(Role.READER)
    return beliefs.by_ids(ws.db, ids)


def get_belief(ws: Workspace, caller: Caller, belief_id: str) -> Belief:
    if belief := get_beliefs(ws, caller, [belief_id]).get(belief_id):
        return belief
    raise NotFound(f"No belief has the id {belief_id[:80]!r}; see `becausal beliefs`.")


def related_beliefs(
    ws: Workspace, caller: Caller, text: str, variables: Sequence[str] = (), top: int = 3
) -> list[Belief]:
    """Those near the text in meaning, or learned from moving one of the variables; the nearest first."""
    caller.require(Role.READER)
    if not text.strip() or not beliefs.surest(ws.db, 0, 1):
        return []
    [vector] = ws.embedder.embed_queries([text])
    return beliefs.nearest(ws.db, vector, variables, cosine_at(ws.embedder, RELATED), page_size(top))


def matches_for(
    ws: Workspace, db: Reads, engagement: Engagement, on: dt.date | None = None
) -> list[BeliefMatch]:
    """A replayed choice knows nothing of beliefs that were formed after its day."""
    known = [each for each in beliefs.in_scope(db, engagement) if on is None or each.formed_on <= on]
    return match_beliefs(engagement, known, ws.embedder)


def scored(
    ws: Workspace, db: Reads, engagement: Engagement, on: dt.date | None = None
) -> list[ScoredHypothesis]:
    return score_all(engagement, matches_for(ws, db, engagement, on))
