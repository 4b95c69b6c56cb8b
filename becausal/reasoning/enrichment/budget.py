"""Whether enrichment may go on now. The day's spending is in the graph, so it outlasts Redis."""

from datetime import datetime
from typing import Any

from becausal.graph.enrichment import Spent
from becausal.language.llm.client import request_for
from becausal.language.prompts.enrichment import COMMENT
from becausal.schema.enrichment import EnrichmentMode
from becausal.schema.llm import Usage
from becausal.workspace import Workspace

_MOST_BILLED = 3
"""One attempt may pay for a request that timed out, a reply in the wrong form, and its repair."""


def most_cost(ws: Workspace, shown: dict[str, Any]) -> float:
    request = request_for(COMMENT, {"decision": shown})
    usage = Usage(input_tokens=request.input_tokens, output_tokens=request.most_tokens)
    return _MOST_BILLED * (ws.settings.llm.cost(usage) or 0.0)


def switched_off(ws: Workspace) -> str | None:
    settings = ws.settings.enrichment
    if settings.mode is EnrichmentMode.NEVER:
        return "Enrichment is off; set BECAUSAL_ENRICHMENT_MODE to hybrid or always."
    if ws.llm is None:
        return "Enrichment needs an LLM; set BECAUSAL_LLM_PROVIDER."
    if settings.daily_cost is not None and ws.settings.llm.cost(Usage()) is None:
        return (
            "A cost limit needs the LLM's prices; set BECAUSAL_LLM_INPUT_PRICE and BECAUSAL_LLM_OUTPUT_PRICE."
        )
    return None


def exhausted(ws: Workspace, spent: Spent, now: datetime, next_cost: float) -> str | None:
    settings = ws.settings.enrichment
    if spent.count >= settings.daily_count:
        return "Today's enrichments are used up; wait, or raise BECAUSAL_ENRICHMENT_DAILY_COUNT."
    if settings.daily_cost is not None and spent.cost + next_cost > settings.daily_cost:
        return "Today's budget for enrichment is spent; wait, or raise BECAUSAL_ENRICHMENT_DAILY_COST."
    if spent.paused_until and now < spent.paused_until:
        return f"The LLM has just failed, so enrichment rests until {spent.paused_until:%H:%M} UTC."
    return None
