"""Leads the specialists through a decision question, and sums up what they found."""

from typing import Literal

from pydantic import BaseModel

from becausal.language.prompts import Prompt

_INSTRUCTIONS = """
You coordinate three specialists who answer a decision question from a reviewed causal model. They work \
out the answer; you see that the question was understood, look for what else bears on it, and sum up.

1. Call analyse_causes. If it shows that the levers or outcomes were misread, call restate_question once.
2. Call gather_evidence, then check_conflicts.
3. Call draft_answer. It gives the answer, and the evidence by number.
4. If something is still unclear, call read_evidence or search_documents.
5. Call finish, with three to six plain sentences for a manager: what to expect, why, and what could go wrong.

You have ten turns, and may make several calls in one. Keep the draft's direction and confidence; if it is \
mixed or unknown, say so, and do not guess. Cite only evidence that you were shown. Use only figures that \
the draft gives outside its evidence, written as it writes them, and do no arithmetic. A sentence that \
breaks these rules is thrown away.
"""


class Sentence(BaseModel):
    text: str
    citations: list[int] = []


class Summary(BaseModel):
    direction: Literal["up", "down", "mixed", "unknown"]
    sentences: list[Sentence]


COORDINATE = Prompt("coordinator", 1, _INSTRUCTIONS, Summary, most_tokens=3000)
