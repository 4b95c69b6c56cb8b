"""Reads a question's kind, levers and outcomes from its words. It needs no model and no store."""

import re

from becausal.reasoning.advice.reading import amounts
from becausal.reasoning.advice.reading.clauses import is_counterfactual, moves_in
from becausal.reasoning.advice.reading.frames import frame_of
from becausal.reasoning.advice.reading.tokens import Known
from becausal.reasoning.worldmodel.scope import LONGEST_NAME, constraint_from
from becausal.schema.advice import MOST_MOVES, Move, Question, QuestionKind
from becausal.schema.claims import Movement

_BUILD = re.compile(
    r"^(?:(?:please|can you|could you|let's|help me|i want to|we need to|i'd like to) )*"
    r"(?:(?:re)?build|create|draft|make|construct|update|refresh|set up|(?:i|we) (?:need|want))\b.{0,60}?\b(?:model|map)\b",
    re.I,
)
_LIMITS = re.compile(
    r",? \b(?=without \w+ing |while keeping |keeping )|,? \b(?:as long as|provided that|subject to) ", re.I
)
_REWRITES = [
    (re.compile(pattern, re.I), plain)
    for pattern, plain in (
        (r"[“”\"]|\([^()]*\)", ""),
        (r"’", "'"),
        (r"^(?:(?:so|ok|okay|hi|hello|please|and|but|also|now|then|quick question|question)\b[,:]? )+(?!that)", ""),
        (r"^(?:(?:can|could|would) you )?(?:please )?(?:tell me|explain|show me|let me know)(?: whether| if)? ", ""),
        (r"^(?:i|we)(?: wonder|'m wondering|'d like to know| want to know| need to know)(?: whether| if)? ", ""),
        (r"^(?:do you think|is it (?:true|likely|the case) that|is there (?:any )?evidence that) ", ""),
        (r"(?:^|,? )(?:according to|based on|judging by|going by) (?:the|our|these) [\w ]+?(?:, |$)", ""),
        (r"^(?:historically|in general|generally|typically|in practice|all else (?:being )?equal), ", ""),
        (r"^let's (?=say|suppose|assume|imagine)", ""),
        (r"\bwhat's\b", "what is"),
        (r"^(should|would|does|do|is|are|could)n't\b", r"\1"),
        (r"^won't\b", "will"),
        (r"\b(?:can't|cannot) (?:find|get|hire|source)(?: enough)? ", "face a shortage of "),
        (r"\b(?:struggles?|struggling|difficulty|trouble) (?:to find|finding|to hire|hiring) ", "face a shortage of "),
        (r"\bwon't\b|n't\b", " not"),
        (r"'(?:re|ll|ve|d|m)\b", ""),
        (r"\b(?:harder|hard|(?:more )?difficult|tougher) to (?:find|get|hire|come by|source|obtain)\b", "scarce"),
        (r"\b(?:easier|easy) to (?:find|get|hire|come by|source|obtain)\b", "plentiful"),
        (r"\bit (?:gets|becomes|is) (scarce|plentiful)\b", r"\1"),
        (r"\b(?:(?:go|move|head)\w* )?(?:up or (?:go )?down|down or up)\b", "change"),
        (r"\b(?:rise|increase|grow|raise|help|improve|boost|expand|widen|strengthen|speed up)s? or "
         r"(?:fall|drop|decline|decrease|shrink|lower|reduce|hurt|worsen|cut|contract|narrow|weaken|slow(?: down)?)s?\b", "change"),
        (r"\b(?:fall|decrease|lower|hurt|shrink)s? or (?:rise|increase|raise|help|grow)s?\b", "change"),
        (r"\b(?:more or (?:less|fewer)|higher or lower|stronger or weaker)\b", ""),
        (r"\b(?:good or bad|better or worse)\b", "good"),
        (r"\bput(?:s|ting)? (upward|downward) pressure on\b", r"push \1"),
        (r"\bput(?:s|ting)? pressure on\b", "affect"),
    )
]  # fmt: skip
_SENTENCE_END = re.compile(r"(?<![A-Z]\.[A-Z])(?<!\bvs)(?<!\be\.g)[.?!;]+(?: |$)")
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
    sentences, limits = [], []
    for sentence in _SENTENCE_END.split(text):
        sentence, *own = _LIMITS.split(_plain(sentence))
        limits += filter(None, (limit.removeprefix("while ").strip() for limit in own))
        sentences += [sentence] if sentence else []
    # "What if rates rise? Would sales fall?" asks twice, and the second time names the outcome.
    asking = [sentence for sentence in sentences if _ASKS.match(sentence)][-1:]
    return [sentence for sentence in sentences if sentence not in asking] + asking, limits


def _plain(sentence: str) -> str:
    sentence = sentence.strip()
    for pattern, plain in _REWRITES:
        sentence = " ".join(pattern.sub(plain, sentence).split())
    first = sentence.partition(" ")[0]
    return sentence[0].lower() + sentence[1:] if first[1:].islower() else sentence
