"""Gathers what the organisation already knows that bears on an engagement."""

from collections.abc import Sequence

from becausal.graph import beliefs, engagements
from becausal.graph.decisions import actor_id
from becausal.reasoning.engagements.beliefs import RELATED, matches_for, related_beliefs
from becausal.reasoning.engagements.matching import cosine_at, vector
from becausal.reasoning.engagements.service import get_engagement
from becausal.reasoning.precedents.search import find_precedents
from becausal.schema.access import Caller
from becausal.schema.engagement_scores import ContextPackage
from becausal.schema.engagements import Engagement
from becausal.schema.errors import InvalidInput
from becausal.schema.precedents import Precedent, PrecedentRequest
from becausal.workspace import Workspace

_TOP = 5
_MOST_AT_ONCE = 10
_MOST_ENTITIES = 20


def context_package(ws: Workspace, caller: Caller, engagement_id: str) -> ContextPackage:
    engagement = get_engagement(ws, caller, engagement_id)
    text = _described(engagement)
    levers = [each.lever for each in engagement.hypotheses if each.lever]
    acting = (match.belief for match in matches_for(ws, ws.db, engagement))
    related = {each.id: each for each in (*acting, *related_beliefs(ws, caller, text, levers, _TOP))}
    least = cosine_at(ws.embedder, RELATED)
    return ContextPackage(
        experiences=tuple(beliefs.experiences(ws.db, engagement, vector(ws.embedder, text), least, 2 * _TOP)),
        beliefs=tuple(related.values()),
        precedents=tuple(_precedents(ws, caller, engagement, text)),
        traits=tuple(engagements.traits(ws.db, (entity.id for entity in engagement.entities))),
        profile=tuple(engagements.traits(ws.db, [actor_id(engagement.owner)])),
    )


def context_packages(ws: Workspace, caller: Caller, ids: Sequence[str]) -> dict[str, ContextPackage]:
    if len(ids) > _MOST_AT_ONCE:
        raise InvalidInput(f"Each context package is a search; ask for at most {_MOST_AT_ONCE} at a time.")
    return {each: context_package(ws, caller, each) for each in ids}


def _described(engagement: Engagement) -> str:
    titles = (each.title for each in engagement.hypotheses[:_TOP])
    names = ", ".join(outcome.name for outcome in engagement.ranking[:_TOP])
    return ". ".join((engagement.title, *titles, names))


def _precedents(ws: Workspace, caller: Caller, engagement: Engagement, text: str) -> list[Precedent]:
    """Its own decision is no precedent for it."""
    entities = tuple(entity.name for entity in engagement.entities[:_MOST_ENTITIES])
    found = find_precedents(ws, caller, PrecedentRequest(text=text, top=_TOP + 1, entities=entities))
    own = engagement.implementation and engagement.implementation.decision
    return [each for each in found.precedents if each.id != own][:_TOP]
