"""Stored beliefs, experiences and traits."""

from collections.abc import Iterable, Sequence

from becausal.graph.database import Reads, Row
from becausal.graph.ledger import Change
from becausal.graph.nodes import predictions as nodes
from becausal.graph.predictions import plain, stored
from becausal.schema.beliefs import Belief, Experience
from becausal.schema.engagements import Engagement
from becausal.schema.protocols import Vector


def add(tx: Change, belief: Belief, embedding: Vector, bundle_id: str | None) -> None:
    """It applies to its engagement's entities."""
    fields = plain(belief.model_dump(exclude={"engagement", "entities", "bundle", "cases"}))
    row = nodes.Belief.row(embedding=embedding, **fields)
    tx.run("beliefs/add", engagement=belief.engagement, belief=row, bundle=bundle_id)


def add_case(tx: Change, belief_id: str, record_id: str, supports: bool, weight: float) -> Belief:
    tx.run("beliefs/add_case", id=belief_id, record=record_id, supports=supports, weight=weight)
    tx.about(belief_id)
    return by_ids(tx, [belief_id])[belief_id]


def reweigh(tx: Change, belief: Belief) -> None:
    tx.run("beliefs/reweigh", id=belief.id, changes=belief.model_dump(include={"confidence", "points"}))


def by_ids(db: Reads, ids: Iterable[str]) -> dict[str, Belief]:
    found = (Belief(**stored(row["belief"])) for row in db.read("beliefs/by_ids", ids=list(ids)))
    return {belief.id: belief for belief in found}


def surest(db: Reads, skip: int, limit: int) -> list[Belief]:
    return _in_order(db, db.read("beliefs/list", skip=skip, limit=limit))


def in_scope(db: Reads, engagement: Engagement) -> list[Belief]:
    entities = [entity.id for entity in engagement.entities]
    return _in_order(db, db.read("beliefs/in_scope", domain=engagement.domain, entities=entities))


def nearest(db: Reads, vector: Vector, levers: Sequence[str], least: float, top: int) -> list[Belief]:
    names = [name.lower() for name in levers]
    return _in_order(db, db.read("beliefs/nearest", vector=vector, levers=names, least=least, top=top))


def _in_order(db: Reads, rows: list[Row]) -> list[Belief]:
    found = by_ids(db, (row["id"] for row in rows)) if rows else {}
    return [found[row["id"]] for row in rows]


def add_experience(
    tx: Change, experience: Experience, embedding: Vector, source_id: str, entity_ids: Sequence[str]
) -> None:
    """It replaces an earlier one with the same id."""
    row = nodes.Experience.row(
        embedding=embedding, **experience.model_dump(exclude={"engagement", "entities"})
    )
    tx.run(
        "beliefs/add_experience",
        engagement=experience.engagement,
        source=source_id,
        experience=row,
        entities=list(entity_ids),
    )


def experiences(
    db: Reads, engagement: Engagement, vector: Vector, least: float, top: int
) -> list[Experience]:
    """Its own, those of its entities, and those near in meaning."""
    entities = [entity.id for entity in engagement.entities]
    rows = db.read(
        "beliefs/experiences",
        engagement=engagement.id,
        entities=entities,
        vector=vector,
        least=least,
        top=top,
    )
    return [Experience(**row["experience"]) for row in rows]
