"""Reads the causal claims of one passage. The model points at words; code finds them and works out signs."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator

from becausal.language.prompts import Prompt

_INSTRUCTIONS = """
List the causal claims that the passage makes: that one thing raises, lowers, brings about or prevents \
another, or that it does not. Correlation, mere sequence, purpose ("did X to get Y") and questions are not \
claims. Many passages have none: then the list is empty. Give one claim for each pair of cause and effect, \
so a sentence with two causes, or a chain, has several. Add nothing that you know from elsewhere.

Copy quote, cause, effect, size, delay, condition, population and place from the passage, letter for letter.
- quote: the sentence that makes the claim.
- cause, effect: the words for each. For "this" or "it", copy the earlier words that are meant.
- cause_variable, effect_variable: a short neutral name, in the passage's words, with no direction in it: \
"lower mortgage rates" is "mortgage rates".
- cause_movement, effect_movement: "up" if that variable rises, happens or is present; "down" if it falls, \
is lacking or is prevented; "unstated" if the passage only says that it changes or matters.
- stance: "denies" if the passage says that the cause has no such effect, else "asserts".
- modality: "hedged" (may, seems), "forecast" (will, is expected to) or "observed".
- size: of the effect. delay: until it shows. condition: when it holds. population: whom it concerns. \
place: where it holds. Each is null unless stated.

Example. {"passage":"The depot opened in May. Fewer pickers may have lengthened queues by 20% in Leeds."}
{"claims":[{"quote":"Fewer pickers may have lengthened queues by 20% in Leeds.","cause":"Fewer pickers",\
"cause_variable":"pickers","cause_movement":"down","effect":"lengthened queues","effect_variable":"queues",\
"effect_movement":"up","stance":"asserts","modality":"hedged","size":"20%","delay":null,"condition":null,\
"population":null,"place":"Leeds"}]}
"""

_STEMS = {"up": ("up", "incr", "ris", "high"), "down": ("down", "decr", "fall", "low")}


def _movement(word: Any) -> str:
    """A movement that we cannot read leaves the claim unsigned, which is safer than a guess."""
    return next((way for way, stems in _STEMS.items() if str(word).lower().startswith(stems)), "unstated")


Moved = Annotated[Literal["up", "down", "unstated"], BeforeValidator(_movement)]


class StatedClaim(BaseModel):
    quote: str = ""
    cause: str
    cause_variable: str | None = None
    cause_movement: Moved = "unstated"
    effect: str
    effect_variable: str | None = None
    effect_movement: Moved = "unstated"
    stance: Literal["asserts", "denies"] = "asserts"
    modality: Literal["observed", "hedged", "forecast"] = "observed"
    size: str | None = None
    delay: str | None = None
    condition: str | None = None
    population: str | None = None
    place: str | None = None


class StatedClaims(BaseModel):
    claims: list[StatedClaim]


READ_CLAIMS = Prompt("claims", 1, _INSTRUCTIONS, StatedClaims)
