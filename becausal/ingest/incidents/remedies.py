"""Remedies in any prose: "raised wages to reduce turnover". A purpose is never a claim."""

import re
from collections.abc import Iterator

from becausal.ingest.incidents.phrases import LONGEST_SENTENCE, subject_of, trimmed
from becausal.ingest.incidents.standing import is_in_vain, is_planned, is_said_to_work
from becausal.language.sentences import sentence_spans
from becausal.schema.claims import Movement
from becausal.schema.incidents import FoundRemedy, RemedyStatus, Span

_LOWER = (
    "reduce|cut|lower|curb|limit|prevent|avoid|offset|mitigate|address|alleviate|ease|combat|fix|resolve|stop"
    "|minimi[sz]e|counter|counteract|tackle|solve|contain|stem|eliminate|relieve|shorten|cope with|deal with"
    "|compensate for|bring down|cut down on|guard against|protect against"
)
_RAISE = (
    "improve|increase|boost|raise|attract|retain|recruit|protect|maintain|restore|preserve|stimulate|spur"
    "|lift|speed up|strengthen"
)
_GOAL = rf"(?P<goal>{_LOWER}|{_RAISE})(?:\s+(?:and|or)\s+(?:to\s+)?(?P<second>{_LOWER}|{_RAISE}))?"
_PURPOSE = re.compile(
    r"(?P<marked>\b(?:in order|in (?:an )?(?:efforts?|attempts?)|in a bid|as (?:a way|a means|an effort)"
    r"|so as)\s+)?"
    rf"\bto\s+(?:(?:help|try to|better|further|partly|partially)\s+)?{_GOAL}\s+",
    re.I,
)
_HELPED = re.compile(rf"\b(?:has |have |had )?helped\s+(?:(?:us|them|\w+s)\s+)??(?:to\s+)?{_GOAL}\s+", re.I)
_ACHIEVED = re.compile(
    r"\b(?:(?P<down>reduced|cut|lowered|halved|fixed|resolved|solved|eliminated|mitigated|offset|prevented"
    r"|avoided)"
    r"|improved|increased|boosted|restored)\s+(?!by\b)(?P<target>[^,;.]{3,60}?)\s+by\s+(?=\w{2,}ing\b)",
    re.I,
)
_STEMS = (
    "rais|increas|boost|lower|reduc|cut|offer|add|introduc|adopt|implement|invest|hir|us|expand|relax"
    "|improv|provid"
    "|mov|switch|chang|install|automat|launch|creat|build|buy|purchas|pay|giv|turn|shift|delay|postpon|extend"
    "|train|outsourc|replac|enabl|disabl|migrat|set|roll|upgrad|adjust|remov|clos|open|split|limit|cap|run"
    "|mak"
    "|tak|plan|partner|reli|rely|stockpil|discount|deploy|updat|configur|schedul|simplifi|simplify|pass"
    "|appli|apply"
)
_ACTING = re.compile(
    rf"\b(?:(?:{_STEMS})(?:\w?ed|\w?ing)|built|bought|paid|gave|given|ran|made|took|taken|cut|set|split)\b"
    rf"|(?:^|(?<=\bto )|(?<=will )|(?<=should )|(?<=could )|(?<=must )|(?<=\bcan )"
    rf"|(?<=\bwe ))(?:{_STEMS})e?\b",
    re.I,
)
# After these, "to" goes on with the same verb and states no purpose: "prices are expected to increase".
_NO_PURPOSE = re.compile(
    r"\b(?:(?:expect|continu|need|want|plan|tend|seem|appear|fail|struggl|start|hop|intend|aim|help|forc"
    r"|project"
    r"|anticipat|manag|hav|prompt|lead|caus|allow|enabl|serv|attempt|look|seek|tr[yi]|begin|remain|work)\w*"
    r"|began|begun|sought|sufficient|too \w+"
    r"|had|has|led|able|unable|(?:in)?ability|likely|unlikely|difficult|hard|harder|easier"
    r"|going|due|set|whether"
    r"|poised|forecast|enough|how|way|ways|efforts?|pressures?|reluctant|willing|room|power|yet|is|are|was"
    r"|were|not"
    r"|failure|desire|incentive|decision|decided|possible|necessary|order|and|or|time)\s*$"
    r"|\b(?:expect|caus|led|lead|forc|prompt|allow|enabl|anticipat|project|requir"
    r"|want)\w*\s+(?:(?!to\b)\S+\s+){1,6}$"
    r"|\b(?:attribut|due|thanks|owing|respon|contribut|compared|relat|linked"
    r"|tied)\w*\s+(?:(?!to\b)\S+\s+){0,6}$",
    re.I,
)
_REFUSED = re.compile(r"\b(not|never|no(?!-)|unable|cannot|ability|inability|reluctant)\b|n[’']t\b", re.I)
_REPORTED = re.compile(r".*\b(?:said|reported|noted|indicated|mentioned|stated)(?: that)?\s+", re.I | re.S)
_NO_THING = re.compile(r"(?:avoid|stop) \w+ing\b|\w+ (?:\w+(?<!supp)ly$|\d)", re.I)
_NEW_CLAUSE = re.compile(r";|\b(?:although|while|because|but|whereas|(?<!such )as(?= \w+s \w+ed\b))\s")
_ARTICLE = re.compile(r"\b(?:an?|the)\s+$", re.I)
_GAINED = {"attract": "attraction", "recruit": "attraction", "retain": "retention"}


def read_remedies(text: str) -> list[FoundRemedy]:
    found = []
    for start, end in sentence_spans(text):
        if end - start <= LONGEST_SENTENCE and text[end - 1] != "?":
            found += [*_purposes(text, start, end), *_successes(text, start, end)]
    return found


def _purposes(text: str, start: int, end: int) -> Iterator[FoundRemedy]:
    since = start
    for cue in _PURPOSE.finditer(text, start, end):
        action = _after_opening_purpose(text, cue, end) if cue.start() == start else _before(text, since, cue)
        if action and (targets := _targets(cue, text[cue.end() : end])):
            status = _status(text[slice(*action)], text[start : action[1]], text[cue.end() : end])
            yield FoundRemedy(
                statement=(start, end), action=action, targets=targets, aim=_aim(cue), status=status
            )
            since = cue.end()


def _before(text: str, since: int, cue: re.Match[str]) -> Span | None:
    """The action runs from its first verb, in the clause that the purpose ends."""
    since = reported.end() if (reported := _REPORTED.match(text, since, cue.start())) else since
    since = max((joint.end() for joint in _NEW_CLAUSE.finditer(text, since, cue.start())), default=since)
    clause = text[since : cue.start()]
    verb = next(
        (found for found in _ACTING.finditer(clause) if not _ARTICLE.search(clause, 0, found.start())), None
    )
    if (
        not verb
        or _REFUSED.search(clause[-120:])
        or (not cue["marked"] and _NO_PURPOSE.search(clause[-120:]))
    ):
        return None
    action = trimmed(text, since + verb.start(), cue.start())
    return action if len(text[slice(*action)].split()) > 1 else None


def _after_opening_purpose(text: str, cue: re.Match[str], end: int) -> Span | None:
    """As in "To cut churn, we added onboarding calls"."""
    comma = text.find(",", cue.end(), end)
    return trimmed(text, comma, end) if comma > 0 and not _REFUSED.search(text, comma, end) else None


def _successes(text: str, start: int, end: int) -> Iterator[FoundRemedy]:
    said = text[start:end]
    if is_planned(said) or _REFUSED.search(said):
        return

    def worked(action: Span, targets: tuple[str, ...], aim: Movement) -> FoundRemedy:
        status = RemedyStatus.SAID_TO_WORK
        return FoundRemedy(statement=(start, end), action=action, targets=targets, aim=aim, status=status)

    if (cue := _HELPED.search(text, start, end)) and (targets := _targets(cue, text[cue.end() : end])):
        since = reported.end() if (reported := _REPORTED.match(text, start, cue.start())) else start
        # What merely happened ("lower rates helped boost sales") is a claim; a remedy is something done.
        if re.match(r"\w+ing\b", text[since : cue.start()]) and _ACTING.match(text[since : cue.start()]):
            yield worked(trimmed(text, since, cue.start()), targets, _aim(cue))
    if (cue := _ACHIEVED.search(text, start, end)) and (target := subject_of(cue["target"])):
        yield worked(trimmed(text, cue.end(), end), (target,), Movement.DOWN if cue["down"] else Movement.UP)


def _targets(cue: re.Match[str], rest: str) -> tuple[str, ...]:
    """To "retain workers" is to raise worker retention."""
    subject = subject_of(rest)
    if not subject or _NO_THING.match(f"{cue['goal']} {subject}"):
        return ()
    goals = [goal.lower() for goal in (cue["goal"], cue["second"]) if goal]
    return tuple(
        dict.fromkeys(f"{_GAINED[goal]} of {subject}" if goal in _GAINED else subject for goal in goals)
    )


def _aim(cue: re.Match[str]) -> Movement:
    return Movement.DOWN if re.fullmatch(_LOWER, cue["goal"], re.I) else Movement.UP


def _status(action: str, lead_in: str, rest: str) -> RemedyStatus:
    is_order = lead_in.startswith(action) and not re.match(r"\w+(ed|ing)\b|\w+ \w+ed\b|we\b", action, re.I)
    if is_planned(lead_in[-len(action) - 40 :]) or is_order:
        return RemedyStatus.PROPOSED
    worked = is_said_to_work(f"{lead_in} {rest}") and not is_in_vain(rest)
    return RemedyStatus.SAID_TO_WORK if worked else RemedyStatus.TRIED
