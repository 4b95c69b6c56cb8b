"""Turns a parsed clause into a move: what to call the thing, and which way it goes."""

import re

from becausal.ingest.variables.words import normal
from becausal.reasoning.advice.reading import lexicon
from becausal.reasoning.advice.reading.lexicon import Trend
from becausal.reasoning.advice.reading.parsing import Clause
from becausal.reasoning.advice.reading.valence import settled
from becausal.reasoning.advice.reading.verbs import acts
from becausal.schema.advice import Move
from becausal.schema.claims import Movement

# Few plurals qualify another noun, so the bare word after one is a verb that no list has.
_BEFORE_A_VERB = re.compile(
    r"(.*\b(?!(?:sales|materials|benefits|earnings|goods|services|parts|savings|sports|systems|operations) )"
    r"\w+[^sui ]s) (?!\w+(?:s|ing|tion|ment|ity|ance|ence)$)[a-z]+"
)
_SEASONS = lexicon.listed("winter spring summer autumn season year temperature")
_TURNED = {
    Trend.DEARER: Trend.CHEAPER,
    Trend.CHEAPER: Trend.DEARER,
    Trend.SCARCER: Trend.AMPLER,
    Trend.AMPLER: Trend.SCARCER,
    Trend.TIGHTER: Trend.LOOSER,
}


def move_of(clause: Clause) -> Move:
    first, *others = (each for wording in _wordings(clause) for each in _qualified(wording, clause.quality))
    trend, turned = _trend(clause)
    names, direction = settled(first, trend)
    names += [name for other in others for name in settled(other, trend)[0]]
    amount = clause.amount
    direction = direction or (amount.direction if amount else None)
    if turned:
        direction = (direction or Movement.UP).flipped()
    phrase, *also = dict.fromkeys(names)
    size, unit = (amount.size, amount.unit) if amount and not clause.negated else (None, None)
    return Move(phrase=phrase, direction=direction, size=size, unit=unit, also=tuple(also))


def _qualified(name: str, quality: str | None) -> list[str]:
    """As it stands, since "new orders" is a name; and then without words that may be no part of it."""
    first, _, rest = name.partition(" ")
    if quality:
        return [f"{quality} {name}", *([f"{quality} weather"] if normal(name) in _SEASONS else [])]
    plainer = [rest] if rest and first.lower() in lexicon.INTENSIFIERS else []
    subject = _BEFORE_A_VERB.fullmatch(name)
    return [name, *plainer, *([subject[1]] if subject else [])]


def _wordings(clause: Clause) -> list[str]:
    """Whose it is counts only where the model tells owners apart, but a rival's is never ours."""
    things = clause.things
    doer = things[clause.subjects - 1] if clause.subjects else None
    done_to = things[clause.subjects :]
    owner = normal(doer.split()[-1].lower()) if doer else None
    owner = None if owner in lexicon.PEOPLE else "competitor" if owner == "rival" else owner
    if clause.activity:
        return _counts(clause.activity, owner, done_to)
    if doer and done_to and clause.tail and not (lexicon.is_doer(doer) and clause.tail in ("with", "to")):
        return [doer] if clause.tail == "by" else [f"{doer} {clause.tail} {done_to[0]}", doer]
    if doer and done_to and _acts_on(clause):
        owned = [f"{owner} {done_to[0]}"] if owner else []
        return owned if owner in lexicon.RIVALS else [done_to[0], *owned]
    # Dropping "solar panels" from "more homes get solar panels" would answer another question.
    named = [
        thing for thing in things if not (acts(thing.lower()) or normal(thing.lower()) in lexicon.PEOPLE)
    ] or things
    return [doer or " ".join(named)]


def _counts(activity: str, owner: str | None, done_to: list[str]) -> list[str]:
    counts = lexicon.ACTIVITIES[activity]
    if not done_to:
        owned = [f"{owner} {count}" for count in counts] if owner else []
        return owned if owner in lexicon.RIVALS else [*owned, *counts]
    link = {"spend": "on", "invest": "in"}.get(activity, "of")
    own = [f"{count} {link} {done_to[0]}" for count in counts]
    if activity in ("pay", "charge"):
        return [*counts, *own]
    return [*own, done_to[0], *counts] if activity in ("hire", "spend", "invest") else own


def _acts_on(clause: Clause) -> bool:
    """In "a storm hits the coast" it is the storm that comes."""
    return any(trend is not Trend.UNSTATED for trend in clause.verbs) or not clause.verbs


def _trend(clause: Clause) -> tuple[Trend, bool]:
    """The trend, and whether it is turned round."""
    verbs: list[Trend] = [trend for trend in clause.verbs if trend is not Trend.UNSTATED]
    qualities = [trend for trend in clause.adjectives if trend not in (Trend.UP, Trend.DOWN)]
    less = Trend.DOWN in clause.adjectives
    if clause.activity and not clause.adjectives:
        return Trend.DOWN if Trend.DOWN in verbs else Trend.UP, clause.negated
    if qualities and (not verbs or qualities[-1] in _TURNED or verbs == [Trend.UP]):
        return _TURNED.get(qualities[-1], qualities[-1]) if less else qualities[-1], clause.negated
    if verbs:
        trend, stopped = _of_verbs(verbs, clause.described)
        return trend, stopped != clause.negated
    return Trend.DOWN if less else Trend.UP if clause.adjectives else Trend.UNSTATED, clause.negated


def _of_verbs(verbs: list[Trend], described: Trend | None) -> tuple[Trend, bool]:
    """When a fall slows or stops, there is more than there would have been."""
    lessening = sum(trend in (Trend.DOWN, Trend.LOOSER) for trend in verbs)
    if lessening and len(verbs) > 1:
        return Trend.DOWN, lessening > 1
    return (described, True) if lessening and described else (verbs[0], False)
