"""Examines a policy's decisions in the worker, for patterns, drift and anomalies."""

from becausal.graph import policies
from becausal.reasoning.policies.monitoring import raise_alerts
from becausal.reasoning.policies.proposals import propose_amendments
from becausal.reasoning.policies.service import get_policy
from becausal.schema.base import Value
from becausal.schema.runs import Json
from becausal.workspace.job import Job, JobKind


class ExamineRequest(Value):
    policy: str


def _examine(job: Job, request: ExamineRequest) -> Json:
    """Each step is harmless to repeat."""
    ws, began = job.ws, job.ws.clock.now()
    policy = get_policy(ws, job.caller, request.policy)
    job.progress("looking for drift and anomalies")
    alerts = raise_alerts(ws, job.caller, policy.name)
    job.progress("looking for patterns")
    search = propose_amendments(ws, job.caller, policy.name)
    ws.db.write(lambda tx: policies.mark_examined(tx, policy, began))
    return {"alerts": [alert.id for alert in alerts], "proposals": [each.id for each in search.proposals]}


EXAMINE = JobKind("policy.examine", ExamineRequest, _examine, timeout_seconds=900)
