"""Proposes a scope for a request in words. Nothing is built until its author confirms it."""

from becausal.language.prompts.scope import READ_SCOPE, StatedScope
from becausal.reasoning.worldmodel.scope import scope_from, scope_of
from becausal.schema.access import Caller, Role
from becausal.schema.errors import InvalidInput
from becausal.schema.llm import LlmFailure
from becausal.schema.review import ProposedScope
from becausal.schema.worldmodel import Scope
from becausal.workspace import Workspace

_RULES = "rules"


def propose_scope(ws: Workspace, caller: Caller, request: str) -> ProposedScope:
    caller.require(Role.CONTRIBUTOR)
    by_rules = scope_from(request)
    if ws.llm is None:
        return ProposedScope(**dict(by_rules), engine=_RULES)
    try:
        stated = _as_worded(ws.llm.ask(READ_SCOPE, request=request), request)
    except (LlmFailure, InvalidInput) as failure:
        return ProposedScope(**dict(by_rules), engine=_RULES, notice=f"The LLM did not read it: {failure}")
    return ProposedScope(**dict(stated), engine=ws.llm.name)


def _as_worded(stated: StatedScope, request: str) -> Scope:
    """Whatever the request does not say is dropped."""

    def said(words: str | None) -> bool:
        return bool(words and " ".join(words.split()).casefold() in " ".join(request.split()).casefold())

    horizon = stated.horizon if said(stated.horizon) else None
    return scope_of(stated.domain, filter(said, stated.outcomes), horizon, filter(said, stated.constraints))
