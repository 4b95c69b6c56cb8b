"""Incidents and remedies: as a reader finds them, in offsets, and as they are stored, with their quotes."""

import datetime as dt
from enum import StrEnum

from becausal.schema.base import Value
from becausal.schema.claims import Claim, Movement
from becausal.schema.evidence import Evidence

Span = tuple[int, int]


class RemedyStatus(StrEnum):
    PROPOSED = "proposed"
    TRIED = "tried"
    SAID_TO_WORK = "said_to_work"


class FoundRemedy(Value):
    statement: Span
    action: Span
    """What is done, within the statement."""
    targets: tuple[str, ...]
    """The variables that it is meant to move."""
    aim: Movement
    status: RemedyStatus


class FoundIncident(Value):
    heading: Span
    variable: str
    impact: tuple[Span, ...] = ()
    duration: Span | None = None
    minutes: float | None = None
    trigger: Claim | None = None
    """Always hedged: a report's layout suggests a cause more often than it states one."""
    fixes: tuple[FoundRemedy, ...] = ()
    follow_ups: tuple[FoundRemedy, ...] = ()


class Remedy(Value):
    """Something done or proposed to move a variable. It is never evidence that the variable moves."""

    id: str
    action: str
    targets: tuple[str, ...]
    aim: Movement
    status: RemedyStatus
    evidence: Evidence


class Trigger(Value):
    kind: str
    """The variable of its claim, such as "upgrades"."""
    text: str
    evidence: Evidence


class Incident(Value):
    id: str
    title: str
    date: dt.date | None
    variable: str
    """What it is a case of: "outages", or "incidents" where no service was involved."""
    independent_source: str | None
    """Equal for copies of one report."""
    evidence: Evidence
    impact: tuple[Evidence, ...]
    duration: Evidence | None
    minutes: float | None
    trigger: Trigger | None
    fixes: tuple[Remedy, ...]
    follow_ups: tuple[Remedy, ...]

    @property
    def variable_names(self) -> set[str]:
        return {self.variable, *([self.trigger.kind] if self.trigger else [])}


class TriggerTally(Value):
    """The distinct incidents that one kind of trigger set off."""

    kind: str
    incidents: tuple[Incident, ...]

    @property
    def count(self) -> int:
        return len(self.incidents)

    @property
    def minutes(self) -> float:
        """Of those that state a duration."""
        return sum(incident.minutes or 0 for incident in self.incidents)
