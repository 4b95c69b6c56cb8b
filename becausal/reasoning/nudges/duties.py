"""What is done for nudges on a timer."""

from becausal.reasoning.nudges.delivery import deliver_and_send
from becausal.workspace.job import Duty

NUDGE_DELIVERY = Duty("nudge delivery", deliver_and_send)
