"""What is done for signals on a timer."""

from becausal.reasoning.signals.sources import start_due_syncs
from becausal.workspace.job import Duty

DUE_SIGNAL_SYNCS = Duty("signal syncs", start_due_syncs)
