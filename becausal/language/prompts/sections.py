"""Chooses where to read in a document, from its table of contents."""

from pydantic import BaseModel

from becausal.language.prompts import Prompt

_INSTRUCTIONS = """
You are given a question and a document's outline: each entry has a number, a level (1 is outermost), a \
heading and perhaps a page. Choose the sections in which someone who knows such documents would look for \
the answer, or for the facts from which it is worked out. Give at most five numbers, the likeliest first. \
Prefer a subsection to the section that holds it. If none fits, give none.
"""


class ChosenSections(BaseModel):
    sections: list[int]


PROMPT = Prompt("sections", 1, _INSTRUCTIONS, ChosenSections, most_tokens=1024)
