"""From the models' scores to a verdict."""

import math
import re
from collections.abc import Iterable

from becausal.language.nli import Inference
from becausal.language.tagger.lexicon import Kind, kind_of
from becausal.reasoning.retrieval.words import stems
from becausal.schema.retrieval import Verdict

OFF_TOPIC = -5.0
"""Below this reranker logit, a text is about something else, whatever NLI would make of it."""

_SHARED_WORDS_WEIGHT = 8.0
_THRESHOLD = 3.5
_LEAST_ODDS = -3.0
_CERTAIN_ODDS = 5.0
_DIRECTIONS = (Kind.RISE, Kind.FALL, Kind.HINDRANCE)


def judge(statement: str, text: str, inference: Inference, relevance: float) -> tuple[Verdict, float]:
    """The stance of one text, and its strength.

    NLI alone calls a close paraphrase neutral, and finds contradictions in texts about other things. So its
    log odds that the text takes a side are added to two signs that the text is on the subject: the reranker's
    logit, and the share of the statement's words that it has.
    """
    supports = inference.entailment > inference.contradiction
    odds = math.log(max(inference.entailment, inference.contradiction, 1e-9) / max(inference.neutral, 1e-9))
    asked, present = _roots(statement), _roots(text)
    margin = odds + relevance + _SHARED_WORDS_WEIGHT * len(asked & present) / max(1, len(asked)) - _THRESHOLD
    strength = 1 / (1 + math.exp(-margin / 4))
    is_mistaken = not supports and odds < _CERTAIN_ODDS and _is_about_another_thing(statement, present)
    if margin < 0 or odds < _LEAST_ODDS or is_mistaken:
        return Verdict.NEUTRAL, strength
    return Verdict.SUPPORTS if supports else Verdict.CONTRADICTS, strength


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
