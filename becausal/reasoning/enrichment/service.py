"""Reads enrichments, and asks for one out of turn."""

from collections.abc import Sequence

from becausal.graph import enrichment as stored
from becausal.reasoning.decisions.reading import get_decision, resolve
from becausal.reasoning.enrichment import budget
from becausal.reasoning.enrichment.commentary import brief
from becausal.reasoning.enrichment.enriching import waiting
from becausal.reasoning.enrichment.jobs import ENRICH, EnrichRequest
from becausal.schema.access import Caller, Role
from becausal.schema.enrichment import Enrichment, EnrichmentStatus
from becausal.schema.errors import Conflict
from becausal.schema.llm import Usage
from becausal.schema.runs import Run
from becausal.workspace import Workspace, runs


def get_enrichments_by_ids(ws: Workspace, caller: Caller, ids: Sequence[str]) -> dict[str, Enrichment]:
    caller.require(Role.READER)
    return stored.by_ids(ws.db, ids)


def get_enrichment(ws: Workspace, caller: Caller, decision: str) -> Enrichment | None:
    caller.require(Role.READER)
    decision_id = resolve(ws.db, decision)
    return stored.by_decisions(ws.db, [decision_id]).get(decision_id)


def start_enrichment(ws: Workspace, caller: Caller, name: str) -> Run:
    """For a decision of any type or age, or one whose attempts have failed. The day's limits still apply."""
    caller.require(Role.CONTRIBUTOR)
    decision = get_decision(ws, caller, name)
    if obstacle := budget.switched_off(ws):
        raise Conflict(obstacle)
    if decision.document_id or decision.erased:
        raise Conflict("A decision imported from a document is not enriched: its words must stay erasable.")
    return runs.submit(ws, caller, ENRICH, EnrichRequest(decision=decision.id))


def enrichment_status(ws: Workspace, caller: Caller) -> EnrichmentStatus:
    caller.require(Role.READER)
    settings, now = ws.settings.enrichment, ws.clock.now()
    spent = stored.spent(ws.db, now.date())
    return EnrichmentStatus(
        mode=settings.mode,
        types=settings.chosen_types,
        count_today=spent.count,
        daily_count=settings.daily_count,
        cost_today=None if ws.settings.llm.cost(Usage()) is None else max(round(spent.cost, 8), 0),
        daily_cost=settings.daily_cost,
        obstacle=budget.switched_off(ws) or budget.exhausted(ws, spent, now, _next_cost(ws, caller)),
    )


def _next_cost(ws: Workspace, caller: Caller) -> float:
    return sum(budget.most_cost(ws, brief(get_decision(ws, caller, name))) for name in waiting(ws, 1))
