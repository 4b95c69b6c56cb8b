"""Opens engagements, reads them, and changes them before a hypothesis is chosen."""

import datetime as dt
from collections.abc import Callable, Iterable

from becausal.graph import engagements
from becausal.graph.ledger import Change
from becausal.ingest.incidents.service import list_remedies
from becausal.reasoning.advice.service import get_answer
from becausal.reasoning.engagements import drafts, framing, generating, keeping
from becausal.reasoning.engagements.beliefs import scored
from becausal.reasoning.worldmodel.proposal import propose_scope
from becausal.reasoning.worldmodel.versions import active_models, get_outline
from becausal.schema.access import Caller, Role
from becausal.schema.base import page_size
from becausal.schema.engagement_scores import ScoredHypothesis
from becausal.schema.engagements import Engagement, EngagementStatus
from becausal.schema.errors import Conflict, InvalidInput
from becausal.schema.worldmodel import WorldModel
from becausal.workspace import Workspace

_NOTHING_GENERATED = (
    "No approved model or remedy on record bears on these outcomes; write the hypotheses yourself."
)
_REMEDIES_TO_SEE = 20


def start_engagement(
    ws: Workspace,
    caller: Caller,
    *,
    request: str | None = None,
    definition: str | bytes | None = None,
    answer: str | None = None,
    after: str | None = None,
    on: dt.date | None = None,
) -> Engagement:
    """From a request in words, a definition in YAML, or the id of an answer or an earlier engagement."""
    caller.require(Role.CONTRIBUTOR)
    if sum(each is not None for each in (request, definition, answer, after)) != 1:
        raise InvalidInput("Start from exactly one of a request, a file, an answer or an earlier engagement.")
    blank = keeping.blank(caller.name, keeping.day_of(ws.clock.now(), on))
    if request is not None:
        made = framing.from_request(
            blank, request, propose_scope(ws, caller, request), active_models(ws, caller)
        )
    elif answer is not None:
        given = get_answer(ws, caller, answer)
        made = framing.from_answer(
            blank, given, get_outline(ws, caller, given.model) if given.model else None
        )
    elif after is not None:
        made = framing.following(blank, keeping.find(ws.db, after))
    else:
        made = _grounded(ws, caller, drafts.redrawn(blank, drafts.read_draft(definition or "")))
    if not made.hypotheses:
        made = _generated(ws, caller, made)
    ws.change(caller, "engagement.start", lambda tx: engagements.create(tx, keeping.prepared(tx, made)))
    return keeping.find(ws.db, made.id)


def revise_engagement(
    ws: Workspace, caller: Caller, engagement_id: str, definition: str | bytes
) -> Engagement:
    """Replace its frame, hypotheses and questions. A question that keeps its wording keeps its reply."""
    caller.require(Role.CONTRIBUTOR)
    draft = drafts.read_draft(definition)
    return _edit(
        ws, caller, engagement_id, "revise", lambda now: _grounded(ws, caller, drafts.redrawn(now, draft))
    )


def generate_hypotheses(ws: Workspace, caller: Caller, engagement_id: str) -> Engagement:
    caller.require(Role.CONTRIBUTOR)
    return _edit(
        ws, caller, engagement_id, "generate", lambda now: _generated(ws, caller, _grounded(ws, caller, now))
    )


def defer_hypothesis(
    ws: Workspace, caller: Caller, engagement_id: str, name: str, reason: str | None
) -> Engagement:
    """With no reason, it is taken up again."""
    caller.require(Role.CONTRIBUTOR)
    reason = None if reason is None else keeping.checked_text(reason, "A reason")

    def work(tx: Change) -> None:
        engagement = keeping.locked(tx, engagement_id)
        hypothesis = engagement.hypothesis(name)
        if engagement.implementation and engagement.implementation.hypothesis == hypothesis.name:
            raise Conflict(f"“{hypothesis.name}” is the one that was chosen; roll it back instead.")
        engagements.defer(tx, {hypothesis.id: reason})
        if reason and engagement.offered == hypothesis.name:
            engagements.offer(tx, engagement.id, None)

    ws.change(caller, "engagement.defer", work)
    return keeping.find(ws.db, engagement_id)


def get_engagement(ws: Workspace, caller: Caller, engagement_id: str) -> Engagement:
    caller.require(Role.READER)
    return keeping.find(ws.db, engagement_id)


def get_engagements(ws: Workspace, caller: Caller, ids: Iterable[str]) -> dict[str, Engagement]:
    caller.require(Role.READER)
    return engagements.by_ids(ws.db, ids)


def list_engagements(
    ws: Workspace, caller: Caller, status: EngagementStatus | None = None, *, skip: int = 0, limit: int = 50
) -> list[Engagement]:
    """The newest first."""
    caller.require(Role.READER)
    return engagements.newest(ws.db, status, max(skip, 0), page_size(limit))


def score_hypotheses(ws: Workspace, caller: Caller, engagement_id: str) -> list[ScoredHypothesis]:
    """The best first, on today's frame and beliefs."""
    return scored(ws, ws.db, get_engagement(ws, caller, engagement_id))


def get_scores(ws: Workspace, caller: Caller, ids: Iterable[str]) -> dict[str, list[ScoredHypothesis]]:
    return {each.id: scored(ws, ws.db, each) for each in get_engagements(ws, caller, ids).values()}


def _edit(
    ws: Workspace, caller: Caller, engagement_id: str, action: str, edit: Callable[[Engagement], Engagement]
) -> Engagement:
    def work(tx: Change) -> None:
        edited = edit(keeping.still_open(keeping.locked(tx, engagement_id)))
        engagements.save(tx, keeping.prepared(tx, edited))

    ws.change(caller, f"engagement.{action}", work)
    return keeping.find(ws.db, engagement_id)


def _model(ws: Workspace, caller: Caller, engagement: Engagement) -> WorldModel | None:
    return get_outline(ws, caller, engagement.model) if engagement.model else None


def _grounded(ws: Workspace, caller: Caller, engagement: Engagement) -> Engagement:
    """It keeps the version that it began with, as its expectations point at that one's edges."""
    models = [each for each in active_models(ws, caller) if engagement.domain in (None, each.domain)]
    names = (outcome.name for outcome in engagement.outcomes)
    model = _model(ws, caller, engagement) or framing.best_model(models, engagement.domain, names)
    if model is None:
        return engagement
    return generating.grounded(engagement.model_copy(update={"model": model.version}), model)


def _generated(ws: Workspace, caller: Caller, engagement: Engagement) -> Engagement:
    model = _model(ws, caller, engagement)
    made = generating.from_levers(engagement, model) if model else []
    for outcome in engagement.ranking:
        made += generating.from_remedies(
            outcome, list_remedies(ws, caller, [outcome.name], limit=_REMEDIES_TO_SEE)
        )
    notes = [note for note in engagement.notes if note != _NOTHING_GENERATED] + [_NOTHING_GENERATED] * (
        not made
    )
    return generating.with_generated(engagement.model_copy(update={"notes": tuple(notes)}), made, model)
