"""Slow sales are less, but slow response times are more. The tagger reads both as falls."""

from becausal.language.tagger.model import Side
from becausal.schema.claims import Movement

_DURATIONS = frozenset({"time", "times", "latency", "latencies", "wait", "waits", "turnaround", "duration"})
_LONGER = frozenset({"slow", "slower", "slowed", "slowing", "sluggish", "poor", "worse", "worsened"})
_SHORTER = frozenset({"fast", "faster", "quick", "quicker", "rapid", "speedier", "better", "improved"})


def by_length(side: Side) -> Side:
    if side.variable.lower().rpartition(" ")[2] not in _DURATIONS:
        return side
    said = {word.text.lower() for word in side.words}
    longer, shorter = bool(said & _LONGER), bool(said & _SHORTER)
    return side if longer == shorter else side._replace(movement=Movement.UP if longer else Movement.DOWN)
