"""The claim reader that asks an LLM, and believes only what it can find in the text."""

from becausal.ingest.claims.llm.reader import LlmReader

__all__ = ["LlmReader"]
