"""Adds to an answer the earlier decisions, and the beliefs, that bear on its question. Neither sways it."""

from becausal.graph import precedents
from becausal.reasoning.engagements.beliefs import related_beliefs
from becausal.reasoning.precedents.departures import is_alike
from becausal.reasoning.precedents.keywords import telling
from becausal.reasoning.precedents.search import find_precedents
from becausal.schema.access import Caller
from becausal.schema.advice import Question
from becausal.schema.advice_answer import Answer, RelatedBelief, RelatedDecision
from becausal.schema.precedents import Precedent, PrecedentRequest
from becausal.workspace import Workspace

_LISTED = 3
_CONSIDERED = 10


def with_history(ws: Workspace, caller: Caller, answer: Answer) -> Answer:
    question = answer.question
    levers = [lever.phrase for lever in question.levers]
    levers += [path.steps[0].cause for path in answer.paths if path.steps and question.levers]
    beliefs = tuple(
        RelatedBelief(
            id=each.id,
            statement=each.statement,
            confidence=each.confidence,
            cases_for=len(each.evidence_for),
            cases_against=len(each.evidence_against),
        )
        for each in related_beliefs(ws, caller, question.text, list(dict.fromkeys(levers)), _LISTED)
    )
    return answer.model_copy(update={"precedents": _precedents(ws, caller, question), "beliefs": beliefs})


def _precedents(ws: Workspace, caller: Caller, question: Question) -> tuple[RelatedDecision, ...]:
    if not question.text.strip() or not precedents.any_recorded(ws.db):
        return ()
    found = find_precedents(ws, caller, PrecedentRequest(text=question.text, top=_CONSIDERED)).precedents
    return tuple(RelatedDecision(id=each.id) for each in found if _bears_on(question, each))[:_LISTED]


def _bears_on(question: Question, precedent: Precedent) -> bool:
    """It is worded like the question, or its title names the lever."""
    title = telling(precedent.title).keys()
    named = (telling(move.phrase).keys() for move in question.levers or question.outcomes)
    return is_alike(question.text, precedent) or any(words and words <= title for words in named)
