"""The LLM may pick a question's levers and outcomes anew, but only out of the question's own words."""

from typing import Literal

from pydantic import BaseModel, Field, FiniteFloat

from becausal.ingest.claims.llm.finding import Searchable
from becausal.reasoning.advice.coordinator.figures import figures_in
from becausal.schema.advice import MOST_MOVES, PERCENT, Move, Question, QuestionKind
from becausal.schema.advice_answer import Answer, Confidence
from becausal.schema.claims import Movement
from becausal.schema.errors import InvalidInput

_NOTE = "The LLM picked the levers and outcomes out of the question; --lever and --outcome overrule it."


class Lever(BaseModel):
    phrase: str = Field(description="What would change, in the question's words, without the direction.")
    direction: Literal["up", "down"]
    percent: FiniteFloat | None = Field(
        None, description="The size of the change, if the question gives one."
    )


class Restatement(BaseModel):
    levers: list[Lever] = Field([], max_length=MOST_MOVES)
    outcomes: list[str] = Field([], max_length=MOST_MOVES, description="In the question's words.")


def restated(question: Question, restatement: Restatement) -> Question:
    if question.kind.looks_forward and not restatement.levers:
        raise InvalidInput("Name at least one lever.")
    # With no outcome the answer would be about all of the model's, which is not what was asked.
    if not restatement.outcomes and (question.outcomes or not restatement.levers):
        raise InvalidInput("Name at least one outcome.")
    levers = tuple(_move(question, lever) for lever in restatement.levers)
    earlier = {move.phrase: move for move in question.outcomes}
    phrases = (_own_words(question, phrase) for phrase in restatement.outcomes)
    kind = QuestionKind.WHAT_IF if levers and not question.kind.looks_forward else question.kind
    return question.model_copy(
        update={
            "kind": kind,
            "levers": levers,
            "outcomes": tuple(earlier.get(phrase, Move(phrase=phrase)) for phrase in phrases),
            "notes": (_NOTE,),
        }
    )


def doubted(answer: Answer) -> Answer:
    """A phrase cut short, as "prices" for "rivals' prices", would get a sure answer to another question."""
    effects = tuple(effect.model_copy(update={"confidence": Confidence.LOW}) for effect in answer.effects)
    reason = f"The LLM chose how to read the question. On that reading: {answer.confidence_reason}"
    return answer.model_copy(
        update={"confidence": Confidence.LOW, "confidence_reason": reason, "effects": effects}
    )


def _move(question: Question, lever: Lever) -> Move:
    size = None if lever.percent is None else abs(lever.percent)
    stated = figures_in(question.text)
    if size is not None and not all(figure.is_among(stated) for figure in figures_in(f"{size:f}%")):
        raise InvalidInput("The question does not give that percentage.")
    phrase, unit = _own_words(question, lever.phrase), None if size is None else PERCENT
    return Move(phrase=phrase, direction=Movement(lever.direction), size=size, unit=unit)


def _own_words(question: Question, phrase: str) -> str:
    for start, end in Searchable(question.text).find(phrase):
        return question.text[start:end]
    raise InvalidInput("Each phrase must be copied from the question.")
