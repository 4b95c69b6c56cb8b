"""Jobs at a glance, the LLM's cost, tokens and the audit chain."""

from starlette.responses import Response

from becausal.schema.access import Role
from becausal.schema.runs import RunFilter, RunState
from becausal.web.visit import Pages, Visit
from becausal.workspace import access, audit, llm, runs

pages = Pages()

_JOBS = 50


@pages.get("/admin")
def overview(visit: Visit) -> Response:
    active = (RunFilter(state=state) for state in (RunState.RUNNING, RunState.QUEUED))
    troubled = visit.call(runs.list_runs, RunFilter(needs_attention=True), _JOBS)
    return visit.show(
        "admin/jobs.html",
        active=[run for wanted in active for run in visit.call(runs.list_runs, wanted, _JOBS)],
        troubled=[run for run in troubled if run.state.is_final],
    )


@pages.get("/admin/cost")
def cost(visit: Visit) -> Response:
    return visit.show("admin/cost.html", llm=visit.call(llm.llm_status), prompts=visit.call(llm.list_prompts))


@pages.get("/admin/tokens")
def tokens(visit: Visit) -> Response:
    return visit.show("admin/tokens.html", tokens=visit.call(access.list_tokens), roles=list(Role), made=None)


@pages.post("/admin/tokens")
def create_token(visit: Visit) -> Response:
    """Answers with a page, not a redirect, since the secret is kept nowhere."""
    made = visit.call(access.create_token, visit.fields.needed("name"), visit.fields.chosen("role", Role))
    return visit.show("admin/tokens.html", tokens=visit.call(access.list_tokens), roles=list(Role), made=made)


@pages.post("/admin/tokens/revoke")
def revoke_token(visit: Visit) -> Response:
    token = visit.call(access.revoke_token, visit.fields.needed("token"))
    return visit.back(f"Revoked the token of {token.name}, and ended its sessions.")


@pages.get("/admin/audit")
def chain(visit: Visit) -> Response:
    query = visit.fields
    return visit.show(
        "admin/audit.html",
        entries=visit.paged(
            lambda skip, limit: visit.call(audit.list_entries, query.maybe("subject"), limit, skip)
        ),
        report=visit.call(audit.verify, query.maybe("head")) if query.flag("verify") else None,
    )
