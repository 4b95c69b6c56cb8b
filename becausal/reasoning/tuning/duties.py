"""What is done for rewards and tuning on a timer."""

from becausal.reasoning.tuning.rewards.service import catch_up
from becausal.reasoning.tuning.scheduling import start_due_tuning
from becausal.reasoning.tuning.watching import start_due_watches
from becausal.workspace.job import Duty

REWARDS = Duty("rewards", catch_up)
WEEKLY_TUNING = Duty("weekly tuning", start_due_tuning)
TUNING_WATCHES = Duty("tuning watches", start_due_watches)
