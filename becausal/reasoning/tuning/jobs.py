"""The runs that evaluate, tune and watch."""

from becausal.reasoning.tuning.evaluating import EVAL
from becausal.reasoning.tuning.tuning import TUNE
from becausal.reasoning.tuning.watching import WATCH

__all__ = ["EVAL", "TUNE", "WATCH"]
