"""From the models' scores to a verdict."""

import math
import re
from collections.abc import Iterable, Sequence
from operator import mul
from typing import NamedTuple

from becausal.language.nli import Inference
from becausal.language.tagger.lexicon import Kind, kind_of
from becausal.reasoning.retrieval.words import stems
from becausal.schema.retrieval import Verdict

OFF_TOPIC = -5.0
"""Below this reranker logit, a text is about something else, whatever NLI would make of it."""

# Each side's log odds against neutral, from `signs`. `training/verdicts.py` fits them.
_WEIGHTS = {
    Verdict.SUPPORTS: (0.33, -0.22, 0.11, -0.14, 0.24, 3.17, -2.65),
    Verdict.CONTRADICTS: (-0.11, 0.30, -0.02, 0.02, 0.29, 2.10, -2.22),
}
_LEAST_ODDS = -3.0
_CERTAIN_ODDS = 5.0
_DIRECTIONS = (Kind.RISE, Kind.FALL, Kind.HINDRANCE)


class Signs(NamedTuple):
    """NLI alone calls a close paraphrase neutral, and finds contradictions in texts about other things.

    So its log odds against neutral are weighed with two signs that the text is on the subject.
    """

    entailment: float
    contradiction: float
    either: float
    contradiction_in_reverse: float
    """Of the closest sentence by the statement, which catches some that the other way round misses."""
    relevance: float
    shared_words: float


def signs(statement: str, text: str, inferences: Sequence[Inference], relevance: float) -> Signs:
    """`inferences` are those of `questions`."""
    (entailment, contradiction), (_, in_reverse) = map(_odds, inferences)
    asked = _roots(statement)
    shared = len(asked & _roots(text)) / max(1, len(asked))
    return Signs(entailment, contradiction, max(entailment, contradiction), in_reverse, relevance, shared)


def questions(statement: str, premise: str, closest: str) -> list[tuple[str, str]]:
    return [(premise, statement), (statement, closest)]


def _odds(inference: Inference) -> tuple[float, float]:
    entailment, neutral, contradiction = (math.log(max(chance, 1e-6)) for chance in inference)
    return entailment - neutral, contradiction - neutral


class Judgement(NamedTuple):
    stance: Verdict
    strength: float
    is_clear: bool
    """NLI alone would have said the same."""


def judge(statement: str, text: str, inferences: Sequence[Inference], relevance: float) -> Judgement:
    found = signs(statement, text, inferences, relevance)
    margin, side = max((sum(map(mul, weights, (*found, 1))), side) for side, weights in _WEIGHTS.items())
    is_mistaken = (
        side is Verdict.CONTRADICTS
        and found.either < _CERTAIN_ODDS
        and _is_about_another_thing(statement, _roots(text))
    )
    is_neutral = margin < 0 or found.either < _LEAST_ODDS or is_mistaken
    own = found.entailment if side is Verdict.SUPPORTS else found.contradiction
    return Judgement(Verdict.NEUTRAL if is_neutral else side, 1 / (1 + math.exp(-margin)), own > 0)


def _roots(text: str) -> set[str]:
    return {stem[:5] for stem in stems(text)}


def _is_about_another_thing(statement: str, present: set[str]) -> bool:
    """That rates slowed home sales does not contradict that they slowed car sales."""
    words = re.findall(r"\w+", statement)
    kinds = [kind_of(word) for word in words]
    missing = [word for word in words if not _roots(word) <= present]
    has_plain_direction = Kind.NEGATION not in kinds and any(kind in _DIRECTIONS for kind in kinds)
    return (
        has_plain_direction
        and len(missing) == 1
        and missing[0].isalpha()
        and kind_of(missing[0]) is Kind.OTHER
    )


def overall(stances: Iterable[Verdict]) -> Verdict:
    sides = set(stances) - {Verdict.NEUTRAL}
    return Verdict.CONTESTED if len(sides) > 1 else next(iter(sides), Verdict.NEUTRAL)
