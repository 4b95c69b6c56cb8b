"""Finds sentences that say that a variable has moved. They state no cause, so no claim holds them."""

import re
from collections.abc import Iterator, Sequence

from becausal.ingest.variables.words import normal, words
from becausal.reasoning.advice.findings import Sighting
from becausal.reasoning.advice.grounding import content_words
from becausal.reasoning.advice.passages import sentences_of
from becausal.reasoning.advice.reading import lexicon
from becausal.reasoning.advice.reading.lexicon import Trend
from becausal.schema.claims import Movement
from becausal.schema.evidence import Evidence

_WAYS = {Trend.UP: Movement.UP, Trend.DOWN: Movement.DOWN}
_UNREAL = lexicon.listed("if unless whether would could might may should not never no when whenever")
_COMPETITORS = frozenset({"competitor", "rival", "competition"})
_CLAUSE_ENDS = lexicon.listed(", and but as because while whereas although though since after so")
_NEAR = 4


def telling_words(name: str) -> list[str]:
    """Letters that any passage about it must hold, whatever their endings."""
    return [word[: max(4, len(word) - 2)] for word in sorted(content_words(name) - _COMPETITORS)]


def sightings_in(passage: Evidence, variable: str, name: str) -> Iterator[Sighting]:
    """`name` is one by which the variable goes."""
    wanted = content_words(name)
    head = normal((words(re.split(r" (?:of|for|in|on) ", name)[0]) or [""])[-1])
    around = content_words(f"{passage.title or ''} {passage.quote}")
    for sentence in sentences_of(passage):
        said = words(re.sub("n['’]t", " not", sentence.quote))
        if _names(said, wanted, around) and "?" not in sentence.quote and (way := _way(said, head, wanted)):
            yield Sighting(variable, way, sentence)


def _names(said: Sequence[str], wanted: frozenset[str], around: frozenset[str]) -> bool:
    """A competitor usually goes by its own name, and is called a competitor somewhere near."""
    held = set(map(normal, said))
    if not wanted - _COMPETITORS <= held:
        return False
    named_nearby = bool(around & _COMPETITORS) and held.isdisjoint({"we", "our", "us"})
    return wanted.isdisjoint(_COMPETITORS) or bool(held & _COMPETITORS) or named_nearby


def _way(said: Sequence[str], head: str, wanted: frozenset[str]) -> Movement | None:
    for at in (at for at, word in enumerate(said) if normal(word) == head):
        before = list(reversed(said[max(at - _NEAR, 0) : at]))
        is_ours = not wanted.isdisjoint(_COMPETITORS) and before[:1] == ["our"]
        if is_ours or not _UNREAL.isdisjoint(said[: at + _NEAR]):
            continue
        if way := _first_way(before, wanted) or _first_way(said[at + 1 : at + 1 + _NEAR], wanted):
            return way
    return None


def _first_way(near: Sequence[str], wanted: frozenset[str]) -> Movement | None:
    """The first word of movement, unless another thing or clause comes first."""
    strangers = 0
    for word in near:
        trend = lexicon.verb_trend(word) or lexicon.PARTICLES.get(word) or lexicon.ADJECTIVES.get(word)
        if trend in _WAYS and word not in ("more", "long", "high", "low"):
            return _WAYS[trend]
        strangers += not (word in lexicon.FILLERS or word in ("in", "of") or normal(word) in wanted)
        if strangers > 1 or word in _CLAUSE_ENDS:
            return None
    return None
