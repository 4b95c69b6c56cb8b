"""Reads a scope from a sentence, for its author to confirm, and checks one before work begins."""

import re
from collections.abc import Iterable

from becausal.reasoning.worldmodel.wording import desirable
from becausal.schema.claims import Movement
from becausal.schema.errors import InvalidInput
from becausal.schema.worldmodel import Constraint, Scope

MOST_OUTCOMES = 50
LONGEST_NAME = 200
_LONGEST_REQUEST = 2000

_HORIZON = re.compile(
    r"(?:\b(?:over|for|in|within|during|by) )?(?:the )?\b("
    r"(?:next|coming|this) (?:\w+ )?(?:day|week|month|quarter|year)s?|\d+[ -](?:week|month|quarter|year)s?"
    r"|(?:end of )?(?:Q[1-4] )?20\d\d|Q[1-4])\b(?: horizon)?",
    re.IGNORECASE,
)
_LIMITS = re.compile(
    r"\b(?:(?:the |our |known )*constraints? ?(?:are|is|:)|subject to|constrained by"
    r"|given that|provided(?: that)?|as long as|while|but|(?=without |keeping ))",
    re.IGNORECASE,
)
_OUTCOMES = re.compile(
    r"\b(?:focus(?:s?ed|s?ing)? on|(?:outcomes?|goals?|targets?) ?(?:are|is|:)|care about"
    r"|drivers of|causes of|what (?:drives|causes|affects|moves)"
    r"|(?:to )?(?:optimi[sz]e|understand|explain|predict)"
    r"|(?:to )?(?=(?:improve|increase|grow|raise|maximi[sz]e|reduce|cut|lower|minimi[sz]e) ))",
    re.IGNORECASE,
)
_TOPICS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"\b(?:model|map) (?:for|of|about|on) (?:our |the |my )?(?!what\b)([\w -]+?)"
        r"(?: decisions?| strategy)?(?= (?:with|to|that|and)\b|\s*[,.;:]|\s*$)",
        r"\b(?:an?|the|our) (?:new )?(?!(?:world|causal|new) )([\w-]+) (?:world |causal )?model\b",
    )
]
_AIM = re.compile(
    r"^(?:(?:to|and|on|our|the|improve|increase|grow|raise|maximi[sz]e|reduce|cut|lower|minimi[sz]e) )+", re.I
)
_ITEMS = re.compile(r"[,;]|\.(?!\d)| and ")
_AMOUNT = re.compile(r"([$€£])?(\d[\d,]*(?:\.\d+)?) ?(%|[a-z]+\b)?", re.IGNORECASE)
_CEILING = r"below|under|at most|less than|<=?|≤"
_FLOOR = r"above|over|at least|more than|>=?|≥"
_RISES = r"rise|increase|grow|exceed|go up|go above|go over"
_FALLS = r"fall|drop|decrease|shrink|decline|go down|go below"
_NEVER = r"(?:must|should|may|can|does|do) ?(?:not|never|n't)"
_AVOIDS = r"(?:without|do not|don't|never|no)"
_STAYS = r"(?:(?:must|should) )?(?:(?:stays?|remains?|be|is|are) )?"
_BOUNDS = [
    (re.compile(pattern, re.IGNORECASE), must_not)
    for pattern, must_not in (
        (rf"^(.+?) {_NEVER} (?:{_RISES}|be (?:above|over|more than|higher than))\b", Movement.UP),
        (rf"^(.+?) {_NEVER} (?:{_FALLS}|be (?:below|under|less than|lower than))\b", Movement.DOWN),
        (rf"^(?:keep(?:ing)? )?(.+?) {_STAYS}not? (?:more than|higher than|above|over) ", Movement.UP),
        (rf"^(?:keep(?:ing)? )?(.+?) {_STAYS}not? (?:less than|lower than|below|under) ", Movement.DOWN),
        (rf"^{_AVOIDS} (?:hurt|harm|worsen|damag)(?:e|ing)? (.+?)(?= by |$)", None),
        (
            rf"^{_AVOIDS} (?:rais|increas|grow)(?:e|ing)? (?:in )?(.+?)(?= by | above |$)",
            Movement.UP,
        ),
        (
            rf"^{_AVOIDS} (?:lower|cutt?|reduc|los)(?:e|ing)? (.+?)(?= by | below |$)",
            Movement.DOWN,
        ),
        (rf"^(?:keep(?:ing)? )?(.+?) {_STAYS}(?:{_CEILING}) ?(?=[$€£\d])", Movement.UP),
        (rf"^(?:keep(?:ing)? )?(.+?) {_STAYS}(?:{_FLOOR}) ?(?=[$€£\d])", Movement.DOWN),
    )
]


def scope_from(request: str) -> Scope:
    """What could be read of it. Its outcomes are empty if it names none."""
    if len(request) > _LONGEST_REQUEST:
        raise InvalidInput(f"The request is longer than {_LONGEST_REQUEST} characters; say it in a sentence.")
    text = " ".join(request.split())
    horizon = _HORIZON.search(text)
    aims, *limits = _LIMITS.split(_HORIZON.sub("", text, count=1))
    opening, *goals = _OUTCOMES.split(aims)
    outcomes = [name for item in _items(goals) if (name := _AIM.sub("", item + " ").strip())]
    topic = next((found[1] for pattern in _TOPICS if (found := pattern.search(opening))), None)
    return Scope(
        domain=re.sub(r"\W+", "-", topic or next(iter(outcomes), "general")).strip("-").lower(),
        outcomes=tuple(dict.fromkeys(outcomes)),
        horizon=horizon[1] if horizon else None,
        constraints=tuple(map(constraint_from, _items(limits))),
    )


def scope_of(domain: str, outcomes: Iterable[str], horizon: str | None, constraints: Iterable[str]) -> Scope:
    limits = tuple(map(constraint_from, constraints))
    return Scope(domain=checked_domain(domain), outcomes=tuple(outcomes), horizon=horizon, constraints=limits)


def constraint_from(text: str) -> Constraint:
    """One that names no bound, such as "cost inflation", is kept in words and cannot be checked."""
    text = checked_name(text, "constraint")
    for pattern, must_not in _BOUNDS:
        if found := pattern.search(text):
            amount = _AMOUNT.search(text, found.end())
            return Constraint(
                text=text,
                variable=re.sub(r"^(?:our|the) ", "", found[1], flags=re.IGNORECASE),
                must_not=must_not or _harm(found[1]),
                limit=float(amount[2].replace(",", "")) if amount else None,
                unit=("".join(filter(None, amount.group(1, 3))) or None) if amount else None,
            )
    return Constraint(text=text)


def _harm(name: str) -> Movement:
    return Movement.UP if desirable(name) is Movement.DOWN else Movement.DOWN


def checked_scope(scope: Scope) -> Scope:
    names = [checked_name(outcome, "outcome") for outcome in scope.outcomes]
    spellings = {name.casefold(): name for name in reversed(names)}
    outcomes = tuple(dict.fromkeys(spellings[name.casefold()] for name in names))
    if not outcomes:
        raise InvalidInput("A model needs an outcome to explain; name one with --outcome.")
    if max(len(outcomes), len(scope.constraints)) > MOST_OUTCOMES:
        raise InvalidInput(
            f"A model holds at most {MOST_OUTCOMES} outcomes or constraints; split the domain."
        )
    horizon = checked_name(scope.horizon, "horizon") if scope.horizon else None
    return scope.model_copy(
        update={"domain": checked_domain(scope.domain), "outcomes": outcomes, "horizon": horizon}
    )


def checked_domain(name: str) -> str:
    domain = " ".join(name.split()).casefold()
    if not re.fullmatch(r"\w[\w .&-]{0,59}", domain) or re.search(r"-v\d+$", domain):
        raise InvalidInput(
            f"{name[:60]!r} cannot name a domain; use up to 60 letters, digits, spaces and hyphens, "
            "not ending like a version (-v1)."
        )
    return domain


def checked_name(text: str, what: str) -> str:
    name = " ".join(text.split())
    if not name or len(name) > LONGEST_NAME or not name.isprintable():
        raise InvalidInput(
            f"Each {what} needs 1 to {LONGEST_NAME} printable characters; {text[:40]!r} will not do."
        )
    return name


def _items(parts: list[str]) -> list[str]:
    whole_numbers = (re.sub(r"(?<=\d),(?=\d{3})", "", part) for part in parts)
    items = (item.strip(" :?!") for part in whole_numbers for item in _ITEMS.split(f" {part} "))
    return [item for item in items if item]
