"""Reads the scope of a world model from a request."""

from pydantic import BaseModel

from becausal.language.prompts import Prompt

_INSTRUCTIONS = """
Someone asks for a causal model to support their decisions. Say what they ask for.

domain: the kind of decision, in one or two words.
outcomes: each quantity that they want explained or improved, in their own words, without words of movement:
"lead time" for "cut our lead time". Leave it empty if they name none; never add one of your own.
horizon: how far ahead they look, in their own words, or null.
constraints: each limit that they must respect, in their own words.
"""


class StatedScope(BaseModel):
    domain: str
    outcomes: list[str] = []
    horizon: str | None = None
    constraints: list[str] = []


READ_SCOPE = Prompt("scope", 1, _INSTRUCTIONS, StatedScope)
