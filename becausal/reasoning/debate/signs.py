"""What a sentence's own claims say of a motion, by their signs alone."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from becausal.ingest.variables.matching import NameIndex
from becausal.language.tagger.lexicon import Kind, kinds_of
from becausal.reasoning.advice.reading import read_question
from becausal.reasoning.advice.reading.lexicon import RIVALS
from becausal.reasoning.advice.reading.valence import is_trouble
from becausal.reasoning.debate.framing import Motion, Shape
from becausal.reasoning.retrieval.words import stems
from becausal.reasoning.worldmodel.wording import desirable
from becausal.schema.claims import Claim, Movement, Sign, Stance
from becausal.schema.variables import LONGEST_VARIABLE_NAME, Relation

SIGNS = {Sign.POSITIVE: 1, Sign.NEGATIVE: -1, None: 0}

_WAYS = {Movement.UP: 1, Movement.DOWN: -1, None: 0}
_ROOT = 6
_RIVALS = frozenset(stem for word in RIVALS for stem in stems(word))
_FILLING = frozenset(stems("higher lower increase sector industry level firm company business"))
_PRESENCE = re.compile(r"(?:implementation|imposition|introduction|threat|impact|effect|use|spread)s? of ")
_GAINS = frozenset(
    stems("""demand order activity production output investment hiring employment business export confidence
    optimism outlook customer client volume shipment traffic condition spending construction lending loan
    tourism expansion competitiveness affordability share job harvest drilling refinancing origination
    purchase performance deal win trust goodwill""")
)
_PAINS = frozenset(
    stems("""uncertainty layoff furlough closure bankruptcy disruption slowdown difficulty challenge worry
    anxiety stress pessimism caution headwind risk damage competition ticket default weakness""")
)
_BOUGHT = frozenset(stems("input material component supplier freight fuel shipping purchase"))


class Reading(NamedTuple):
    bearing: int
    """What a rise in the lever does to the outcome. 0 is a denial that it does anything."""
    topic: str
    sign: int
    """What a rise in the lever does to the topic."""
    way: int
    """Which way the sentence says that the lever moved, or 0."""
    confidence: float


def roots(text: str) -> set[str]:
    """So that "manufacturers" meets "manufacturing", and "farmers" meets "farms"."""
    return {re.sub(r"(?<=\w{4})er$", "", stem)[:_ROOT] for stem in stems(text)}


def mentions(text: str, phrase: str) -> bool:
    telling = " ".join(word for word in phrase.split() if not _FILLING.issuperset(stems(word)))
    wanted = roots(telling or phrase)
    return bool(wanted) and wanted <= roots(text)


def names_lever(text: str, motion: Motion) -> bool:
    if motion.shape is Shape.STATEMENT:
        asked = roots(motion.lever)
        return 2 * len(asked & roots(text)) > len(asked)
    return any(mentions(text, wording) for wording in (motion.lever, *motion.also))


def valence(variable: str) -> int:
    """+1 if more of it is welcome, -1 if it is not, and 0 where that depends on who you are."""
    said = stems(re.split(r" (?:of|for|in|from|to|on|among) ", variable)[0])
    head = said[-1] if said else ""
    if known := desirable(variable):
        return 1 if known is Movement.UP else -1
    if head in stems("price"):
        return -1 if _BOUGHT.intersection(stems(variable)) else 0
    return -1 if head in _PAINS or is_trouble(variable) else 1 if head in _GAINS else 0


@lru_cache(maxsize=4096)
def polarity(variable: str, phrase: str) -> int:
    """+1 if the variable is the phrase or a kind of it, -1 if it is its opposite, and else 0."""
    if not are_ours_alike(variable, phrase):
        return 0
    for match in NameIndex([variable]).match(phrase[:LONGEST_VARIABLE_NAME]):
        is_worry = match.relation is Relation.RELATED and is_trouble(phrase) and valence(variable) < 0
        if match.speaks_for_phrase or is_worry:
            return 1 if match.polarity is Sign.POSITIVE else -1
    # "Oil and gas prices" and "the threat of tariffs" hold the phrase without being a kind of it.
    is_same_thing = stems(variable)[-1:] == stems(phrase)[-1:] and " and " in variable
    return int(mentions(variable, phrase) and bool(is_same_thing or _PRESENCE.match(variable)))


def read_signs(claims: Sequence[Claim], motion: Motion) -> list[Reading]:
    """The surest first."""
    found = filter(None, (_reading(claim, motion) for claim in claims))
    return sorted(found, key=lambda reading: -reading.confidence)


def _reading(claim: Claim, motion: Motion) -> Reading | None:
    turn = _first(polarity(claim.cause.variable, wording) for wording in (motion.lever, *motion.also))
    topic = claim.effect.variable
    if not turn or motion.shape in (Shape.VENTURE, Shape.STATEMENT):
        return None
    way = turn * _WAYS[claim.cause.movement]
    worth = worth_of(topic, motion)
    if claim.stance is Stance.DENIES:
        return _denial(motion, Reading(0, topic, 0, way, claim.confidence), worth)
    sign = turn * SIGNS[claim.sign]
    return Reading(sign * worth, topic, sign, way, claim.confidence) if sign and worth else None


def _denial(motion: Motion, denial: Reading, worth: int) -> Reading | None:
    """To someone deciding, that a feared harm did not follow speaks for the change."""
    if motion.is_decision and motion.shape is Shape.WELFARE:
        return denial._replace(bearing=1) if worth < 0 else None
    return denial if worth or motion.shape is Shape.WELFARE else None


def worth_of(topic: str, motion: Motion) -> int:
    """What a rise in the topic is to the outcome."""
    if motion.shape is Shape.QUANTITY:
        return polarity(topic, motion.outcome or "")
    is_the_party = motion.outcome is not None and roots(topic) == roots(motion.outcome)
    return valence(topic) or is_the_party


def are_ours_alike(variable: str, phrase: str) -> bool:
    """Competitors' prices are not our prices."""
    return _RIVALS.isdisjoint(stems(variable)) == _RIVALS.isdisjoint(stems(phrase))


def is_set_aside(text: str, claims: Sequence[Claim], motion: Motion) -> bool:
    """The lever is named only as what did not matter, as someone else's, or as an effect."""
    conceded = re.findall(r"\b(?:despite|in spite of|regardless of|notwithstanding) ([^,;.]+)", text, re.I)
    if any(names_lever(clause, motion) for clause in conceded):
        return True
    if motion.shape in (Shape.VENTURE, Shape.STATEMENT):
        return False
    causes = [claim.cause.variable for claim in claims if names_lever(claim.cause.text, motion)]
    if causes:
        return not any(are_ours_alike(cause, motion.lever) for cause in causes)
    return any(names_lever(claim.effect.text, motion) for claim in claims)


def stated_way(text: str, lever: str) -> int:
    """Which way the words next to the lever say that it moved, or 0."""
    words = re.findall(r"[\w-]+", text)
    kinds, wanted = kinds_of(words), roots(lever)
    places = [at for at, word in enumerate(words) if roots(word) & wanted]
    near = (*range(places[0] - 1, max(places[0] - 4, -1), -1), places[0] + len(wanted)) if places else ()
    return _first({Kind.RISE: 1, Kind.FALL: -1}.get(kinds[at], 0) for at in near if at < len(kinds))


def decided_way(title: str, motion: Motion) -> int:
    """Which way a decision with this title moved the lever, or 0 if it was about something else."""
    levers = (
        read_question(f"Should we {title[:1].lower()}{title[1:]}?").levers
        if names_lever(title, motion)
        else ()
    )
    return _first(
        _WAYS[move.direction]
        for move in levers
        if names_lever(move.phrase, motion) and are_ours_alike(move.phrase, motion.lever)
    )


def _first(signs: Iterable[int]) -> int:
    return next(filter(None, signs), 0)
