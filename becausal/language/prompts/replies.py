"""Reads a person's reply to an engagement's validation questions."""

from pydantic import BaseModel

from becausal.language.prompts import Prompt

_INSTRUCTIONS = """
Someone was asked some questions before choosing among options, and wrote one reply.

answers: one for each question that the reply speaks to, and none for the others.
  question: its name. quote: the words of the reply that answer it, copied exactly.
  yes: true if they mean yes, false if they mean no, null if they are unsure or do not say.
choice: the name of the option that they say they want to take first, or null. An option that they only
mention, doubt or turn down is no choice.
choice_quote: the words that say so, copied exactly, or null.
"""


class StatedAnswer(BaseModel):
    question: str
    quote: str
    yes: bool | None = None


class StatedReply(BaseModel):
    answers: list[StatedAnswer] = []
    choice: str | None = None
    choice_quote: str | None = None


READ_REPLY = Prompt("reply", 1, _INSTRUCTIONS, StatedReply)
