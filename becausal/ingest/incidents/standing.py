"""Whether a sentence says that a remedy is still to come, has worked, or has failed."""

import re

_PLANNED = re.compile(
    r"\b(will|shall|should|would|could|can|may|might|must|ought|(plan|intend|expect|hope|want|need|aim)(s"
    r"|ed|ing|ning|ned)?"
    r" (to|on)|propos\w+|recommend\w*|suggest\w*|consider(s|ed|ing)?|going to|exploring|looking (at|into"
    r"|to)|let[’']s)\b"
    r"|\w[’']ll\b",
    re.I,
)
_IN_VAIN = re.compile(
    r"\b((did|does|has|have|had) ?n[o’']t (\w+ )?(help|work|resolv|fix|stop|chang|improv)\w*|no (effect"
    r"|avail|difference)"
    r"|(without|little|limited|no) (success|effect|luck)|in vain|unsuccessful\w*|failed to|made (it"
    r"|things) worse)\b",
    re.I,
)
_WORKED = re.compile(
    r"\b((it|this|that|which) (has |had )?(worked|helped|succeeded|paid off)|with (some |good "
    r"|great )?success"
    r"|successfully|prov(ed|en) (effective|successful))\b",
    re.I,
)


def is_planned(said: str) -> bool:
    return bool(_PLANNED.search(said))


def is_in_vain(said: str) -> bool:
    return bool(_IN_VAIN.search(said))


def is_said_to_work(said: str) -> bool:
    return bool(_WORKED.search(said)) and not is_in_vain(said)
