"""The run that builds a draft."""

from becausal.reasoning.worldmodel.building import BUILD

__all__ = ["BUILD"]
