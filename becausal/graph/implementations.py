"""Stored implementations, with their phases, their reassessments and the changes made to outcomes."""

import datetime as dt
from collections.abc import Sequence
from typing import NamedTuple

from becausal.graph import predictions
from becausal.graph.database import Reads, Row
from becausal.graph.ledger import Change
from becausal.graph.nodes import implementations as nodes
from becausal.graph.predictions import plain, stored
from becausal.schema.engagements import (
    Engagement,
    EngagementStatus,
    Implementation,
    OutcomeChange,
    PhaseChange,
    Reassessment,
)


class Overlap(NamedTuple):
    """Another implementation that began or ended, in an engagement with the same metric."""

    metric: str
    title: str
    changed_on: dt.date


def add(tx: Change, engagement: Engagement, implementation: Implementation) -> None:
    predictions.add(tx, implementation.predictions)
    fields = implementation.model_dump(include={"id", "reassess_on", *nodes.Implementation.sealed})
    tx.run(
        "engagements/add_implementation",
        id=engagement.id,
        decision=implementation.decision,
        hypothesis=engagement.hypothesis(implementation.hypothesis).id,
        implementation=nodes.Implementation.row(phase=implementation.phase, **fields),
        predictions=[prediction.id for prediction in implementation.predictions],
    )
    tx.seal(nodes.Implementation, [implementation.id])
    tx.about(implementation.id)


def add_phase_change(tx: Change, implementation: Implementation, change: PhaseChange) -> None:
    status = EngagementStatus.CLOSED if change.phase.is_final else EngagementStatus.TRACKING
    row = nodes.PhaseChange.row(position=len(implementation.changes), **change.model_dump())
    tx.run("engagements/add_phase_change", id=implementation.id, change=row, status=status.value)
    tx.seal(nodes.PhaseChange, [change.id])
    tx.about(implementation.id, phase=change.phase.value)


def set_due(tx: Change, implementation_id: str, on: dt.date | None) -> None:
    tx.run("engagements/set_due", id=implementation_id, on=on)


def add_reassessment(tx: Change, implementation: Implementation, reassessment: Reassessment) -> None:
    """Its records must be stored first."""
    fields = plain(reassessment.model_dump(exclude={"records", "beliefs", "nudges", "draft"}))
    tx.run(
        "engagements/add_reassessment",
        id=implementation.id,
        reassessment=nodes.Reassessment.row(position=len(implementation.reassessments), **fields),
        records=[record.id for record in reassessment.records],
    )
    tx.seal(nodes.Reassessment, [reassessment.id])
    tx.about(reassessment.id, conclusion=reassessment.conclusion.value)


def link_draft(tx: Change, reassessment_id: str, version: str) -> None:
    tx.run("engagements/link_draft", id=reassessment_id, version=version)
    tx.about(reassessment_id, version)


def set_side_effects(tx: Change, hypothesis_id: str, judged: Sequence[str], found: dict[str, Row]) -> None:
    """Of the outcomes `judged`, only those `found` have one. Both go by id."""
    rows = [{"outcome": outcome, "properties": properties} for outcome, properties in found.items()]
    tx.run("engagements/set_side_effects", hypothesis=hypothesis_id, judged=list(judged), rows=rows)


def add_outcome_changes(
    tx: Change, engagement: Engagement, changes: Sequence[OutcomeChange], reassessment_id: str | None = None
) -> None:
    rows = [
        {
            "outcome": engagement.outcome(change.outcome).id,
            "node": nodes.OutcomeChange.row(position=position, **change.model_dump(exclude={"outcome"})),
            "now": change.model_dump(include={"importance", "satisfaction"})
            | {"opportunity": change.opportunity},
        }
        for position, change in enumerate(changes, len(engagement.outcome_changes))
    ]
    tx.run("engagements/add_outcome_changes", rows=rows, reassessment=reassessment_id)
    tx.seal(nodes.OutcomeChange, [change.id for change in changes])


def of_engagements(db: Reads, ids: list[str]) -> dict[str, Implementation]:
    rows = {
        row["engagement"]: row["implementation"] for row in db.read("engagements/implementations", ids=ids)
    }
    if not rows:
        return {}
    made = predictions.by_ids(db, (each for row in rows.values() for each in row["predictions"]))
    reassessments = (each for row in rows.values() for each in row["reassessments"])
    records = predictions.records(db, (record for each in reassessments for record in each["records"]))
    for row in rows.values():
        row["predictions"] = [made[each] for each in row["predictions"]]
        row["changes"] = list(map(stored, row["changes"]))
        row["reassessments"] = [
            stored(each) | {"records": [records[record] for record in each["records"]]}
            for each in row["reassessments"]
        ]
    return {engagement: Implementation(**row) for engagement, row in rows.items()}


def due(db: Reads, today: dt.date, quiet_since: dt.datetime) -> list[str]:
    """The engagements whose date has come, or that have an alert since their last reassessment."""
    return [row["id"] for row in db.read("engagements/due", today=today, quiet_since=quiet_since)]


def overlapping(
    db: Reads, engagement_id: str, metric_ids: Sequence[str], since: dt.date, until: dt.date
) -> list[Overlap]:
    rows = db.read(
        "engagements/overlapping", id=engagement_id, metrics=list(metric_ids), since=since, until=until
    )
    return [Overlap(**row) for row in rows]
