"""Reads a question's kind, levers and outcomes from its words. It needs no model and no store."""

import re

from becausal.reasoning.advice.reading import amounts
from becausal.reasoning.advice.reading.clauses import is_counterfactual, moves_in
from becausal.reasoning.advice.reading.frames import frame_of
from becausal.reasoning.advice.reading.plainly import plainly
from becausal.reasoning.advice.reading.tokens import Known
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
_SENTENCE_END = re.compile(
    r"(?<![A-Z]\.[A-Z])(?<!\bvs)(?<!\be\.g)[.?!;]+(?: |$)| ?[—–] ?(?=what|how|wi|wo|do|sh|is)"
)
_ASKS = re.compile(r"(?:what|how|why|which|where|do|does|did|will|would|should|is|are|can|could)\b", re.I)


def read_question(text: str, known: Known = ()) -> Question:
    """`known` holds the keys of the models' variable names, which are then never cut in two."""
    said = " ".join(text.split())
    if _BUILD.match(said):
        return Question(text=text, kind=QuestionKind.BUILD)
    said, horizon = amounts.without_horizon(amounts.in_figures(said))
    said, compare = amounts.without_alternatives(said)
    sentences, limits = _sentences(said)
    frame = frame_of(sentences or [""], known)
    levers = moves_in(frame.cause, known)[:MOST_MOVES]
    unstated = [lever.phrase for lever in levers if lever.direction is None]
    notes = [f"No direction was given for {phrase}, so more of it is assumed." for phrase in unstated]
    if is_counterfactual(frame.cause):
        notes.append(
            "Leaving something as it is has no effect of its own, so it is compared with changing it."
        )
    return Question(
        text=text,
        kind=frame.kind,
        levers=tuple(map(as_lever, levers)),
        outcomes=tuple(moves_in(frame.effect, known)[:MOST_MOVES]),
        constraints=tuple(constraint_from(limit) for limit in limits if len(limit) <= LONGEST_NAME),
        compare=compare[:MOST_MOVES],
        horizon=horizon,
        notes=tuple(notes),
    )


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
