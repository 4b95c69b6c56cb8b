"""Reads a document as the report of an incident, or of several."""

import re
from collections.abc import Iterator, Sequence

from becausal.ingest.incidents.durations import duration_of
from becausal.ingest.incidents.labels import Part, part_named
from becausal.ingest.incidents.outline import Item, items_in
from becausal.ingest.incidents.phrases import sentences
from becausal.ingest.incidents.remedies import read_remedies
from becausal.ingest.incidents.responses import fixes, follow_ups
from becausal.ingest.incidents.triggers import trigger_of
from becausal.schema.documents import ParsedDocument, Section
from becausal.schema.incidents import FoundIncident, FoundRemedy, Span

LONGEST_REPORT = 60_000
"""A longer text that speaks of impact and causes is a study or a manual."""
MOST_IMPACTS = 8
_ANNOUNCES = re.compile(
    r"(?<![a-z])(incidents?|post.?mortem|outage|rca|root.cause analysis|after.action|sev.?\d|inc.\d+"
    r"|near.miss"
    r"|service (disruption|interruption)|correction of errors?|stoppage)(?![a-z])",
    re.I,
)
_ABOUT_INCIDENTS = re.compile(
    r"(?<![a-z])(template|polic(y|ies)|process|procedures?|guide(lines?)?|runbook|playbook|how.to|plan"
    r"|handbook"
    r"|training|statistics|trends)\W*$|^\W*(how to|template)\b",
    re.I,
)
_OF_A_SERVICE = re.compile(
    r"\b(outages?|downtime|unavailab\w+|services?|servers?|clusters?|api|database|website|log ?in|users?)\b",
    re.I,
)
_HARM = re.compile(
    r"\b(unavailable|unable to|could ?n[o’']t|(was|were|went) down|affected|impacted|failed|lost|delayed"
    r"|errors"
    r"|degraded|offline|stopped|injured)\b",
    re.I,
)
_TELLING = frozenset({Part.IMPACT, Part.TRIGGER, Part.CAUSE, Part.FIX, Part.DURATION, Part.TIMELINE})


def read_incidents(document: ParsedDocument) -> list[FoundIncident]:
    """A log with a section for each incident gives one for each."""
    entries = [found for section in _entries(document) if (found := _in_section(document, section))]
    if len(entries) > 1:
        return entries
    if len(document.text) > LONGEST_REPORT or _ABOUT_INCIDENTS.search(document.title):
        return []
    heading = _heading(document)
    items = items_in(document, heading[1], len(document.text))
    is_announced = bool(_ANNOUNCES.search(f"{document.title} {document.name}"))
    whole = _incident(document.text, heading, items, is_announced)
    return [whole] if whole else entries


def _entries(document: ParsedDocument) -> Iterator[Section]:
    """The innermost sections that may each tell of one incident."""
    is_log = bool(_ANNOUNCES.search(document.title))
    named = [
        section
        for section in document.sections
        if not part_named(section.title)
        and not _ABOUT_INCIDENTS.search(section.title)
        and (_ANNOUNCES.search(section.title) or (is_log and re.search(r"\b(19|20)\d\d\b", section.title)))
    ]
    for section, following in zip(named, [*named[1:], None], strict=False):
        if (
            following is None or following.start >= section.end
        ) and section.end - section.start <= LONGEST_REPORT:
            yield section


def _in_section(document: ParsedDocument, section: Section) -> FoundIncident | None:
    heading = _line_at(document.text, section.start)
    items = items_in(document, heading[1], section.end)
    return _incident(document.text, heading, items, True) if len(_parts(items)) >= 2 else None


def _heading(document: ParsedDocument) -> Span:
    starts = (section.start for section in document.sections if section.title == document.title)
    return _line_at(document.text, next(starts, max(document.text.find(document.title), 0)))


def _line_at(text: str, start: int) -> Span:
    line = re.compile(r"[#\s]*([^\n]{0,300}?)[ \t\r]*(?:\n|$|(?<=[^\n]{300}))").match(text, start)
    return line.span(1) if line else (start, start)


def _parts(items: Sequence[Item]) -> set[Part]:
    return {part for part in _TELLING if any(item.part is part for item in items)}


def _incident(text: str, heading: Span, items: Sequence[Item], is_announced: bool) -> FoundIncident | None:
    parts = _parts(items)
    # Proposals have impacts and timelines too; only a report of something gone wrong has causes.
    if not items or not (is_announced or (len(parts) >= 3 and parts & {Part.CAUSE, Part.TRIGGER})):
        return None
    variable = "outages" if _OF_A_SERVICE.search(text, heading[0], items[-1].end) else "incidents"
    duration, minutes = duration_of(text, items) or (None, None)
    found = FoundIncident(
        heading=heading,
        variable=variable,
        impact=tuple(_impact(text, items)[:MOST_IMPACTS]),
        duration=duration,
        minutes=minutes,
        trigger=trigger_of(text, heading, items, variable),
        fixes=tuple(fixes(text, items, variable)),
        follow_ups=tuple(follow_ups(text, items, variable)),
    )
    told = [found.impact, found.duration, found.trigger, found.fixes]
    return found if sum(map(bool, told)) >= 2 else None


def _impact(text: str, items: Sequence[Item]) -> list[Span]:
    """With no such part, the first sentence that tells of harm."""
    if labelled := [(item.start, item.end) for item in items if item.part is Part.IMPACT]:
        return labelled
    told = (
        span
        for item in items
        if item.part in (Part.SUMMARY, None)
        for span in sentences(text, item.start, item.end)
    )
    return [span for span in told if _HARM.search(text, *span)][:1]


def every_remedy(text: str, reported: Sequence[FoundIncident]) -> list[FoundRemedy]:
    """The incidents' fixes and follow-ups, and the remedies that stand elsewhere in the text."""
    listed = [remedy for incident in reported for remedy in (*incident.fixes, *incident.follow_ups)]

    def is_listed(remedy: FoundRemedy) -> bool:
        return any(other.statement[0] <= remedy.action[0] < other.statement[1] for other in listed)

    return [*listed, *(remedy for remedy in read_remedies(text) if not is_listed(remedy))]
