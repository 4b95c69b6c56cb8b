"""An LLM's commentary on decisions, made in the worker and within a budget."""
