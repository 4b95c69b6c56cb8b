"""Stored incidents and remedies."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from becausal.graph import claims, evidence, variables
from becausal.graph.database import Reads, Row
from becausal.graph.ledger import Change
from becausal.graph.nodes import incidents as nodes
from becausal.schema.base import stable_id
from becausal.schema.evidence import Evidence, evidence_id
from becausal.schema.incidents import FoundIncident, FoundRemedy, Incident, Remedy, RemedyStatus, Trigger
from becausal.schema.ingest import Version


class RemedyOutline(NamedTuple):
    id: str
    targets: list[str]
    status: RemedyStatus


def add_remedies(
    tx: Change, version: Version, found: Sequence[FoundRemedy], variable_id: Callable[[str], str]
) -> None:
    if not found:
        return
    evidence.add(tx, (version.evidence(*remedy.statement) for remedy in found))
    rows = [
        {
            "remedy": _remedy_row(version.id, remedy),
            "evidence": evidence_id(version.id, *remedy.statement),
            "variables": [{"id": variable_id(name), "name": name} for name in remedy.targets],
        }
        for remedy in found
    ]
    tx.run("incidents/add_remedies", rows=rows)


def add(tx: Change, version: Version, found: Sequence[FoundIncident]) -> None:
    """Their triggers and remedies must be stored first."""
    if not found:
        return
    spans = (
        span for incident in found for span in (incident.heading, incident.duration, *incident.impact) if span
    )
    evidence.add(tx, (version.evidence(*span) for span in spans))
    tx.run("incidents/add", rows=[_incident_row(version.id, incident) for incident in found])


def erase(tx: Change, version_ids: Iterable[str]) -> None:
    """Delete the incidents, remedies and acronyms of these versions, and variables that only they named."""
    if targets := [row["id"] for row in tx.run("incidents/erase", versions=list(version_ids))]:
        variables.drop_unlinked(tx, targets)


def current(db: Reads) -> list[Incident]:
    """Newest first."""
    return _incidents(db, db.read("incidents/current", ids=None))


def by_ids(db: Reads, ids: Iterable[str]) -> list[Incident]:
    return _incidents(db, db.read("incidents/current", ids=list(ids)))


def _incidents(db: Reads, rows: list[Row]) -> list[Incident]:
    triggers = (row["trigger"]["evidence"] for row in rows if row["trigger"])
    spans = (each for row in rows for each in (row["heading"], row["duration"], *row["impact"]) if each)
    quotes = evidence.by_ids(db, (*spans, *triggers))
    done = {
        r.id: r for r in remedies(db, [each for row in rows for each in row["fixes"] + row["follow_ups"]])
    }
    return [_incident(row, quotes, done) for row in rows]


def remedy_outlines(db: Reads) -> list[RemedyOutline]:
    rows = db.read("incidents/remedy_outlines")
    return [RemedyOutline(row["id"], row["targets"], RemedyStatus(row["status"])) for row in rows]


def remedies(db: Reads, ids: Sequence[str]) -> list[Remedy]:
    rows = db.read("incidents/remedies", ids=list(ids))
    quotes = evidence.by_ids(db, (row["evidence"] for row in rows))
    return [_remedy(row["remedy"], quotes[row["evidence"]]) for row in rows]


def _remedy_id(version_id: str, remedy: FoundRemedy) -> str:
    return stable_id("remedy", version_id, *remedy.action, remedy.targets[0])


def _remedy_row(version_id: str, remedy: FoundRemedy) -> Row:
    return nodes.Remedy.row(
        id=_remedy_id(version_id, remedy),
        summary=f"{remedy.status.replace('_', ' ')}: {', '.join(remedy.targets)} {remedy.aim}",
        action_start=remedy.action[0],
        action_end=remedy.action[1],
        **remedy.model_dump(mode="json", include={"targets", "aim", "status"}),
    )


def _incident_row(version_id: str, found: FoundIncident) -> Row:
    trigger = found.trigger
    return {
        "incident": nodes.Incident.row(
            id=stable_id("incident", version_id, *found.heading),
            summary=f"{found.variable}: {trigger.cause.variable if trigger else 'trigger unknown'}",
            variable=found.variable,
            minutes=found.minutes,
        ),
        "heading": evidence_id(version_id, *found.heading),
        "impact": [evidence_id(version_id, *span) for span in found.impact],
        "duration": found.duration and evidence_id(version_id, *found.duration),
        "trigger": trigger and claims.claim_id(version_id, trigger),
        "fixes": [_remedy_id(version_id, remedy) for remedy in found.fixes],
        "follow_ups": [_remedy_id(version_id, remedy) for remedy in found.follow_ups],
    }


def _remedy(stored: Row, quote: Evidence) -> Remedy:
    action = quote.quote[stored["action_start"] - quote.start : stored["action_end"] - quote.start]
    return Remedy(
        action=action, evidence=quote, **{key: stored[key] for key in ("id", "targets", "aim", "status")}
    )


def _incident(row: Row, quotes: Mapping[str, Evidence], done: Mapping[str, Remedy]) -> Incident:
    heading, trigger = quotes[row["heading"]], row["trigger"]
    return Incident(
        **row["incident"],
        title=heading.quote,
        date=heading.date,
        evidence=heading,
        impact=tuple(quotes[each] for each in row["impact"]),
        duration=quotes.get(row["duration"]),
        trigger=trigger and Trigger(**trigger | {"evidence": quotes[trigger["evidence"]]}),
        fixes=tuple(done[each] for each in row["fixes"]),
        follow_ups=tuple(done[each] for each in row["follow_ups"]),
    )
