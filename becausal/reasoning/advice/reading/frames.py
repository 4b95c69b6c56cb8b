"""Finds which part of a question is the cause, and which the effect."""

import re
from typing import NamedTuple

from becausal.ingest.variables.keys import variable_key
from becausal.reasoning.advice.reading import lexicon
from becausal.reasoning.advice.reading.clauses import moves_in
from becausal.reasoning.advice.reading.lexicon import lemma_in, listed
from becausal.reasoning.advice.reading.tokens import Known, Name, tokens
from becausal.schema.advice import QuestionKind


class Frame(NamedTuple):
    kind: QuestionKind
    cause: str = ""
    effect: str = ""


def _patterns(*patterns: str) -> list[re.Pattern[str]]:
    return [re.compile(pattern, re.I) for pattern in patterns]


_AUX = r"(?:do|does|did|will|would|can|could|might|may|should|is|are|was|were|has|have|had)"
_ASKS = rf"(?:what|how|which|where|whether|{_AUX})"
_IF = (
    r"(?:what if|if|when(?:ever)?|suppos(?:e|ing)(?: that)?|assum(?:e|ing)(?: that)?|imagine(?: that)?|say"
    r"|given(?: that)?|once|now that|in (?:the )?(?:event|case|face|wake) (?:of|that)|in response to"
    r"|as a result of|because(?: of)?|after|following|amid)"
)
_CAUSES = r"(?:caus\w+|driv\w+|behind|lead\w* to|led to|explains?|trigger\w*|contribut\w+ to|responsible for)"
_AFFECTS = r"(?:affects?|influences?|determines?|moves|shapes|impacts?|matters? (?:most )?(?:for|to))"
_FACTORS = r"(?:causes?|drivers?|reasons?|determinants?|sources?|factors?)"

_BACKWARD = {
    QuestionKind.WHY: _patterns(
        r"^(?:why|how come) (?P<effect>.+)",
        r"^what (?:has |is |was )?(?:caused|drove|led to|explains|behind|triggered|made) (?P<effect>.+)",
    ),
    QuestionKind.HOW: _patterns(
        r"^(?:how|what) (?:can|could|do|should|might|would|must) (?:we|i|you|one|the \w+|firms|companies)"
        r" (?:best )?(?:do (?:to|about) |change to )?(?!expect\b|see\b|do (?:if|when)\b)(?P<effect>.+)",
        r"^(?:how to|ways (?:to|of)|(?:what|which) (?:\w+ ){0,4}(?:ways?|levers?|options?|take|done) (?:to|for|of))"
        r" (?P<effect>.+)",
        r"^what (?:would|could|will|can|might) (?P<effect>(?:raise|increase|improve|boost|grow|reduce|cut|lower"
        r"|prevent|stop|help|bring) .+)",
        r"^how (?:can|could) (?P<effect>.+ be (?:raised|increased|improved|reduced|cut|lowered|prevented))$",
        r"^(?:we|i) (?:want|need) to (?P<effect>[^.]+)\. (?:how|what (?:should|can) (?:we|i) do)$",
    ),
    QuestionKind.WHAT_CAUSES: _patterns(
        rf"^(?:(?:what|which) (?:is|are|were|was) |list |show (?:me )?|rank )?(?:the |our )?(?:[\w-]+ ){{0,3}}?"
        rf"{_FACTORS} (?:of|for|behind) (?P<effect>(?!.* on ).+)",
        rf"^(?:what|which) (?:{_FACTORS} |things |else )?(?:(?:usually|typically|most|often|mainly|commonly|really"
        rf"|tends? to|is|are|has been|have been|can) )*(?:{_CAUSES}|{_AFFECTS}|makes) (?P<effect>.+)",
        r"^what (?P<effect>(?:raises|increases|boosts|reduces|lowers|hurts|helps|slows|holds back) .+)",
        r"^what (?:does|do) (?P<effect>.+) depend on$",
        r"^where (?:does|do) (?P<effect>.+) come from$",
    ),
}
_DECISION = re.compile(
    r"^(?:(?:should|shall|ought|must) (?:we|i|the \w+|management)(?! (?:expect|worry|be worried|anticipate|see)\b)"
    r"|can we afford|(?:do|would) you (?:recommend|advise|suggest)|(?:whether )?(?:we|i) should"
    r"|(?:is|would) (?:it|now|this) (?:be )?(?:an? |the )?(?:(?:good|bad|right) (?:idea|time|move)|wise|worth(?: it)?"
    r"|worthwhile|smart|safe|sensible|advisable|time|risky)(?: for us)?|(?:does|would) it (?:make sense|pay)(?: for us)?)"
    r"(?: to)? (?P<cause>.+?)(?: or not)?(?:,? (?:in order to|so as to|so that|if we want to|to(?= (?:\w+ )\D)) (?P<effect>.+))?$"
    r"|^(?:is|would) (?P<act>.+) (?:be )?(?:an? )?(?:good idea|wise|worth it|worthwhile|good move|pay off)$",
    re.I,
)
_VERDICT = re.compile(r"^(?:should (?:we|i)(?: do (?:it|that|so)| go ahead| proceed)?|(?:is (?:that|it|this) )?(?:an? )?(?:good idea|wise|worth it))$", re.I)  # fmt: skip
_CONDITIONS = _patterns(
    rf"^(?:{_IF}|with|as|under|during|in(?= an? | times| periods)|were|should) (?P<cause>.+?)(?:[,;:]| —| -| then)+"
    rf" (?:then )?(?P<effect>{_ASKS}\b.*)",
    rf"^{_IF} (?P<cause>\S+ .+?) (?P<effect>(?:what|how|which way|will|would|do|does|should)\b(?! not\b).+)",
    rf"^{_IF} (?P<cause>[^,]+), (?!and\b)(?P<effect>.+)",
    r"^what if (?P<cause>.+)",
    rf"^(?P<effect>.+?),? {_IF} (?P<cause>.+)",
    rf"^{_IF} (?P<cause>.+)",
)
_EFFECT = r"(?:effects?|impacts?|influence|consequences?|implications?|results?|risks?)"
_RELATIONS = _patterns(
    r"^(?P<cause>.+?) ?(?:->|→|=>) ?(?P<effect>.+)",
    rf"\b{_EFFECT} (?:on|for) (?P<effect>.+?) (?:of|from) (?P<cause>.+)",
    rf"\b{_EFFECT} (?:of|from) (?P<cause>.+) (?:be )?(?:on|upon) (?P<effect>.+)",
    rf"\b{_EFFECT} (?:of|from) (?P<cause>.+) (?:for|to) (?P<effect>.+)",
    rf"\b{_EFFECT} {_AUX} (?P<cause>.+?) ha(?:ve|d) (?:on|for) (?P<effect>.+)",
    rf"^{_AUX} (?P<cause>.+?) ha(?:ve|d) (?:an?y? )?(?:\w+ )?{_EFFECT} on (?P<effect>.+)",
    r"\b(?:relationship|link|relation|connection) between (?P<cause>.+?) and (?P<effect>.+)",
    rf"^what {_AUX} (?P<cause>.+?) (?:do(?:ing|ne)? (?:to|for)|means? for|imply for) (?P<effect>.+)",
    rf"^how (?:sensitive|responsive|exposed|vulnerable) {_AUX} (?P<effect>.+?) to (?P<cause>.+)",
    r"^(?P<effect>.+?) (?:(?:respond|react|adjust)\w* to|depends? on|(?:benefit|suffer|gain)s? from|var(?:y|ies) with"
    r"|(?:[a-z]+ed|hurt|hit|driven|held back) by(?! \W?\d)|due to) (?P<cause>.+)",
    rf"^(?:{_AUX}) (?P<cause>.+?) (?:be )?(?:good|bad|better|worse|harmful|beneficial"
    r"|a (?:\w+ )?(?:threat|risk|problem|boost|drag|headwind|tailwind)) (?:for|to|on) (?P<effect>.+)",
    r"^(?P<effect>.+) by (?P<cause>[a-z]+ing .+)",
    r"\bexpect (?P<effect>.+) (?:from|with|under|as) (?P<cause>.+)",
    rf"^(?P<effect>what (?:\w+ ){{0,3}}happens? to .+?"
    rf"|(?:how|which way) {_AUX} .+ (?:change|move|fare|go|behave)|{_AUX} .+"
    r" (?:rise|fall|drop|grow|change|up|down|suffer|improve|increase|decrease))"
    r" (?:with|as|under|during|from|in(?= an? )) (?P<cause>.+)",
    rf"\b{_EFFECT} (?:of|from) (?P<cause>.+)",
)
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
_OPENING = re.compile(
    rf"^(?:(?:how|what|to what extent|in what way|by how)(?: much| far| \w+ly)? )?{_AUX} ", re.I
)
_REFERS_BACK = re.compile(
    rf"^.*?\b(?:(?:that|this|it) (?:(?:do|mean|have) )?(?:to|for|on)|happens? to|{_EFFECT} (?:on|for)|(?:what|how) about"
    r"|expect (?:for|from|of)|become of|good for|bad for) ",
    re.I,
)


def frame_of(sentences: list[str], known: Known) -> Frame:
    """The last sentence asks. Those before it set the scene."""
    *scene, asked = sentences
    scene = [re.sub(rf"^{_IF} ", "", sentence, flags=re.I) for sentence in scene]
    moving = [sentence for sentence in scene if any(move.direction for move in moves_in(sentence, known))]
    setting = " and ".join(moving or scene[-1:])
    if scene and _VERDICT.match(asked):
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
    for kind, patterns in _BACKWARD.items():
        if found := next(filter(None, (pattern.search(asked) for pattern in patterns)), None):
            effect = re.split(rf" (?:{_IF}|even though|although|despite) ", found["effect"], flags=re.I)
            if len(effect) == 1 or kind is not QuestionKind.HOW:
                return Frame(kind, effect=effect[0])
    return None


def _decision(asked: str) -> Frame | None:
    """Its circumstances, as in "given that costs are up, should we…", are not its lever."""
    decision = re.sub(rf"^(?:{_IF}|with|since) [^,]+, (?=should|shall|is it)", "", asked, flags=re.I)
    if found := _DECISION.match(decision):
        cause = re.split(
            rf",? (?:{_IF}|since|instead of|rather than|or) ", found["cause"] or found["act"], flags=re.I
        )
        return Frame(QuestionKind.SHOULD_WE, f"we {cause[0]}", found["effect"] or "")
    return None


def _forward(asked: str, known: Known) -> Frame:
    for pattern in _CONDITIONS:
        if found := pattern.search(asked):
            return Frame(
                QuestionKind.WHAT_IF, found["cause"], _outcome(found.groupdict().get("effect", ""), known)
            )
    for pattern in _RELATIONS:
        if found := pattern.search(asked):
            return Frame(
                QuestionKind.WHAT_IF, found["cause"], _outcome(found.groupdict().get("effect", ""), known)
            )
    cause, effect = _at_verb(asked, known) or _between_names(asked, known) or ("", asked)
    return Frame(QuestionKind.WHAT_IF, cause, effect)


def _outcome(clause: str, known: Known) -> str:
    """Without the words that point back at the cause, as in "what would that do to"."""
    pointed = re.match(
        rf"(?:how (?:much )?)?{_AUX} (?:that|this|it) (?:likely to |going to )?(.+)", clause, re.I
    )
    if pointed and not _REFERS_BACK.match(clause) and (split := _at_verb(f"does X {pointed[1]}", known)):
        return split[1]
    return _REFERS_BACK.sub("", clause, count=1)


def _at_verb(asked: str, known: Known) -> tuple[str, str] | None:
    """Parts "do rate cuts lift sales" at its verb, which is the likeliest of the words that may be one."""
    opening = _OPENING.match(asked)
    said = tokens(asked[opening.end() :] if opening else asked, known)
    bare = bool(opening) and not re.search(
        r"\b(?:is|are|was|were|has|have|had) $", opening[0] if opening else "", re.I
    )
    for _, at in sorted(
        (-_verbness(said, at, bare), at) for at in range(1, len(said) - 1) if _verbness(said, at, bare)
    ):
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
    said = tokens(_OPENING.sub("", asked), known)
    for at in range(1, len(said) - 1):
        sides = " ".join(said[:at]), " ".join(said[at + 1 :])
        moves = [moves_in(side, known) for side in sides]
        if all(side and all(variable_key(move.phrase) in known for move in side) for side in moves):
            return sides
    return None
