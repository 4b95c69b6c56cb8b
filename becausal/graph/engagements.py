"""Stored engagements. One is read whole, and its frame is written whole until a hypothesis is chosen."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

from becausal.graph import engagements_rows as rows
from becausal.graph import implementations
from becausal.graph.database import Reads, Row
from becausal.graph.ledger import Change
from becausal.graph.nodes import engagements as nodes
from becausal.graph.nodes.decisions import Entity as EntityNode
from becausal.graph.predictions import plain, stored
from becausal.schema.beliefs import Trait
from becausal.schema.engagements import Engagement, EngagementStatus, Reply, ValidationQuestion, part_id

Part = TypeVar("Part")

_REWRITTEN = [
    *("ABOUT", "USED", "MEASURED_BY", "GUARDS", "CARES_ABOUT", "COMBINES", "KEEPS", "BREAKS"),
    *("REVISES_IF_YES", "REVISES_IF_NO"),
]


def create(tx: Change, engagement: Engagement) -> None:
    tx.run("engagements/create", id=engagement.id, based_on=engagement.based_on)
    save(tx, engagement)


def save(tx: Change, engagement: Engagement) -> None:
    """Its outcomes' metrics must exist."""

    def listed(row: Callable[[Engagement, int, Part], Row], parts: Sequence[Part]) -> list[Row]:
        return [row(engagement, position, part) for position, part in enumerate(parts)]

    frame = {
        "outcomes": listed(rows.outcome_row, engagement.outcomes),
        "constraints": listed(rows.constraint_row, engagement.constraints),
        "stakeholders": listed(rows.stakeholder_row, engagement.stakeholders),
    }
    hypotheses = listed(rows.hypothesis_row, engagement.hypotheses)
    questions = listed(rows.question_row, engagement.questions)
    fields = engagement.model_dump(
        include={"id", "title", "owner", "opened_on", "request", "domain", "notes"}
    )
    tx.run(
        "engagements/save_frame",
        engagement=nodes.Engagement.row(status=engagement.status, changed_at=tx.at, **plain(fields)),
        parts=[row["node"]["id"] for group in (*frame.values(), hypotheses, questions) for row in group],
        rewritten=_REWRITTEN,
        model=engagement.model,
        entities=[EntityNode.row(id=e.id, key=e.key, name=e.name, kind=e.kind) for e in engagement.entities],
        **frame,
    )
    tx.run("engagements/save_hypotheses", id=engagement.id, rows=hypotheses)
    tx.run("engagements/save_questions", id=engagement.id, rows=questions)
    offer(tx, engagement.id, engagement.offered)
    tx.about(engagement.id)


def lock(tx: Change, engagement_id: str) -> None:
    tx.run("engagements/lock", id=engagement_id, at=tx.at)
    tx.about(engagement_id)


def offer(tx: Change, engagement_id: str, name: str | None) -> None:
    tx.run(
        "engagements/offer", id=engagement_id, hypothesis=name and part_id("hypothesis", engagement_id, name)
    )


def defer(tx: Change, reasons: Mapping[str, str | None]) -> None:
    """By the ids of hypotheses. No reason takes one up again."""
    tx.run("engagements/defer", rows=[{"id": each, "reason": reason} for each, reason in reasons.items()])


def add_reply(tx: Change, engagement_id: str, reply: Reply, question: ValidationQuestion | None) -> None:
    row = nodes.Reply.row(recorded_at=tx.at, question=question and question.text, **reply.model_dump())
    tx.run("engagements/add_reply", id=engagement_id, reply=row, question=question and question.id)
    tx.seal(nodes.Reply, [reply.id])


def set_trait(tx: Change, subject_id: str, trait: Trait, reply_id: str, *, of_person: bool = False) -> None:
    """It replaces the subject's earlier trait of that name."""
    row = nodes.Trait.row(**trait.model_dump(exclude={"subject"}))
    actors = [{"id": subject_id, "name": trait.subject}] if of_person else []
    tx.run("engagements/set_trait", subject=subject_id, trait=row, reply=reply_id, actors=actors)


def traits(db: Reads, ids: Iterable[str]) -> list[Trait]:
    """By their own ids, or by those of the entities and actors that they describe."""
    return [Trait(**row["trait"]) for row in db.read("engagements/traits", ids=list(ids))]


def by_ids(db: Reads, ids: Iterable[str]) -> dict[str, Engagement]:
    frames = [row["engagement"] for row in db.read("engagements/frames", ids=list(ids))]
    found = [frame["id"] for frame in frames]
    hypotheses, questions = (_parts(db, query, found) for query in ("hypotheses", "questions"))
    carried_out = implementations.of_engagements(db, found)
    return {
        frame["id"]: Engagement(
            **stored(frame, "outcomes", "constraints", "outcome_changes"),
            outcomes=tuple(map(rows.outcome_from, frame["outcomes"])),
            **{name: list(map(stored, frame[name])) for name in ("constraints", "outcome_changes")}
            | {"hypotheses": hypotheses[frame["id"]], "questions": questions[frame["id"]]},
            implementation=carried_out.get(frame["id"]),
        )
        for frame in frames
    }


def _parts(db: Reads, query: str, ids: list[str]) -> dict[str, list[Row]]:
    parts: dict[str, list[Row]] = defaultdict(list)
    for row in db.read(f"engagements/{query}", ids=ids):
        parts[row["engagement"]].append(stored(row["part"]))
    return parts


def newest(db: Reads, status: EngagementStatus | None, skip: int, limit: int) -> list[Engagement]:
    ids = [
        row["id"]
        for row in db.read("engagements/list", status=status and status.value, skip=skip, limit=limit)
    ]
    found = by_ids(db, ids)
    return [found[each] for each in ids]


def holding(db: Reads, part_ids: Iterable[str]) -> dict[str, Engagement]:
    """The engagement that each of these parts belongs to."""
    owners = {row["id"]: row["engagement"] for row in db.read("engagements/holding", ids=list(part_ids))}
    found = by_ids(db, set(owners.values()))
    return {part: found[owner] for part, owner in owners.items()}
