"""What callers may know of the LLM: which it is, what it has spent today, and what it has been told."""

from becausal.graph import prompts
from becausal.schema.access import Caller, Role
from becausal.schema.llm import LlmStatus, PromptVersion
from becausal.workspace import Workspace


def llm_status(ws: Workspace, caller: Caller) -> LlmStatus | None:
    caller.require(Role.READER)
    if ws.llm is None:
        return None
    settings = ws.llm.settings
    tokens, cost = ws.llm.line.budget.spent_today()
    return LlmStatus(
        engine=ws.llm.name,
        requests_per_minute=settings.requests_per_minute,
        tokens_today=tokens,
        daily_tokens=settings.daily_tokens,
        cost_today=cost,
        daily_cost=settings.daily_cost,
    )


def list_prompts(ws: Workspace, caller: Caller) -> list[PromptVersion]:
    caller.require(Role.READER)
    return prompts.versions(ws.db)
