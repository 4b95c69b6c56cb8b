"""The size, delay and condition that a sentence attaches to an effect, in its own words."""

import re

from becausal.schema.claims import Claim

_COUNT = (
    r"(?:\d{1,12}(?:[.,]\d{1,3}){0,4}|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|fifteen"
    r"|eighteen|twenty|thirty|forty|fifty|sixty|ninety)"
)
_RANGE = rf"{_COUNT}(?:\s?%?\s?(?:-|–|to|and|or)\s?{_COUNT})?"
_ROUGHLY = (
    r"(?:(?:about|around|roughly|nearly|almost|approximately|an estimated|up to|at least|more than|over)\s)?"
)
_PERIOD = r"(?:second|minute|hour|day|week|month|quarter|year)s?"
_UNIT = r"(?:%|per\s?cent(?:age points?)?\b|(?:basis\s)?points?\b|bps?\b|pp\b|pts?\b|-?fold\b|x\b)"
_MONEY = rf"[$£€]\s?{_RANGE}(?:\s?(?:thousand|million|billion|trillion|bn|mn|k|m|b)\b)?"
_AMOUNT = rf"(?:{_MONEY}|\b{_RANGE}[\s-]?{_UNIT})"
_MEASURE = rf"(?:{_AMOUNT}|{_RANGE}(?:\s?(?:{_PERIOD}|ms|[kmgt]b|units|tons|tonnes)\b)?)"
_SIZES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"\bfrom\s(?!(?:19|20)\d\d\b){_ROUGHLY}{_MEASURE}\sto\s{_ROUGHLY}{_MEASURE}",
        rf"(?<=\bby\s){_ROUGHLY}(?:(?!(?:19|20)\d\d\b){_MEASURE}(?![\w:])|half\b|a (?:third|quarter|fifth)\b)",
        rf"(?:\b(?:to|at|of)\s)?{_ROUGHLY}{_AMOUNT}",
        r"\b(?:doubl|tripl|quadrupl|halv)(?:ed|es|ing)\b|\b(?:double|triple|halve)\b(?![\s-]digit)",
    )
]
_SPELL = rf"{_ROUGHLY}(?:{_RANGE}|an?|a few|several|a couple of)[\s-](?:(?:business|working)\s)?{_PERIOD}"
_DELAY = re.compile(
    rf"\b(?:(?:within|after|with a (?:lag|delay) of)\s{_SPELL}\b(?!\sof\b)|{_SPELL}\s(?:later|afterwards?|lag)\b"
    rf"|in\s{_SPELL}\b|with a (?:long |short )?(?:lag|delay)\b|(?:the|a) (?:next|following) {_PERIOD}\b(?!\sor)"
    rf"|within {_PERIOD}\b|immediately\b|overnight\b(?=[,.;]))",
    re.IGNORECASE,
)
_CONDITION = re.compile(
    r"\b(?<!even\s)(?<!as\s)(?:(?:only\s|especially\s|except\s)?(?:if(?!\sany)|when(?:ever)?)|unless"
    r"|(?:as|so)\slong\sas|provided\sthat|assuming|only\s(?:where|while|during))\s(?:[^,;:().]|[.,](?=\d)){3,160}",
    re.IGNORECASE,
)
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
    # "contributed $31 million to net sales"
    lead = re.search(rf"{_ROUGHLY}{_AMOUNT}\s(?:to|off|from|of)\s$", text[max(0, start - 50) : start])
    follows_cause = lead and not claim.cause.start <= effect.start - len(lead[0]) < claim.cause.end
    return (lead[0] if lead and follows_cause else "") + text[start:stop]


def _size(text: str) -> str | None:
    size = next((found for pattern in _SIZES if (found := _first(pattern, text))), None)
    return size and size.removeprefix("of ")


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
        if not any(start <= side.start < end for side in (claim.cause, claim.effect)):
            return found[0].strip()
    return None


def _first(pattern: re.Pattern[str], text: str) -> str | None:
    return found[0].strip() if (found := pattern.search(text)) else None
