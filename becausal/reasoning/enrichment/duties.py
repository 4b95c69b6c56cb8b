"""Starts a run when decisions are waiting to be enriched. Recording one never waits for an LLM."""

from becausal.reasoning.enrichment import budget
from becausal.reasoning.enrichment.enriching import waiting
from becausal.reasoning.enrichment.jobs import ENRICH, EnrichRequest
from becausal.reasoning.enrichment.service import enrichment_status
from becausal.schema.access import SYSTEM
from becausal.schema.base import stable_id
from becausal.schema.runs import Run
from becausal.workspace import Workspace, runs
from becausal.workspace.job import Duty


def enrich_waiting_decisions(ws: Workspace) -> Run | None:
    if budget.switched_off(ws) or not waiting(ws, 1) or enrichment_status(ws, SYSTEM).obstacle:
        return None
    run_id = stable_id("run", ENRICH.name, f"{ws.clock.now():%Y-%m-%d %H:%M}")
    run = ws.db.write(lambda tx: runs.record(ws, tx, SYSTEM, ENRICH, EnrichRequest(), run_id))
    return runs.wake_worker(ws, run)


ENRICH_DECISIONS = Duty("enrichment", enrich_waiting_decisions)
