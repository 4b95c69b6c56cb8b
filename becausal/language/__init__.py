"""Private. The local models and the LLM providers."""
