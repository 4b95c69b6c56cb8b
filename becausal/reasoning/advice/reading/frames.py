"""Finds which part of a question is the cause, and which the effect."""

import re
from typing import NamedTuple

from becausal.ingest.variables.keys import variable_key
from becausal.reasoning.advice.reading import lexicon, shapes
from becausal.reasoning.advice.reading.clauses import moves_in
from becausal.reasoning.advice.reading.lexicon import lemma_in, listed
from becausal.reasoning.advice.reading.tokens import Known, Name, tokens
from becausal.schema.advice import QuestionKind


class Frame(NamedTuple):
    kind: QuestionKind
    cause: str = ""
    effect: str = ""
    alternative: str = ""
    """Another course that the question offers, which is not weighed."""


_VERBS_TRIED = 4
_TWO_NAMES = 14
"""The most words in two names and a verb."""
_ONLY_VERBS = listed("""
    affect alter reduce raise hurt harm boost cause lead result translate mean make push drive bring send put
    improve worsen weaken strengthen dampen depress discourage encourage deter spur stimulate erode hamper
    hinder impede constrain curtail undermine prompt force trigger produce create generate contribute help
    revive prevent shrink accelerate hold_back weigh_on eat_into hold_down drag compress keep matter
""")
_ALSO_NOUNS = listed("""
    impact influence support fuel benefit limit delay damage disrupt lower pressure crimp dent stifle cost
    threaten kill save attract
""")
_EMPTY_VERBS = listed(
    "cause lead result translate mean prompt force trigger produce create generate contribute matter"
)
_VERB_SENSE = {
    **dict.fromkeys(
        listed("hamper hinder impede constrain drag limit delay crimp dent stifle kill cost save"), "reduce"
    ),
    **dict.fromkeys(listed("damage disrupt pressure threaten"), "hurt"),
    **dict.fromkeys(listed("support fuel attract"), "raise"),
    "benefit": "help",
}


def frame_of(sentences: list[str], known: Known) -> Frame:
    """The last sentence asks. Those before it set the scene."""
    *scene, asked = sentences
    scene = [re.sub(rf"^{shapes.IF} ", "", sentence, flags=re.I) for sentence in scene]
    moving = [sentence for sentence in scene if any(move.direction for move in moves_in(sentence, known))]
    setting = " and ".join(moving or scene[-1:])
    if scene and shapes.VERDICT.fullmatch(asked):
        return Frame(QuestionKind.SHOULD_WE, setting)
    if scene and re.fullmatch(r"why(?: \w+ that)?|what (?:caused|explains) (?:it|that|this)", asked, re.I):
        return Frame(QuestionKind.WHY, effect=setting)
    frame = _backward(". ".join(sentences)) or _backward(asked) or _decision(asked) or _forward(asked, known)
    if not frame.kind.looks_forward:
        return frame if moves_in(frame.effect, known) else frame._replace(effect=setting)
    causes = moves_in(frame.cause, known)
    if not causes:
        return frame._replace(cause=setting, effect=_outcome(frame.effect, known))
    # In "Tariffs are up. Will suppliers raise prices?" the suppliers belong to the outcome.
    if scene and all(lexicon.is_doer(move.phrase) and move.direction is None for move in causes):
        return frame._replace(cause=setting, effect=f"{frame.cause} {frame.effect}")
    return frame


def _backward(asked: str) -> Frame | None:
    for kind, patterns in shapes.BACKWARD.items():
        if found := _first(patterns, asked):
            effect = re.split(rf" (?:{shapes.IF}|even though|although|despite) ", found["effect"], flags=re.I)
            if len(effect) == 1 or kind is not QuestionKind.HOW:
                return Frame(kind, effect=effect[0])
    return None


def _decision(asked: str) -> Frame | None:
    """Its circumstances, as in "given that costs are up, should we…", are not its lever."""
    decision = re.sub(rf"^(?:{shapes.IF}|with|since) [^,]+, (?=should|shall|is it)", "", asked, flags=re.I)
    if (found := _first(shapes.DECISIONS, decision)) is None:
        return None
    course = re.split(rf",? (?:{shapes.IF}|since) ", found["cause"], flags=re.I)[0]
    chosen, *others = re.split(r",? (?:instead of|rather than|or) ", course, maxsplit=1, flags=re.I)
    return Frame(QuestionKind.SHOULD_WE, f"we {chosen}", found.get("effect") or "", "".join(others))


def _forward(asked: str, known: Known) -> Frame:
    if found := _first(shapes.FORWARD, asked):
        return Frame(QuestionKind.WHAT_IF, found["cause"], _outcome(found.get("effect", ""), known))
    cause, effect = _at_verb(asked, known) or _between_names(asked, known) or ("", asked)
    return Frame(QuestionKind.WHAT_IF, cause, effect)


def _first(patterns: list[re.Pattern[str]], text: str) -> dict[str, str] | None:
    return next((found.groupdict() for pattern in patterns if (found := pattern.search(text))), None)


def _outcome(clause: str, known: Known) -> str:
    """Without the words that point back at the cause, as in "what would that do to"."""
    pointed = re.match(
        rf"(?:how (?:much )?)?{shapes.AUX} (?:that|this|it) (?:likely to |going to )?(.+)", clause, re.I
    )
    if (
        pointed
        and not shapes.REFERS_BACK.match(clause)
        and (split := _at_verb(f"does X {pointed[1]}", known))
    ):
        return split[1]
    return shapes.REFERS_BACK.sub("", clause, count=1)


def _at_verb(asked: str, known: Known) -> tuple[str, str] | None:
    """Parts "do rate cuts lift sales" at its verb, which is the likeliest of the words that may be one."""
    opening = shapes.OPENING.match(asked)
    said = tokens(asked[opening.end() :] if opening else asked, known)
    bare = bool(opening) and not re.search(
        r"\b(?:is|are|was|were|has|have|had) $", opening[0] if opening else "", re.I
    )
    ranked = sorted((-_verbness(said, at, bare), at) for at in range(1, len(said) - 1))
    for at in [at for score, at in ranked[:_VERBS_TRIED] if score]:
        verb = lemma_in(said[at], _ONLY_VERBS | _ALSO_NOUNS) or said[at]
        verb = "" if verb in _EMPTY_VERBS else _VERB_SENSE.get(verb, verb)
        cause, effect = (" ".join(part).replace("_", " ") for part in (said[:at], [verb, *said[at + 1 :]]))
        if moves_in(cause, known) and moves_in(effect, known):
            return cause, effect
    return None


def _verbness(said: list[str], at: int, bare: bool) -> int:
    """0 for no verb. After "do" or "would" a verb is bare, so "increases" is a noun there."""
    word, before, after = (each.lower() for each in (said[at], said[at - 1], said[at + 1]))
    listed_as = lemma_in(word, _ONLY_VERBS | _ALSO_NOUNS) or lemma_in(word, lexicon.VERBS)
    if isinstance(said[at], Name) or not listed_as or before in ("a", "an", "the", "our", "of", "in", "and"):
        return 0
    if (bare and word != listed_as) or after == "of":
        return 0
    if listed_as in _ONLY_VERBS:
        return 4
    followed = after in lexicon.VERBS or after in _ONLY_VERBS or after in lexicon.LINKS or after == "lower"
    return 3 if before.endswith("s") and not followed else 1 if followed else 2


def _between_names(asked: str, known: Known) -> tuple[str, str] | None:
    """With a verb that is in no list, two of the model's own names still show the sides."""
    said = tokens(shapes.OPENING.sub("", asked), known)
    for at in range(1, len(said) - 1) if len(said) <= _TWO_NAMES else ():
        sides = " ".join(said[:at]), " ".join(said[at + 1 :])
        moves = [moves_in(side, known) for side in sides]
        if all(side and all(variable_key(move.phrase) in known for move in side) for side in moves):
            return sides
    return None
