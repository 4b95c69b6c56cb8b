"""Turns what a model said into claims, each made of slices of the passage."""

import re
from collections.abc import Iterator
from itertools import islice, product

from becausal.ingest.claims.llm.finding import Searchable, Span
from becausal.language.prompts.claims import StatedClaim
from becausal.language.sentences import sentence_spans
from becausal.schema.claims import Claim, Mention, Modality, Movement, Sign, Stance

UNCONFIRMED = 0.6
"""The confidence of a claim that only the LLM found. A model's opinion of itself is not asked for."""

_DETAILS = ("size", "delay", "condition", "population", "place")
_POINTERS = frozenset({"this", "that", "these", "those", "it", "they", "which", "them"})
_WORD = re.compile(r"\w+")
_STEM = 4
_MOST_PLACES = 20
_LONGEST_NAME = 120


class Grounding:
    def __init__(self, passage: str, reader: str) -> None:
        self._passage, self._reader = passage, reader
        self._text, self._sentences = Searchable(passage), sentence_spans(passage)

    def claim(self, stated: StatedClaim) -> Claim | None:
        """None if its quote, its cause or its effect is not there."""
        for quoted in self._quotes(stated):
            if sides := self._sides(stated, quoted):
                return self._claim(stated, quoted, *sides)
        return None

    def _quotes(self, stated: StatedClaim) -> Iterator[Span]:
        """Whole sentences, so that no "it is untrue that" or "if" is cut away."""
        if stated.quote.strip():
            return (self._whole(found) for found in self._text.find(stated.quote))
        with_effect = (self._whole(found) for found in self._text.find(stated.effect))
        return (sentence for sentence in with_effect if any(self._text.find(stated.cause, sentence)))

    def _sides(self, stated: StatedClaim, quoted: Span) -> tuple[Span, Span] | None:
        """The closest pair in the quote. Failing that, one side may stand in the sentence before."""
        before = max((start for start, end in self._sentences if end <= quoted[0]), default=quoted[0])
        for stretch in (quoted, (before, quoted[1])):
            places = (
                islice(self._text.find(side, stretch), _MOST_PLACES) for side in (stated.cause, stated.effect)
            )
            pairs = [
                (cause, effect)
                for cause, effect in product(*places)
                if not overlap(cause, effect) and (overlap(cause, quoted) or overlap(effect, quoted))
            ]
            if pairs:
                return min(pairs, key=lambda pair: abs(pair[0][0] - pair[1][0]))
        return None

    def _claim(self, stated: StatedClaim, quoted: Span, cause: Span, effect: Span) -> Claim:
        start, end = self._whole((min(quoted[0], cause[0], effect[0]), max(quoted[1], cause[1], effect[1])))
        quote = self._passage[start:end]
        sides = (
            self._mention(cause, stated.cause_variable, stated.cause_movement, quote),
            self._mention(effect, stated.effect_variable, stated.effect_movement, quote),
        )
        return Claim(
            start=start,
            end=end,
            quote=quote,
            cause=sides[0],
            effect=sides[1],
            sign=None if stated.stance == "denies" else _sign(*sides),
            stance=Stance(stated.stance),
            modality=Modality(stated.modality),
            reader=self._reader,
            confidence=UNCONFIRMED,
            **{name: self._verbatim(getattr(stated, name), (start, end)) for name in _DETAILS},
        )

    def _mention(self, found: Span, name: str | None, moved: str, quote: str) -> Mention:
        text = self._passage[found[0] : found[1]]
        name = " ".join((name or "").split())
        # The movement was of the variable that the model named, so it goes if that name does.
        if not _names(name, text, quote):
            name, moved = " ".join(text.split()), "unstated"
        movement = None if moved == "unstated" else Movement(moved)
        return Mention(start=found[0], end=found[1], text=text, variable=name, movement=movement)

    def _verbatim(self, words: str | None, within: Span) -> str | None:
        return next((self._passage[start:end] for start, end in self._text.find(words, within)), None)

    def _whole(self, found: Span) -> Span:
        touched = [found, *(sentence for sentence in self._sentences if overlap(sentence, found))]
        return min(start for start, _ in touched), max(end for _, end in touched)


def overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def is_empty(claim: Claim) -> bool:
    """It ties a variable to itself, or to a pronoun."""
    names = {claim.cause.variable.lower(), claim.effect.variable.lower()}
    return len(names) == 1 or bool(names & _POINTERS)


def _names(name: str, words: str, quote: str) -> bool:
    """A name is a model's only free text. It must be about these words, and at least half from the quote.

    Being somewhere in the quote is not enough: small models give one side the name of the other.
    """
    stems = _stems(name)
    if len(name) > _LONGEST_NAME or not name.isprintable():
        return False
    return bool(stems & _stems(words)) and 2 * len(stems & _stems(quote)) >= len(stems)


def _stems(text: str) -> set[str]:
    return {word.removesuffix("s")[:_STEM] for word in _WORD.findall(text.casefold())}


def _sign(cause: Mention, effect: Mention) -> Sign | None:
    if not (cause.movement and effect.movement):
        return None
    return Sign.POSITIVE if cause.movement is effect.movement else Sign.NEGATIVE
