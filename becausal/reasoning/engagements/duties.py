"""What is done for engagements on a timer."""

from becausal.reasoning.engagements.triggering import reassess_due
from becausal.workspace.job import Duty

DUE_REASSESSMENTS = Duty("reassessments", reassess_due)
