"""Writes a dossier's summary, or the report that weighs two dossiers."""

from pydantic import BaseModel

from becausal.language.prompts import Prompt

_INSTRUCTIONS = """
Write a short, plain brief for someone who must defend a decision. Use only `findings`. Write two to four
sentences for each of `sections`, and none for any other:
- thesis: the case for, from findings labelled T.
- antithesis: the case against, from findings labelled A.
- conflicts: where the two sides contradict each other, and what might explain it. Cite both sides.
- assessment: how the evidence weighs up. `leaning` was counted by code: do not go against it.
- would_change: what new evidence would change the assessment.

Each item is one sentence, with the labels of the findings that it rests on in `cites`, not in its text.
Give no number that is not in a cited finding, and put nothing in quotation marks that is not exactly in
one. A sentence that breaks these rules is thrown away. Never make a side with little evidence sound
stronger than it is.
"""


class Sentence(BaseModel):
    section: str
    text: str
    cites: list[str] = []


class Sentences(BaseModel):
    sentences: list[Sentence] = []


WRITE_RESEARCH = Prompt("research_writing", 1, _INSTRUCTIONS, Sentences)
