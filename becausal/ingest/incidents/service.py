"""Incidents and remedies, all or those about given variables. Only current documents count."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from becausal.graph import incidents
from becausal.ingest.variables.lookup import checked_name, speaking_for
from becausal.ingest.variables.service import resolve_variables
from becausal.ingest.variables.words import normal, words
from becausal.schema.access import Caller, Role
from becausal.schema.base import page_size
from becausal.schema.incidents import Incident, Remedy, RemedyStatus, TriggerTally
from becausal.workspace import Workspace

UNKNOWN = "unknown"


def list_incidents(ws: Workspace, caller: Caller, about: Sequence[str] = ()) -> list[Incident]:
    """Newest first. `about` picks by variable, or by the words of a heading or a trigger."""
    caller.require(Role.READER)
    found = incidents.current(ws.db)
    if not about or not found:
        return found
    wanted = _matching(ws, about, (name for incident in found for name in incident.variable_names))
    return [
        each for each in found if wanted & each.variable_names or any(_mentions(each, said) for said in about)
    ]


def count_triggers(ws: Workspace, caller: Caller, about: Sequence[str] = ()) -> list[TriggerTally]:
    """The commonest kind first, and `unknown` last. A copied report counts once."""
    kinds: dict[str, list[Incident]] = defaultdict(list)
    for incident in _distinct(list_incidents(ws, caller, about)):
        kinds[incident.trigger.kind if incident.trigger else UNKNOWN].append(incident)
    tallies = (TriggerTally(kind=kind, incidents=tuple(found)) for kind, found in kinds.items())
    return sorted(
        tallies, key=lambda tally: (tally.kind == UNKNOWN, -tally.count, -tally.minutes, tally.kind)
    )


def list_remedies(
    ws: Workspace,
    caller: Caller,
    about: Sequence[str] = (),
    status: RemedyStatus | None = None,
    *,
    skip: int = 0,
    limit: int = 50,
) -> list[Remedy]:
    """Those said to work first, then the tried; the newest first among each. `about` picks by target."""
    caller.require(Role.READER)
    found = [remedy for remedy in incidents.remedy_outlines(ws.db) if status in (None, remedy.status)]
    if about and found:
        wanted = _matching(ws, about, (name for remedy in found for name in remedy.targets))
        found = [remedy for remedy in found if wanted.intersection(remedy.targets)]
    found.sort(key=lambda remedy: -list(RemedyStatus).index(remedy.status))
    return incidents.remedies(ws.db, [remedy.id for remedy in found[max(skip, 0) :][: page_size(limit)]])


def _matching(ws: Workspace, about: Sequence[str], names: Iterable[str]) -> set[str]:
    return speaking_for(resolve_variables(ws), [checked_name(phrase) for phrase in about], names)


def _mentions(incident: Incident, phrase: str) -> bool:
    told = f"{incident.title} {incident.trigger.text if incident.trigger else ''}"
    return set(map(normal, words(phrase))) <= set(map(normal, words(told)))


def _distinct(found: Sequence[Incident]) -> list[Incident]:
    """A summary of other documents is left out, as its incidents have reports of their own."""
    first_telling: dict[str, str] = {}
    return [
        incident
        for incident in found
        if (source := incident.independent_source)
        and first_telling.setdefault(source, incident.evidence.version_id) == incident.evidence.version_id
    ]
