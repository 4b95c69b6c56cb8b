"""Comments on a recorded decision."""

from typing import Literal

from pydantic import BaseModel

from becausal.language.prompts import Prompt

_INSTRUCTIONS = """
You are given the record of a decision. Comment on it for a colleague who will face a like case.
Use only what the record holds. Give no number that is not in it, and do not guess at its author's mind.

deeper_rationale: in up to four sentences, what really carried the decision, and what it assumes.
factors: up to five facts that mattered, each with its impact and your reasoning.
risk: how much could go wrong. risks: up to five ways. mitigation: what would lessen them.
alternatives: up to three other courses, with pros, cons, and why each was or could be passed over.
confidence: how well the record supports your comments. A thin record means low.
"""

_Level = Literal["low", "medium", "high"]


class StatedFactor(BaseModel):
    factor: str
    impact: _Level
    reasoning: str


class StatedAlternative(BaseModel):
    option: str
    pros: list[str] = []
    cons: list[str] = []
    why_not: str


class StatedCommentary(BaseModel):
    deeper_rationale: str
    factors: list[StatedFactor] = []
    risk: _Level
    risks: list[str] = []
    mitigation: str = ""
    alternatives: list[StatedAlternative] = []
    confidence: _Level


COMMENT = Prompt("enrichment", 1, _INSTRUCTIONS, StatedCommentary, most_tokens=2048)
