"""The kinds of thing that set incidents off. Each is one variable, so that its incidents can be counted."""

import re

_CHANGE = r"(?:chang|updat|edit|modif|amend|remov|delet|miss|wrong|incorrect|invalid|bad)\w*"
_SETTING = (
    r"(?:config\w*|settings?|flags?|rules?|polic(?:y|ies)|parameters?|annotations?|labels?|records?|variable)"
)
_SECRET = r"(?:passwords?|credentials?|secrets?|tokens?|keys?)"
_VENDOR = (
    r"(?:aws|azure|gcp|cloudflare|provider|vendor|supplier|third.party|upstream|carrier|availability zones?)"
)
_PART = (
    r"(?:disk|drive|server|switch|router|motor|pump|valve|sensor|belt|bearing|conveyor|compressor|hardware)s?"
)


def _near(first: str, second: str, gap: int = 60) -> str:
    return rf"{first}\b.{{0,{gap}}}?\b{second}|{second}\b.{{0,{gap}}}?\b{first}"


# The more telling come first: a mistaken upgrade of the wrong system is a human error.
_KINDS = {
    "human error": r"by mistake|mistakenly|accidental\w*|inadvertent\w*|typo|(?:human|operator"
    r"|manual) error|forgot"
    r"|wrong (?:cluster|environment|account|database|server|host|command|button)|unaware"
    r"|without\b.{0,12}\baware",
    "attacks": r"attack\w*|ddos|ransomware|phishing|malware|intrusion|compromised",
    "certificate expiry": _near(r"cert(?:ificate)?s?", r"(?:expir|laps)\w*"),
    "credential changes": _near(_SECRET, r"(?:rotat|revok|chang|expir|reset)\w*", 25),
    "upgrades": r"upgrad\w*|(?:new|newer|latest) version|version (?:bump|change|\d+ change)|patch(?:ing|ed)?"
    r"|(?:software|firmware|kernel|library|package|os) update",
    "migrations": r"migrat\w*|cutover",
    "provider failures": _near(_VENDOR, r"(?:outage|fail\w*|down|retired|degrad\w*|error|incident)s?", 100),
    "configuration changes": rf"misconfig\w*|{_near(_CHANGE, _SETTING, 30)}|terraform apply"
    r"|(?:instance|node|network|infrastructure|caching|firewall|dns|routing)\b.{0,30}\bchange"
    r"|updating\b.{0,30}\b(?:instance|node|cluster)",
    "deployments": r"deploy(?:ed|ing)?|(?<!new )deployment|released?|roll(?:ed|ing)? ?out|code change|hotfix",
    "maintenance": r"maintenance|servicing",
    "load spikes": _near(
        r"(?:traffic|load|requests|demand|volume|orders)", r"(?:spike|surge|peak|burst|flood)\w*", 20
    )
    + r"|overload\w*",
    "resource exhaustion": r"r[au]n(?:s|ning)? out of|out of (?:memory|disk|space)|exhaust\w*|oom\w*"
    r"|filled up"
    r"|(?:disk|volume|queue|pool)s? (?:was |were |became )?full|insufficient \w* ?capacity"
    r"|lack of (?:disk|memory|space|capacity)|(?:hit|reached|exceeded|over)\b.{0,30}\b(?:limit|quota)",
    "software bugs": r"bugs?|regression|race condition|memory leak|deadlock|null pointer|infinite loop",
    "power failures": r"power (?:cut|outage|failure|loss|dip|surge)|(?:lost|loss of) power|blackout",
    "network failures": _near(
        r"(?:network|dns|fib(?:er|re)|connectivity)", r"(?:fail\w*|partition|cut|loss)", 15
    ),
    "equipment failures": _near(_PART, r"(?:fail\w*|broke\w*|seized|jam\w*|worn|fault\w*|burst|snapped)", 25),
    "bad weather": r"storm|flood(?:ing)?|lightning|hurricane|snow|heat ?wave",
    "staff shortages": r"understaff\w*|short.staffed|(?:staff|labou?r) shortages?",
}
_PATTERNS = {kind: re.compile(rf"\b(?:{words})\b", re.I | re.S) for kind, words in _KINDS.items()}


def kind_of(cause: str) -> str | None:
    return next((kind for kind, words in _PATTERNS.items() if words.search(cause)), None)
