"""Checks a request, reads its question, and lets its flags overrule the reading."""

from becausal.ingest.variables.keys import variable_key
from becausal.reasoning.advice.reading import as_lever, read_question
from becausal.reasoning.advice.reading.clauses import moves_in
from becausal.reasoning.advice.reading.tokens import Known
from becausal.reasoning.worldmodel.scope import checked_domain, checked_name
from becausal.reasoning.worldmodel.wording import desirable
from becausal.schema.advice import (
    LONGEST_QUESTION,
    MOST_MOVES,
    PERCENT,
    AskRequest,
    Move,
    Question,
    QuestionKind,
)
from becausal.schema.claims import Movement
from becausal.schema.errors import InvalidInput
from becausal.schema.wording import printable_line


def checked_request(request: AskRequest) -> AskRequest:
    if len(request.text) > LONGEST_QUESTION:
        raise InvalidInput(
            f"A question has at most {LONGEST_QUESTION} characters; ask it in a sentence or two."
        )
    text = printable_line(request.text)
    if not any(map(str.isalnum, text)):
        raise InvalidInput(
            "The question is empty; ask, for example, “What happens to churn if we raise prices?”"
        )
    if max(len(request.levers), len(request.outcomes), len(request.compare)) > MOST_MOVES:
        raise InvalidInput(f"A question takes at most {MOST_MOVES} levers, outcomes or sizes; split it.")
    if any(not 0 <= size < 1e12 for size in request.compare):
        raise InvalidInput(
            "A size to compare is a number from 0 up, such as 5; the lever gives its direction."
        )
    changes = {
        "text": text,
        "domain": checked_domain(request.domain) if request.domain else None,
        "about": checked_name(request.about, "segment") if request.about else None,
        "levers": tuple(checked_name(lever, "lever") for lever in request.levers),
        "outcomes": tuple(checked_name(outcome, "outcome") for outcome in request.outcomes),
    }
    return request.model_copy(update=changes)


def question_from(request: AskRequest, known: Known) -> Question:
    read = read_question(request.text, known)
    changes: dict[str, object] = {"domain": request.domain, "about": request.about, "since": request.since}
    if request.levers:
        kind = read.kind if read.kind.looks_forward else QuestionKind.WHAT_IF
        levers = (_lever(text, read, known) for text in request.levers)
        changes |= {"kind": kind, "levers": tuple(levers), "notes": ()}
    if request.outcomes:
        changes["outcomes"] = tuple(_outcome(name, read) for name in request.outcomes)
    if request.kind:
        changes["kind"] = request.kind
        changes |= {} if request.kind.looks_forward else {"levers": (), "notes": ()}
    question = read.model_copy(update=changes | {"compare": request.compare or read.compare})
    for lever in question.levers:
        wipes_out = lever.direction is Movement.DOWN and lever.unit == PERCENT and (lever.size or 0) > 100
        if lever.size == 0 or wipes_out:
            raise InvalidInput(f"“{lever}” is no possible change; give a size over 0, and no fall over 100%.")
    return question


def _outcome(name: str, read: Question) -> Move:
    """What was seen to happen passes to the new name. What was hoped for may not suit it."""
    way = read.outcomes[0].direction if len(read.outcomes) == 1 else None
    fits = read.kind is QuestionKind.WHY or (read.kind is QuestionKind.HOW and desirable(name) in (None, way))
    return Move(phrase=name, direction=way if fits else None)


def _lever(text: str, read: Question, known: Known) -> Move:
    """A bare name keeps the direction and size that the question gave its one lever."""
    moves = [] if variable_key(text) in known else moves_in(text, known)
    move = moves[0] if len(moves) == 1 else Move(phrase=text)
    if move.direction is None and move.size is None and len(read.levers) == 1:
        return read.levers[0].model_copy(update={"phrase": move.phrase, "also": move.also})
    return as_lever(move)
