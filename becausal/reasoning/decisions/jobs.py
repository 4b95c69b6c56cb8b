"""The run that imports decisions."""

from becausal.reasoning.decisions.importing import import_decisions
from becausal.schema.decisions import ImportRequest
from becausal.workspace.job import JobKind

IMPORT = JobKind("decision.import", ImportRequest, import_decisions)
