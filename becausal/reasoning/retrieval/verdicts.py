"""From the models' scores to a verdict."""

import math
from collections.abc import Iterable

from becausal.language.nli import Inference
from becausal.schema.retrieval import Verdict

OFF_TOPIC = -4.0
"""Below this reranker logit, a text is about something else, whatever NLI would make of it."""

_THRESHOLD = 4.0
_LEAST_ODDS = -5.0


def judge(inference: Inference, relevance: float) -> tuple[Verdict, float]:
    """The stance of one text, and its strength.

    NLI alone calls a close paraphrase neutral, and finds contradictions in texts about other things. So the
    log odds that the text takes a side are added to the reranker's log odds that it is on the subject.
    """
    leaning = max(inference.entailment, inference.contradiction)
    odds = math.log(max(leaning, 1e-9) / max(inference.neutral, 1e-9))
    margin = odds + relevance - _THRESHOLD
    strength = 1 / (1 + math.exp(-margin / 2))
    if margin < 0 or odds < _LEAST_ODDS:
        return Verdict.NEUTRAL, strength
    return Verdict.SUPPORTS if leaning == inference.entailment else Verdict.CONTRADICTS, strength


def overall(stances: Iterable[Verdict]) -> Verdict:
    sides = set(stances) - {Verdict.NEUTRAL}
    return Verdict.CONTESTED if len(sides) > 1 else next(iter(sides), Verdict.NEUTRAL)
