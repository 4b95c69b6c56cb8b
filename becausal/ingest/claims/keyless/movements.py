"""Corrects the directions that the tagger is known to misread."""

from collections.abc import Sequence
from dataclasses import replace

from becausal.language.tagger.lexicon import Kind, kind_of
from becausal.language.tagger.model import Link, Side
from becausal.language.tagger.words import Word
from becausal.schema.claims import Movement

_DURATIONS = frozenset({"time", "times", "latency", "latencies", "wait", "waits", "turnaround", "duration"})
_LONGER = frozenset({"slow", "slower", "slowed", "slowing", "sluggish", "poor", "worse", "worsened"})
_SHORTER = frozenset({"fast", "faster", "quick", "quicker", "rapid", "speedier", "better", "improved"})

_MEANS = frozenset({"availability", "affordability", "capacity"})
_PLENTY = frozenset({"excess", "spare", "surplus", "new", "wide", "ready", "easy", "abundant"})
_LIMITING = ("constrain", "limit", "restrain", "hamper", "hinder", "imped", "headwind", "bottleneck")
_HARMS = frozenset({"cost", "costs", "price", "prices", "delay", "delays", "risk", "risks", "damage"})

_STILL = frozenset({"steady", "stable", "unchanged"})
_STAYING = frozenset({"held", "hold", "holds", "kept", "keep", "keeps", "remained", "stayed", "was", "were"})
_REACH = 3


def corrected(link: Link, words: Sequence[Word]) -> Link:
    cause, effect = _by_length(link.cause), _by_length(link.effect)
    if _is_wanting(link, words):
        cause, effect = (side._replace(movement=Movement.DOWN) for side in (cause, effect))
    elif _stood_still(effect, words):
        effect = effect._replace(movement=None)
    return replace(link, cause=cause, effect=effect)


def _by_length(side: Side) -> Side:
    """Slow sales are less, but slow response times are more. The tagger reads both as falls."""
    if side.variable.lower().rpartition(" ")[2] not in _DURATIONS:
        return side
    said = set(_plain(side.words))
    longer, shorter = bool(said & _LONGER), bool(said & _SHORTER)
    return side if longer == shorter else side._replace(movement=Movement.UP if longer else Movement.DOWN)


def _is_wanting(link: Link, words: Sequence[Word]) -> bool:
    """In "labor availability constrains hiring" there is too little of it, though no word says so."""
    named = link.cause.variable.lower().split()
    said = _plain(link.cause.words)
    head = named[: named.index("of")] if "of" in named else named
    if link.cause.movement is not Movement.UP or _MEANS.isdisjoint(head[-1:]):
        return False
    if any(word in _PLENTY or kind_of(word) is Kind.RISE for word in said):
        return False
    if any(word in _HARMS or kind_of(word) is Kind.LACK for word in link.effect.variable.lower().split()):
        return False
    first, second = sorted((link.cause.words, link.effect.words), key=lambda side: side[0].start)
    between = _plain([word for word in words if first[-1].start <= word.start < second[0].start])
    describes_cause = second is link.cause.words and between[-1:] == ["limited"]
    return not describes_cause and any(word.startswith(_LIMITING) for word in between)


def _stood_still(effect: Side, words: Sequence[Word]) -> bool:
    """Prices that "held steady" may have been kept from rising or from falling."""
    start, end = words.index(effect.words[0]), words.index(effect.words[-1]) + 1
    near = _plain(words[max(0, start - 1) : end + _REACH])
    if "," in near[end - start :]:
        near = near[: near.index(",", end - start)]
    moved = any(kind_of(word) in (Kind.RISE, Kind.FALL) for word in near)
    return not moved and not _STILL.isdisjoint(near) and not _STAYING.isdisjoint(near)


def _plain(words: Sequence[Word]) -> list[str]:
    return [word.text.lower() for word in words]
