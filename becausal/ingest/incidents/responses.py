"""What was done about an incident, and what was to be done afterwards."""

import re
from collections.abc import Iterator, Sequence

from becausal.ingest.incidents.labels import Part
from becausal.ingest.incidents.outline import Item
from becausal.ingest.incidents.phrases import sentences, trimmed
from becausal.ingest.incidents.standing import is_in_vain, is_planned
from becausal.schema.claims import Movement
from becausal.schema.incidents import FoundRemedy, RemedyStatus, Span

_REPAIR = re.compile(
    r"\b(roll(ed|ing)? ?back|(revert|restart|reboot|restor|recreat|rebuil|redeploy|replac|renew|repair|reset"
    r"|re-?enabl|disabl|enabl|increas|add|remov|migrat|mov|switch|scal|appl|drain|cordon|kill|patch|fix"
    r"|push|edit"
    r"|modif|implement|block|clear|flush|rerout|deploy|chang|fail(ed|ing) over|rais|reissu|install)"
    r"(e|ed|ing|y|ied|ying|t)?)\b",
    re.I,
)
_DIAGNOSIS = re.compile(
    r"\b(identified that|found that|been found|investigation|caus(e|ed|es|ing)|somehow|had been|uses|ticket"
    r"|due to|tells)\b|^when\b",
    re.I,
)
_CURED = re.compile(
    r"\b((resolved|fixed|mitigated|restored|recovered) (\w+ ){0,3}?(by|after|once|when)|roll(ed|ing) back"
    r"|reverted"
    r"|(which|this|that) (resolved|fixed|restored|cleared))\b",
    re.I,
)
_PROMISED = re.compile(r"\b(we will|we[’']ll|we are going to|we plan to|to prevent)\b", re.I)
_DONE = re.compile(
    r"^\[[xX]\]|(?<!not )(?<!be )(?<!once )(?<!when )\b(done|completed?|shipped)\b(?=\s*([.)\]|,;]|$| in\b"
    r"| on\b))"
    r"|\b(we have|we[’']ve|has been|have been) (already |now )?\w+ed\b|[✅✔☑]",
    re.I,
)
_NO_ACTION = re.compile(
    r"\W*(none|n/?a|no\b.*|tbd|tbc|(\|?\s*(actions?( item)?|task|item|description|#|id)\s*\|.*))\W*", re.I
)
_LIST_MARKER = re.compile(r"[ \t]*(?:[-*+•|]|\d+[.)]|\[[ xX]\])")
_CHECKBOX = re.compile(r"\[[ xX]\]\s*|\|\s*(?:\d+\s*\|)?")


def fixes(text: str, items: Sequence[Item], target: str) -> Iterator[FoundRemedy]:
    """A part on the resolution often holds the diagnosis too, which is left out."""
    labelled = _sentences_under(text, items, Part.FIX)
    steps = [span for span in _not_diagnoses(text, labelled) if _REPAIR.search(text, *span)]
    if not steps:
        told = labelled or _sentences_under(text, items, Part.SUMMARY, Part.TIMELINE, None)
        steps = [span for span in told if _CURED.search(text, *span)] or _not_diagnoses(text, labelled)[-1:]
    for span in steps:
        yield _remedy(span, trimmed(text, *span), target, _fix_status(text[slice(*span)]))


def follow_ups(text: str, items: Sequence[Item], target: str) -> Iterator[FoundRemedy]:
    listed = [(item.start, item.end) for item in items if item.part is Part.FOLLOW_UPS and not item.is_nested]
    # Where the actions are a list, a paragraph after it is a closing remark unless it speaks of plans.
    if any(_is_listed(text, start) for start, _ in listed):
        listed = [span for span in listed if _is_listed(text, span[0]) or is_planned(text[slice(*span)])]
    promised = [
        span for span in _sentences_under(text, items, Part.SUMMARY, None) if _PROMISED.search(text, *span)
    ]
    for span in listed or promised:
        said = text[slice(*span)]
        if not _NO_ACTION.fullmatch(said) and not said.endswith(":"):
            status = RemedyStatus.TRIED if _DONE.search(said) else RemedyStatus.PROPOSED
            yield _remedy(span, _action(text, *span), target, status)


def _is_listed(text: str, start: int) -> bool:
    return bool(_LIST_MARKER.match(text, text.rfind("\n", 0, start) + 1))


def _not_diagnoses(text: str, spans: Sequence[Span]) -> list[Span]:
    return [span for span in spans if not _DIAGNOSIS.search(text[slice(*span)])]


def _fix_status(said: str) -> RemedyStatus:
    if is_in_vain(said):
        return RemedyStatus.TRIED
    return RemedyStatus.PROPOSED if is_planned(said.partition(" so ")[0]) else RemedyStatus.SAID_TO_WORK


def _action(text: str, start: int, end: int) -> Span:
    """Without a checkbox, and of a table's row only the first cell that holds words."""
    start = box.end() if (box := _CHECKBOX.match(text, start, end)) else start
    cell_end = text.find("|", start, end)
    return trimmed(text, start, end if cell_end < 0 else cell_end)


def _sentences_under(text: str, items: Sequence[Item], *parts: Part | None) -> list[Span]:
    return [span for item in items if item.part in parts for span in sentences(text, item.start, item.end)]


def _remedy(statement: Span, action: Span, target: str, status: RemedyStatus) -> FoundRemedy:
    return FoundRemedy(
        statement=statement, action=action, targets=(target,), aim=Movement.DOWN, status=status
    )
