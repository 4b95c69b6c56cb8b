"""One way to ask an LLM, whichever provider serves it."""

from becausal.language.llm.client import Llm

__all__ = ["Llm"]
