"""Reads a question's kind, levers and outcomes from its words. It needs no model and no store."""

import re
from collections.abc import Iterator

from becausal.reasoning.advice.reading import amounts
from becausal.reasoning.advice.reading.clauses import is_counterfactual, moves_in
from becausal.reasoning.advice.reading.frames import Frame, frame_of
from becausal.reasoning.advice.reading.plainly import plainly
from becausal.reasoning.advice.reading.tokens import Known, with_names_bound
from becausal.reasoning.worldmodel.scope import LONGEST_NAME, constraint_from
from becausal.schema.advice import MOST_MOVES, Move, Question, QuestionKind
from becausal.schema.claims import Movement

_BUILD = re.compile(
    r"^(?:(?:please|can you|could you|let's|help me|i want to|we need to|i'd like to) )*"
    r"(?:(?:re)?build|create|draft|make|construct|update|refresh|set up|(?:i|we) (?:need|want(?! to)))\b"
    r"[^.?]{0,60}?\b(?:model|map)\b",
    re.I,
)
_LIMITS = re.compile(
    r",? \b(?=without \w+ing |while keeping |keeping )|,? \b(?:as long as|provided that|subject to) ", re.I
)
_TACKLES = re.compile(r"^(?:tackle|address|offset|cover) ", re.I)
_SENTENCE_END = re.compile(
    r"(?<![A-Z]\.[A-Z])(?<!\bvs)(?<!\be\.g)[.?!;]+(?: |$)| ?[—–] ?(?=what|how|wi|wo|do|sh|is)"
)
_ASKS = re.compile(r"(?:what|how|why|which|where|do|does|did|will|would|should|is|are|can|could)\b", re.I)


def read_question(text: str, known: Known = ()) -> Question:
    """`known` holds the keys of the models' variable names, which are then never cut in two."""
    said = " ".join(text.split())
    if _BUILD.match(said):
        return Question(text=text, kind=QuestionKind.BUILD)
    said, assumption = amounts.without_elasticity(amounts.in_figures(with_names_bound(said, known)))
    said, horizon = amounts.without_horizon(said)
    said, compare = amounts.without_alternatives(said)
    sentences, limits = _sentences(said)
    frame = frame_of(sentences or [""], known)
    levers, outcomes = (moves_in(side, known)[:MOST_MOVES] for side in (frame.cause, frame.effect))
    return Question(
        text=text,
        kind=frame.kind,
        levers=tuple(map(as_lever, levers)),
        outcomes=tuple(_as_outcome(move, frame) for move in outcomes),
        constraints=tuple(
            constraint_from(limit.replace("_", " ")) for limit in limits if len(limit) <= LONGEST_NAME
        ),
        assumption=assumption,
        compare=compare[:MOST_MOVES],
        horizon=horizon,
        notes=tuple(_notes(frame, levers, outcomes)),
    )


def _as_outcome(move: Move, frame: Frame) -> Move:
    """ "Tackle churn" does not say which way churn should go; the model does."""
    bare = _TACKLES.match(frame.effect) and moves_in(_TACKLES.sub("", frame.effect))
    return move.model_copy(update={"direction": None}) if bare and not bare[0].direction else move


def _notes(frame: Frame, levers: list[Move], outcomes: list[Move]) -> Iterator[str]:
    for lever in levers:
        if lever.direction is None:
            yield f"No direction was given for {lever.phrase}, so more of it is assumed."
    if is_counterfactual(frame.cause):
        yield "Not making a change is compared with making it."
    if frame.alternative:
        yield f"The other course (“{frame.alternative}”) was not weighed; ask about it separately."
    if len(outcomes) > 1 and not frame.kind.looks_forward:
        yield f"Only {outcomes[0].phrase} is explained; ask about the others separately."


def as_lever(move: Move) -> Move:
    return move.model_copy(update={"direction": move.direction or Movement.UP})


def _sentences(text: str) -> tuple[list[str], list[str]]:
    """In plain words, with the one that asks last; and the limits that any of them sets."""
    sentences: list[str] = []
    limits: list[str] = []
    for sentence in _SENTENCE_END.split(text):
        sentence, *own = _LIMITS.split(plainly(sentence))
        limits += filter(None, (limit.removeprefix("while ").strip() for limit in own))
        sentences += [sentence] if sentence else []
    # "What if rates rise? Would sales fall?" asks twice, and the second time names the outcome.
    asking = [sentence for sentence in sentences if _ASKS.match(sentence)][-1:]
    return [sentence for sentence in sentences if sentence not in asking] + asking, limits
