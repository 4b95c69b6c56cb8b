"""What is done for sources on a timer."""

from becausal.ingest.sources.service import start_due_syncs
from becausal.workspace.job import Duty

DUE_SYNCS = Duty("syncs", start_due_syncs)
