"""Which side a sentence takes. It depends on the sentence and the motion, never on who found it.

A claim's sign proposes a side, and NLI must bear it out. With no sign, NLI must be sure both ways round.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from becausal.language.nli import Inference
from becausal.reasoning.debate import signs
from becausal.reasoning.debate.framing import Motion, Shape
from becausal.reasoning.debate.signs import Reading
from becausal.schema.claims import Claim
from becausal.schema.evidence import Evidence
from becausal.schema.research import NO_EFFECT

Infer = Callable[[str, str], Inference]

_LIKELY, _SURE = 0.5, 0.85
_DOUBT = 0.3
_VERBS = {1: "raises", -1: "lowers", 0: NO_EFFECT}


class Judgement(NamedTuple):
    bearing: int
    """What a rise in the lever does to the outcome."""
    strength: float
    reason: str
    topic: str | None = None
    effect: str | None = None


class Link(NamedTuple):
    """A later step of a path in the approved model, which need not name the lever."""

    path: str
    cause: str
    effect: str
    sign: int
    bearing: int


@dataclass(frozen=True)
class Lead:
    """A quote that may take a side."""

    evidence: Evidence
    context: str = ""
    """Text around it, which may name the party that it leaves out."""
    link: Link | None = None
    recorded: Judgement | None = None
    """Its side, where that is a measured result and not a matter of reading."""
    reading: Reading | None = None
    closeness: int = 0
    """2 if the quote or its heading names the outcome, 1 if the text around it does, and else 0."""

    @property
    def likely_bearing(self) -> int | None:
        known = self.recorded or self.link or self.reading
        return known.bearing if known else None


def read_lead(lead: Lead, claims: Sequence[Claim], motion: Motion) -> Lead | None:
    """With what its own claims say; or None if it is not worth weighing."""
    if lead.link or lead.recorded:
        return replace(lead, closeness=2)
    quote = lead.evidence.quote
    reading = next(iter(signs.read_signs(claims, motion)), None)
    if reading is None and (
        not signs.names_lever(quote, motion) or signs.is_set_aside(quote, claims, motion)
    ):
        return None
    closeness = 2 if reading and motion.shape is Shape.QUANTITY else _closeness(lead, motion)
    return replace(lead, reading=reading, closeness=closeness) if closeness else None


def _closeness(lead: Lead, motion: Motion) -> int:
    near = f"{lead.evidence.quote} {lead.evidence.section or ''}"
    if motion.outcome is None or signs.mentions(near, motion.outcome):
        return 2
    return int(motion.shape is Shape.WELFARE and signs.mentions(lead.context, motion.outcome))


def judge(lead: Lead, motion: Motion, infer: Infer) -> Judgement | None:
    if lead.recorded:
        return lead.recorded
    if lead.link:
        return _by_path(lead.evidence.quote, lead.link, infer)
    if motion.shape is Shape.STATEMENT:
        return _by_statement(lead.evidence.quote, motion, infer)
    if lead.reading is None:
        return _by_inference(lead, motion, infer)
    by_sign = _by_denial if lead.reading.sign == 0 else _by_sign
    return by_sign(lead, lead.reading, motion, infer) or _by_inference(
        lead, motion, infer, unless=lead.reading
    )


def _by_sign(lead: Lead, reading: Reading, motion: Motion, infer: Infer) -> Judgement | None:
    quote, way = lead.evidence.quote, reading.way or 1
    if motion.outcome is None:
        # No text speaks of "the business", so NLI checks the claim itself.
        check = Motion(motion.question, Shape.QUANTITY, motion.lever, reading.topic)
        agreement = _agreement(quote, check, reading.sign, way, infer, lenient=True)
    else:
        agreement = _agreement(quote, motion, reading.bearing, way, infer, lenient=lead.closeness == 2)
    if not agreement:
        return None
    strength = 0.4 + 0.35 * agreement + 0.15 * reading.confidence + 0.05 * lead.closeness
    effect = _VERBS[reading.sign * motion.way]
    reason = f"Read as: {motion.change()} {effect} {reading.topic}. NLI agrees."
    return Judgement(reading.bearing, strength, reason, reading.topic, effect)


def _agreement(quote: str, motion: Motion, bearing: int, way: int, infer: Infer, *, lenient: bool) -> float:
    """From 0 to 1. Where it is `lenient`, ruling out the opposite will do."""
    same = infer(quote, motion.hypothesis(bearing, way))
    if same.entailment >= _LIKELY:
        return same.entailment
    if same.contradiction >= _DOUBT or not lenient:
        return 0
    opposite = infer(quote, motion.hypothesis(-bearing, way))
    return opposite.contradiction / 2 if opposite.contradiction >= _SURE else 0


def _by_denial(lead: Lead, reading: Reading, motion: Motion, infer: Infer) -> Judgement | None:
    """Many a denial holds for one group only, so it is enough that NLI does not find the effect asserted."""
    check = Motion(motion.question, Shape.QUANTITY, motion.lever, reading.topic)
    quote = lead.evidence.quote
    denied = infer(quote, check.hypothesis(0, reading.way))
    if denied.entailment < _LIKELY and any(
        infer(quote, check.hypothesis(bearing, reading.way)).contradiction < _SURE for bearing in (1, -1)
    ):
        return None
    reason = f"Read as: no effect of {motion.lever} on {reading.topic}. NLI agrees."
    return Judgement(reading.bearing, 0.5 + 0.2 * denied.entailment, reason, reading.topic, _VERBS[0])


def _by_inference(
    lead: Lead, motion: Motion, infer: Infer, unless: Reading | None = None
) -> Judgement | None:
    """NLI alone. It may not overrule a sign: where the two disagree, the sentence is left out."""
    if lead.closeness < 2 or (unless and unless.sign):
        return None
    quote = lead.evidence.quote
    way = 1 if motion.shape is Shape.VENTURE else signs.stated_way(quote, motion.lever) or 1
    worse = infer(quote, motion.hypothesis(-way, way))
    if max(worse.entailment, worse.contradiction) < _SURE:
        return None
    better = infer(quote, motion.hypothesis(way, way))
    held, rival, bearing = (worse, better, -way) if worse.entailment >= _SURE else (better, worse, way)
    if held.entailment < _SURE or rival.contradiction < _LIKELY:
        return None
    reason = (
        f"NLI finds that it implies “{motion.hypothesis(bearing, way).rstrip('.')}”, and not the opposite."
    )
    return Judgement(bearing, 0.75 * held.entailment, reason)


def _by_path(quote: str, link: Link, infer: Infer) -> Judgement | None:
    check = Motion("", Shape.QUANTITY, link.cause, link.effect)
    way = signs.stated_way(quote, link.cause) or 1
    if not (agreement := _agreement(quote, check, link.sign, way, infer, lenient=True)):
        return None
    reason = f"It bears out a later step of the approved path {link.path}. NLI agrees."
    return Judgement(
        link.bearing, 0.45 + 0.15 * agreement, reason, f"the link from {link.cause} to {link.effect}"
    )


def _by_statement(quote: str, motion: Motion, infer: Infer) -> Judgement | None:
    inference = infer(quote, motion.hypothesis(1))
    if inference.entailment >= _SURE:
        return Judgement(1, 0.75 * inference.entailment, "NLI finds that it implies the thesis.")
    # NLI finds contradictions in texts about other things, so this needs all but one of the thesis's words.
    if inference.contradiction >= _SURE and len(signs.roots(motion.lever) - signs.roots(quote)) <= 1:
        return Judgement(-1, 0.7 * inference.contradiction, "NLI finds that it contradicts the thesis.")
    return None
