"""The run that enriches decisions."""

from collections import Counter
from datetime import timedelta

from becausal.reasoning.decisions.reading import get_decision
from becausal.reasoning.enrichment.enriching import enrich, waiting
from becausal.schema.base import Value
from becausal.schema.errors import Conflict
from becausal.schema.runs import Json
from becausal.workspace.job import Job, JobKind

_MOST_A_RUN = 100
_TURN = timedelta(minutes=1)
"""After this the next minute's run takes over, so a backlog never fills the worker."""


class EnrichRequest(Value):
    decision: str | None = None
    """With none, those that are waiting."""


def _enrich(job: Job, request: EnrichRequest) -> Json:
    ws = job.ws
    if request.decision:
        return {enrich(job, get_decision(ws, job.caller, request.decision), asked_for=True).state.value: 1}
    ids, until = waiting(ws, _MOST_A_RUN), ws.clock.now() + _TURN
    states: Counter[str] = Counter()
    for done, decision_id in enumerate(ids):
        job.progress("enriching", done, len(ids))
        try:
            states[enrich(job, get_decision(ws, job.caller, decision_id), asked_for=False).state.value] += 1
        except Conflict as obstacle:
            return {**states, "stopped": str(obstacle)}
        if ws.clock.now() > until:
            break
    return dict(states)


ENRICH = JobKind("decision.enrich", EnrichRequest, _enrich)
