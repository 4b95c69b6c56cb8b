"""Whom and where a claim concerns, in the sentence's own words."""

import re

from becausal.schema.claims import Claim

_GROUP = (
    r"(?:contact|firm|compan(?:y|ie)|business(?:e)?|respondent|customer|client|user|subscriber|buyer|seller"
    r"|shopper|consumer|household|patient|student|resident|tenant|member|employee|worker|hire|engineer"
    r"|developer|driver|nurse|manager|team|account|builder|homebuilder|contractor|retailer|wholesaler|dealer"
    r"|manufacturer|producer|supplier|distributor|exporter|importer|farmer|grower|rancher|bank|banker|lender"
    r"|borrower|broker|realtor|agent|insurer|investor|operator|provider|employer|owner|executive|carrier"
    r"|shipper|hotel|hotelier|restaurant|hospital|school|store|airline|agenc(?:y|ie)|maker|trucker|landlord)s?"
)
_TOO_GENERAL = re.compile(
    r"(?:business |industry |district )?(?:contact|firm|compan|business|respondent)\w*", re.I
)
_NOT_A_KIND = (
    r"a|an|the|one|two|three|some|many|most|several|few|other|another|all|both|our|their|its|these|those|this"
    r"|that|of|in|for|among|by|from|to|and|or|but|while|as|with|at|on|also|however|numerous|multiple|various"
    r"|more|no|although|though|nevertheless|overall|district|local|is|are|was|were"
)
_MODIFIER = r"(?-i:[A-Za-z][a-z&-]*(?:\s(?![A-Z])|\sand\s(?=[a-z]+\s[a-z]))|[A-Z]{2,5}\s)"
_KIND = rf"(?:(?!(?:{_NOT_A_KIND})\b){_MODIFIER}){{0,3}}"
_WHO = rf"(?<![\w-])(?P<who>{_KIND}{_GROUP})\b"
_SAYS = (
    r"(?:said|say|not|report|indicat|cit|attribut|mention|expect|comment|express|observ|stat|suggest|saw"
    r"|experienc)"
)
_REPORTER = re.compile(
    rf"{_WHO}(?:\s(?:in|from|across)\s[\w\s.-]{{2,40}}?)?\s(?:also\s|\w+ly\s|continued to\s)?{_SAYS}", re.I
)
_AFFECTED = re.compile(
    rf"\b(?:among|amongst|for)\s(?:(?:the|our|some|many|most|several)\s)?{_WHO}(?!\s(?:spend|loan|demand))",
    re.I,
)

_CALENDAR = (
    r"January|February|March|April|May|June|July|August|September|October|November|December|Q[1-4]|H[12]|FY"
    r"|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|Spring|Summer|Autumn|Fall|Winter"
)
_COMPASS = r"(?:(?:north|south)?(?:east|west)?(?:ern)?|central|upstate|downtown|rural|urban|greater)"
_PROPER = (
    rf"(?!(?:{_CALENDAR})\b)(?:U\.[SK]\.|St\.|[A-Z][a-z]+(?:-St\.|-[A-Z][a-z]+\b|\b)"
    r"|(?:USA?|UK|EU|EMEA|APAC)\b)"
)
_SITE = (
    r"(?:cluster|region|environment|plant|factory|warehouse|depot|office|site|branch|zone"
    r"|data\scent(?:er|re))"
)
_SITE_NAME = rf"(?!(?:{_NOT_A_KIND}|same|each|every|new|old)\b)[\w-]{{2,30}}"
_NOWHERE = re.compile(r"the (?:District|Region|State|City|County|Company|Group|Committee|Board)")
_PLACES = [
    re.compile(
        rf"\b(?:in|on|at|across)\s(?P<where>(?:the\s|our\s)?(?:{_SITE_NAME}\s){{1,2}}{_SITE}s?)\b(?!\s[a-z]+s\b)"
    ),
    re.compile(
        rf"\b(?:[Ii]n|[Aa]cross|throughout)\s(?P<where>(?:the\s)?(?:{_COMPASS}\s)?{_PROPER}(?:\s{_PROPER}){{0,3}}(?:\sarea)?)"
        r"(?![\w'’-])(?=\s?[,.;:)]|\s(?:due|as|because|and|but|that|by|to|in|for|since|has|have|was|were|is|are"
        r"|said|saw|rose|fell|\w+ed|\w+ly)\b|$)"
    ),
]


def with_scope(claim: Claim) -> Claim:
    """The effect's own words count first, then the rest of the sentence. The cause's never do."""
    text = re.sub(r"\s", " ", claim.quote)
    cause, effect = (
        (side.start - claim.start, side.end - claim.start) for side in (claim.cause, claim.effect)
    )
    text = text[: cause[0]] + "§" * (cause[1] - cause[0]) + text[cause[1] :]
    clause = re.split(r"[,;§]|\s(?:but|while|whereas)\s", text[effect[1] :], maxsplit=1)[0]
    near, before = text[effect[0] : effect[1]] + clause, _since_last_turn(text[: max(cause[0], effect[1])])
    population = (
        _group(_AFFECTED, near) or _group(_REPORTER, before) or _group(_AFFECTED, before, first_only=True)
    )
    return claim.model_copy(update={"population": population, "place": _place(near) or _place(before)})


def _since_last_turn(text: str) -> str:
    return re.split(r";|\b(?:while|whereas)\b(?=[^§]*$)", text)[-1]


def _group(pattern: re.Pattern[str], text: str, first_only: bool = False) -> str | None:
    found = [pattern.match(text)] if first_only else list(pattern.finditer(text))
    last = next((match for match in reversed(found) if match), None)
    if not last:
        return None
    who = last["who"]
    # Inside a sentence a capital marks a name or a place, and no kind: "a Virginia auto dealer".
    who = re.sub(r"^[A-Z][a-z]+\s", "", who) if last.start("who") else who
    return None if _TOO_GENERAL.fullmatch(who) else who if who[:2].isupper() else who[0].lower() + who[1:]


def _place(text: str) -> str | None:
    places = (found["where"] for pattern in _PLACES for found in pattern.finditer(text))
    return next((place for place in places if not _NOWHERE.fullmatch(place)), None)
