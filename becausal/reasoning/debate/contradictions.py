"""Pairs findings that cannot both hold in general, so that a reviewer reads them together."""

from collections.abc import Iterator, Sequence
from itertools import product

from becausal.reasoning.debate import signs
from becausal.reasoning.debate.framing import Motion
from becausal.reasoning.debate.judging import Infer
from becausal.schema.research import Contradiction, Finding

_MOST_PAIRS = 5
_MOST_INFERRED = 4
_SHARED_WORDS = 2
_SURE = 0.9


def pair_up(
    motion: Motion, thesis: Sequence[Finding], antithesis: Sequence[Finding], infer: Infer
) -> list[Contradiction]:
    """That prices lift revenue and raise churn is a trade-off, and no contradiction. Each is paired once."""
    pairs: list[Contradiction] = []
    used: set[str] = set()
    for one, other, reason in _candidates(motion, thesis, antithesis, infer, used):
        pairs.append(Contradiction(thesis=one, antithesis=other, reason=reason))
        used |= {one.id, other.id}
        if len(pairs) == _MOST_PAIRS:
            break
    return pairs


def _candidates(
    motion: Motion, thesis: Sequence[Finding], antithesis: Sequence[Finding], infer: Infer, used: set[str]
) -> Iterator[tuple[Finding, Finding, str]]:
    every = sorted(product(thesis, antithesis), key=lambda pair: -pair[0].strength - pair[1].strength)
    for one, other in every:
        if used.isdisjoint((one.id, other.id)) and _are_opposed(one, other):
            first, second = (f"{each.effect} {each.topic}" for each in (one, other))
            yield one, other, f"One says that {motion.change()} {first}; the other, that it {second}."
    asked = signs.roots(motion.question)
    shared = [
        (len(signs.roots(a.evidence.quote) & signs.roots(b.evidence.quote) - asked), a, b) for a, b in every
    ]
    unsigned = [each for each in shared if each[0] >= _SHARED_WORDS and not (each[1].topic and each[2].topic)]
    for _, one, other in sorted(unsigned, key=lambda each: -each[0])[:_MOST_INFERRED]:
        quotes = one.evidence.quote, other.evidence.quote
        if used.isdisjoint((one.id, other.id)) and all(
            infer(*pair).contradiction >= _SURE for pair in (quotes, quotes[::-1])
        ):
            yield one, other, "They speak of the same things, and NLI finds that each contradicts the other."


def _are_opposed(one: Finding, other: Finding) -> bool:
    if not (one.topic and other.topic and one.effect and other.effect) or one.effect == other.effect:
        return False
    return signs.polarity(one.topic, other.topic) > 0 or signs.polarity(other.topic, one.topic) > 0
