from pydantic import BaseModel

from becausal.language.prompts import Prompt
from becausal.runtime.telemetry import collecting_spans
from becausal.schema.llm import LlmFailure


class Colour(BaseModel):
    colour: str


NAME_COLOUR = Prompt("colour", 1, "Name the colour of the thing.", Colour, most_tokens=50)
GREEN = {"colour": "green"}


def colour_of(ws, thing="grass"):
    """The colour, or the fault that stood in its way."""
    try:
        return ws.llm.ask(NAME_COLOUR, thing=thing).colour
    except LlmFailure as failure:
        return failure.fault


def span_of(work):
    with collecting_spans() as spans:
        work()
    [only] = spans
    return only.attributes


RATES = "Lower mortgage rates lifted home sales by 4% in Ohio."


def stated(**changes):
    return {
        "quote": RATES,
        "cause": "Lower mortgage rates",
        "cause_variable": "mortgage rates",
        "cause_movement": "down",
        "effect": "home sales",
        "effect_variable": "home sales",
        "effect_movement": "up",
    } | changes
