"""With an LLM, it calls the specialists as tools and sums up. Code still decides the answer."""

from becausal.reasoning.advice.coordinator.conversation import coordinate

__all__ = ["coordinate"]
