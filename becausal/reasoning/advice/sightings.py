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

_WAYS: dict[Trend | None, Movement] = {Trend.UP: Movement.UP, Trend.DOWN: Movement.DOWN}
_UNREAL = lexicon.listed("if unless whether would could might may should not never no when whenever")
_COMPETITORS = frozenset({"competitor", "rival", "competition"})
_CLAUSE_ENDS = lexicon.listed(", and but as because while whereas although though since after so")
_WHEN = lexicon.listed("last this yesterday today overnight")
_COMPARATIVES = {"higher": Trend.UP, "lower": Trend.DOWN}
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
    of_rival = not wanted.isdisjoint(_COMPETITORS)
    for at in (at for at, word in enumerate(said) if normal(word) == head):
        if (of_rival and said[at - 1 : at] == ["our"]) or not _UNREAL.isdisjoint(said[: at + _NEAR]):
            continue
        before = _nearest(said, range(at - 1, max(at - _NEAR, 0) - 1, -1), wanted)
        if before is not None and _was_moved(said, before, of_rival):
            return _WAYS[_trend(said[before])]
        after = _nearest(said, range(at + 1, min(at + 1 + _NEAR, len(said))), wanted)
        if after is not None and _has_moved(said, at, after):
            return _WAYS[_trend(said[after])]
    return None


def _trend(word: str) -> Trend | None:
    return lexicon.verb_trend(word) or lexicon.PARTICLES.get(word) or _COMPARATIVES.get(word)


def _nearest(said: Sequence[str], places: range, wanted: frozenset[str]) -> int | None:
    """Where the first word of movement stands, unless another thing or clause comes first."""
    strangers = 0
    for at in places:
        word = said[at]
        if _trend(word) in _WAYS:
            return at
        strangers += not (lexicon.is_filler(word) or word in ("in", "of") or normal(word) in wanted)
        if strangers > 1 or word in _CLAUSE_ENDS:
            return None
    return None


def _was_moved(said: Sequence[str], verb: int, of_rival: bool) -> bool:
    """Someone moved it, or a move in it is named. "Outages raised churn" states a cause, and is no news."""
    if said[verb + 1] in ("in", "of"):
        return True
    subject = next((word for word in reversed(said[:verb]) if word not in lexicon.AUXILIARIES), "")
    acted = of_rival or subject in ("we", "they") or lexicon.is_doer(subject)
    return acted and lexicon.verb_trend(said[verb]) is not None and not _is_habit(said, verb)


def _has_moved(said: Sequence[str], head: int, verb: int) -> bool:
    """In "outages increased churn" it is not the outages that moved."""
    following = said[verb + 1] if verb + 1 < len(said) else ","
    closes = following in lexicon.LINKS | _CLAUSE_ENDS | _WHEN or not following[0].isalpha()
    has_object = following in ("the", "our", "their", "its", "a", "an") or not (
        closes or lexicon.is_filler(following) or following in lexicon.PARTICLES
    )
    is_noun = verb == head + 1 and not said[head].endswith("s") and said[verb] in lexicon.VERBS
    return is_noun or not (has_object or _is_habit(said, verb))


def _is_habit(said: Sequence[str], verb: int) -> bool:
    """ "Rents rise in summer" tells of no one move."""
    word = said[verb]
    is_present = word.removesuffix("s") in lexicon.VERBS and not word.startswith("cut")
    return is_present and said[verb - 1 : verb] not in (["will"], ["to"])
