"""One attempt at one decision. It writes only its own nodes, so no failure can touch the decision."""

from dataclasses import replace
from datetime import timedelta
from typing import Any

from becausal.graph import enrichment as stored
from becausal.graph import runs
from becausal.graph.database import Transaction
from becausal.language.llm import Llm
from becausal.language.prompts.enrichment import COMMENT
from becausal.reasoning.enrichment import budget
from becausal.reasoning.enrichment.commentary import brief, grounded
from becausal.runtime.telemetry import Span, collecting_spans
from becausal.schema.base import stable_id
from becausal.schema.decisions import Decision
from becausal.schema.enrichment import Enrichment, EnrichmentState
from becausal.schema.errors import Conflict
from becausal.schema.llm import Fault, LlmFailure
from becausal.workspace import Workspace
from becausal.workspace.job import Job

REST = timedelta(minutes=10)
"""Longer than the longest timeout, so an attempt that is still pending after it has lost its worker."""
_RECENT = timedelta(days=7)
_MOST_ATTEMPTS = 3
_OF_THE_DECISION = {Fault.REFUSED, Fault.BLOCKED, Fault.TRUNCATED, Fault.MALFORMED, Fault.TIMEOUT}
"""Any other fault would meet the next decision too."""
_TOO_SLOW = "The LLM did not answer in time; raise BECAUSAL_ENRICHMENT_TIMEOUT_SECONDS if it is just slow."


def waiting(ws: Workspace, limit: int) -> list[str]:
    """Only recent decisions, so that switching it on, or importing a history, spends nothing on the past."""
    now, types = ws.clock.now(), ws.settings.enrichment.chosen_types
    return stored.waiting(
        ws.db, types, since=now - _RECENT, rested=now - REST, most_attempts=_MOST_ATTEMPTS, limit=limit
    )


def enrich(job: Job, decision: Decision, *, asked_for: bool) -> Enrichment:
    """Raises `Conflict` if enrichment is off, or its budget is spent."""
    ws, shown = job.ws, brief(decision)
    if (obstacle := budget.switched_off(ws)) or ws.llm is None:
        raise Conflict(obstacle)
    llm, reserved = ws.llm, budget.most_cost(ws, shown)
    attempt, is_ours = ws.db.write(lambda tx: _claim(ws, tx, decision.id, llm.name, reserved, asked_for))
    if not is_ours:
        return attempt
    with collecting_spans() as spans:
        ended, fault = _ask(ws, llm, attempt, shown)
    ended = ended.model_copy(update={"cost": _cost(spans)})

    def settle(tx: Transaction) -> None:
        paused_until = ws.clock.now() + REST if fault and fault not in _OF_THE_DECISION else None
        stored.spend(
            tx, attempt.tried_at.date(), cost=(ended.cost or 0) - reserved, paused_until=paused_until
        )
        stored.save(tx, ended)
        runs.add_spans(tx, job.run, spans)

    ws.db.write(settle)
    return ended


def _claim(
    ws: Workspace, tx: Transaction, decision_id: str, engine: str, reserved: float, asked_for: bool
) -> tuple[Enrichment, bool]:
    """The most that it can cost is set aside first, so that attempts in flight cannot overspend together."""
    now = ws.clock.now()
    stored.spend(tx, now.date())
    earlier = stored.by_decisions(tx, [decision_id]).get(decision_id)
    if earlier:
        resting = now < earlier.tried_at + REST and not (
            asked_for and earlier.state is EnrichmentState.FAILED
        )
        if resting or earlier.state is EnrichmentState.DONE:
            return earlier, False
    if obstacle := budget.exhausted(ws, stored.spent(tx, now.date()), now, reserved):
        raise Conflict(obstacle)
    attempt = Enrichment(
        id=stable_id("enrichment", decision_id),
        decision_id=decision_id,
        state=EnrichmentState.PENDING,
        engine=engine,
        attempts=earlier.attempts + 1 if earlier else 1,
        tried_at=now,
    )
    stored.spend(tx, now.date(), count=1, cost=reserved)
    stored.save(tx, attempt)
    return attempt, True


def _ask(
    ws: Workspace, llm: Llm, attempt: Enrichment, shown: dict[str, Any]
) -> tuple[Enrichment, Fault | None]:
    deadline = ws.clock.now() + timedelta(seconds=ws.settings.enrichment.timeout_seconds)
    try:
        commentary = grounded(replace(llm, deadline=deadline).ask(COMMENT, decision=shown), shown)
    except LlmFailure as failure:
        error = _TOO_SLOW if failure.fault is Fault.TIMEOUT else str(failure)
        return attempt.model_copy(update={"state": EnrichmentState.FAILED, "error": error}), failure.fault
    return attempt.model_copy(update={"state": EnrichmentState.DONE, "commentary": commentary}), None


def _cost(spans: list[Span]) -> float | None:
    costs = [cost for step in spans if isinstance(cost := step.attributes.get("cost"), float)]
    return sum(costs) if costs else None
