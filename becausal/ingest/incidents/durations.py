"""How long an incident lasted: as labelled, as told in a sentence, or from the report's own clock times."""

import re
from collections.abc import Sequence
from datetime import datetime

from becausal.ingest.incidents.labels import Part
from becausal.ingest.incidents.outline import Item
from becausal.schema.incidents import Span

_COUNTING = "one two three four five six seven eight nine ten eleven twelve"
_NUMBERS = {"an": 1, "a": 1, "half an": 0.5} | {word: n for n, word in enumerate(_COUNTING.split(), start=1)}
_MINUTES = {"d": 1440, "h": 60, "m": 1, "s": 1 / 60}
_AMOUNT = re.compile(
    rf"(?:(?<![\d.,:])(\d{{1,4}}(?:\.\d+)?)[ -]?|\b({'|'.join(_NUMBERS)})[ -])"
    r"(days?|d|hours?|hrs?|h|minutes?|mins?|m|seconds?|secs?|s)(?![a-z])",
    re.I,
)
_LENGTH = re.compile(rf"(?:{_AMOUNT.pattern})(?:(?:,? and |,? ?)(?:{_AMOUNT.pattern})){{0,3}}", re.I)
_LASTING = re.compile(
    rf"\b(?:for|lasted|lasting)(?: (?:about|around|approximately|roughly|nearly|almost"
    rf"|over))? (?=(?:{_AMOUNT.pattern}))"
    rf"|(?=(?:{_AMOUNT.pattern}) (?:of )?(?:outage|downtime|stoppage))",
    re.I,
)
_CLOCK = re.compile(r"(?:(\d{4}-\d\d-\d\d)[ T])?\b([01]?\d|2[0-3]):([0-5]\d)\b(?!\s*[ap]\.?m)", re.I)
_BEGINS = re.compile(r"\b(beg[ai]ns?|start(s|ed)?|detected|occurs|occurred|fired?s?|first)\b", re.I)
_ENDS = re.compile(r"\b(resolved|restored|recovered|ends|ended|all clear|back to normal)\b", re.I)
_PARTIAL = re.compile(r"repair|mitigat|fix", re.I)
LONGEST_QUOTE = 1500


def duration_of(text: str, items: Sequence[Item]) -> tuple[Span, float] | None:
    return _labelled(text, items) or _told(text, items) or _clocked(text, items)


def _labelled(text: str, items: Sequence[Item]) -> tuple[Span, float] | None:
    """The time to resolve it, where a report also gives the shorter time to a first repair."""
    labelled = (item for item in items if item.part is Part.DURATION)
    for item in sorted(labelled, key=lambda item: bool(_PARTIAL.search(item.label))):
        if length := _LENGTH.search(text, item.start, item.end):
            return (item.start, item.end), _minutes(length[0])
    return None


def _told(text: str, items: Sequence[Item]) -> tuple[Span, float] | None:
    for part in (Part.IMPACT, Part.SUMMARY, None):
        for item in (item for item in items if item.part is part):
            cue = _LASTING.search(text, item.start, item.end)
            if cue and (length := _LENGTH.match(text, cue.end(), item.end)):
                return (cue.start(), length.end()), _minutes(length[0])
    return None


def _clocked(text: str, items: Sequence[Item]) -> tuple[Span, float] | None:
    timeline = [item for item in items if item.part is Part.TIMELINE]
    timed = [(item, clock) for item in timeline if (clock := _CLOCK.search(text, item.start, item.end))]
    first = next((each for each in timed if _BEGINS.search(text, each[0].start, each[0].end)), None)
    last = next((each for each in reversed(timed) if _ENDS.search(text, each[0].start, each[0].end)), None)
    if not first or not last or not 0 < last[0].end - first[0].start <= LONGEST_QUOTE:
        return None
    try:
        day = first[1][1] or last[1][1] or "2000-01-01"
        began, ended = (
            datetime.fromisoformat(f"{c[1] or day}T{c[2]:0>2}:{c[3]}") for c in (first[1], last[1])
        )
    except ValueError:
        return None
    return ((first[0].start, last[0].end), (ended - began).total_seconds() / 60) if ended > began else None


def _minutes(length: str) -> float:
    amounts = _AMOUNT.findall(length.lower())
    return round(
        sum(float(digits or _NUMBERS[word]) * _MINUTES[unit[0]] for digits, word, unit in amounts), 1
    )
