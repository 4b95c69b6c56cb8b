"""The size, delay and condition that a sentence attaches to an effect, in its own words."""

import re

from becausal.schema.claims import Claim

_COUNT = (
    r"(?:(?:\d{1,3}[\s-])?\d/\d|\d{1,12}(?:[.,]\d{1,3}){0,4}|one|two|three|four|five|six|seven|eight|nine|ten"
    r"|eleven|twelve|fifteen|eighteen|twenty|thirty|forty|fifty|sixty|ninety)"
)
_RANGE = rf"{_COUNT}(?:\s?%?\s?(?:-|–|to|and|or)\s?{_COUNT})?"
_ROUGHLY = (
    r"(?:(?:about|around|roughly|nearly|almost|approximately|an estimated|up to|at least|more than|over)\s)?"
)
_PERIOD = r"(?:second|minute|hour|day|week|month|quarter|year)s?"
_UNIT = r"(?:%|per\s?cent(?:age points?)?\b|(?:basis\s)?points?\b|bps?\b|pp\b|pts?\b|-?fold\b|x\b)"
_MONEY = (
    rf"[$£€]\s?{_RANGE}(?:\s?(?:thousand|[mb]illion|trillion|bn|mn|k|m|b)\b)?(?:\s(?:an?|per)\s{_PERIOD})?"
)
_AMOUNT = rf"(?:{_MONEY}|\b{_RANGE}[\s-]?{_UNIT})"
_MEASURE = rf"(?:{_AMOUNT}|{_RANGE}(?:\s?(?:{_PERIOD}|ms|[kmgt]b|units|tons|tonnes)\b)?)"
_CHANGES = "increase|decrease|rise|fall|drop|decline|gain|loss|jump|lift|cut|reduction|improvement|saving"
_AFTER_CHANGE = "(?:{})".format(
    "|".join(
        rf"(?<={end}\s)"
        for end in ("ed", "rose", "fell", "grew", " up", "down", "shrank", *_CHANGES.split("|"))
    )
)
_SIZES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"\bfrom\s(?!(?:19|20)\d\d\b){_ROUGHLY}{_MEASURE}\sto\s{_ROUGHLY}{_MEASURE}",
        rf"(?<=\bby\s){_ROUGHLY}(?:(?!(?:19|20)\d\d\b){_MEASURE}(?![\w:])"
        r"|half\b|a (?:third|quarter|fifth)\b)",
        # A bare figure is a size only beside a word of change: "the 2 percent target" is none.
        rf"{_AFTER_CHANGE}{_ROUGHLY}{_AMOUNT}|^{_ROUGHLY}{_AMOUNT}(?=\s(?:to|off|from|of)\s)",
        rf"{_ROUGHLY}{_AMOUNT}(?=\s(?:{_CHANGES}|more|less|fewer|higher|lower|faster|slower)\b)",
        rf"\bto\s{_ROUGHLY}{_AMOUNT}",
        r"\b(?:doubl|tripl|quadrupl|halv)(?:ed|es|ing)\b|\b(?:double|triple|halve)\b(?![\s-]digit)",
    )
]
# "added $3 million to revenue", "halved latency"
_SIZE_BEFORE = re.compile(
    rf"(?:{_ROUGHLY}{_AMOUNT}\s(?:to|off|from|of)|\b(?:doubl|tripl|halv)\w+)\s$", re.IGNORECASE
)
_SPELL = rf"{_ROUGHLY}(?:{_RANGE}|an?|a few|several|a couple of)[\s-](?:(?:business|working)\s)?{_PERIOD}"
_DELAY = re.compile(
    rf"\b(?:(?:within|after|with a (?:lag|delay) of)\s{_SPELL}\b(?!\sof\b)"
    rf"|{_SPELL}\s(?:later|afterwards?|lag)\b|in\s{_SPELL}\b"
    rf"|with a (?:long |short )?(?:lag|delay)\b|(?:the|a) (?:next|following) {_PERIOD}\b(?!\sor)"
    rf"|within {_PERIOD}\b|almost immediately\b|overnight\b(?=[,.;]))",
    re.IGNORECASE,
)
_CONDITION = re.compile(
    r"\b(?<!even\s)(?<!as\s)(?:(?:only\s|especially\s|except\s)?(?:if(?!\sany)|when(?:ever)?)|unless"
    r"|(?:as|so)\slong\sas|provided\sthat|assuming|only\s(?:where|while|during))\s(?:[^,;:().]|[.,](?=\d)){3,160}",
    re.IGNORECASE,
)
_NEAR = 16
_CLAUSE_END = re.compile(r"[;:]\s|,\s(?!from\b|by\b|to\b)|\s(?:but|while|whereas|although|though|despite)\s")


def with_details(claim: Claim, siblings: list[Claim]) -> Claim:
    """`siblings` are all the claims of the sentence: a figure that belongs to one is not given to another."""
    outside_cause = _flat(claim, blank=(claim.cause.start, claim.cause.end))
    details = {
        "size": _size(_about_effect(claim, siblings)),
        "delay": _first(_DELAY, _own_clauses(claim, outside_cause)),
        "condition": _condition(claim),
    }
    return claim.model_copy(update=details)


def _flat(claim: Claim, blank: tuple[int, int] = (0, 0)) -> str:
    """The quote on one line, at the same offsets, with a stretch of the passage struck out."""
    text = re.sub(r"\s", " ", claim.quote)
    start, end = (max(0, at - claim.start) for at in blank)
    return text[:start] + "§" * (end - start) + text[end:]


def _about_effect(claim: Claim, siblings: list[Claim]) -> str:
    """The effect's words, and what follows them in the same clause."""
    effect, text = claim.effect, _flat(claim)
    others = [
        side.start for other in siblings for side in (other.cause, other.effect) if side.start >= effect.end
    ]
    start, stop = effect.start - claim.start, min(others, default=claim.end) - claim.start
    if pause := _CLAUSE_END.search(text, effect.end - claim.start, stop):
        stop = pause.start()
    lead = _SIZE_BEFORE.search(text, max(0, start - 50), start)
    is_own = lead and not claim.cause.start <= claim.start + lead.start() < claim.cause.end
    return text[lead.start() if lead and is_own else start : stop]


def _size(text: str) -> str | None:
    return next((found for pattern in _SIZES if (found := _first(pattern, text))), None)


def _own_clauses(claim: Claim, text: str) -> str:
    start = min(claim.cause.start, claim.effect.start) - claim.start
    end = max(claim.cause.end, claim.effect.end) - claim.start
    turns = [turn.start() for turn in re.finditer(r";|\b(?:but|while|whereas|although)\b", text)]
    return text[
        max((at for at in turns if at < start), default=0) : min(
            (at for at in turns if at >= end), default=None
        )
    ]


def _condition(claim: Claim) -> str | None:
    """A "when" clause that holds the cause is the cause, and no condition on it."""
    text = _flat(claim)
    own = _own_clauses(claim, text)
    offset = claim.start + text.index(own)
    for found in _CONDITION.finditer(own):
        start, end = offset + found.start(), offset + found.end()
        sides = (claim.cause, claim.effect)
        is_attached = start == claim.start or any(-2 < start - side.end <= _NEAR for side in sides)
        if is_attached and not any(start <= side.start < end for side in sides):
            return found[0].strip()
    return None


def _first(pattern: re.Pattern[str], text: str) -> str | None:
    return found[0].strip() if (found := pattern.search(text)) else None
