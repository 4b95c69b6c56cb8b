"""The runs that test a model against data, and that ask what it lacks."""

from becausal.reasoning.validation.suggesting import SUGGEST
from becausal.reasoning.validation.validating import VALIDATE

__all__ = ["SUGGEST", "VALIDATE"]
