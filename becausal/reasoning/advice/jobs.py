"""The run that answers a question."""

from becausal.reasoning.advice.protocol import advise
from becausal.schema.advice import AskRequest
from becausal.workspace.job import JobKind

ASK = JobKind("ask", AskRequest, advise, timeout_seconds=5 * 60)
