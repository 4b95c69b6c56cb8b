"""A domain's history: its rulings and verdicts, and which version they leave active."""

from collections.abc import Iterable, Mapping
from datetime import datetime

from becausal.graph import worldmodels_rows as rows
from becausal.graph.database import Reads, Row
from becausal.graph.ledger import Change
from becausal.graph.nodes import worldmodel as nodes
from becausal.schema.base import new_id
from becausal.schema.review import Review, Ruling, RulingAction, Verdict
from becausal.schema.worldmodel import ModelStatus

_ACTIONS = {action.value for action in RulingAction}


def add_ruling(tx: Change, version: str, ruling: Ruling, judged: Mapping[str, bool]) -> None:
    """`judged` says of each claim, by id, whether the ruling finds it rightly read."""
    fields = ruling.model_dump(mode="json", exclude={"size", "quotes"}) | rows.size_row(ruling.size)
    review = _add(tx, version, fields, list(ruling.quotes))
    if judged:
        tx.run(
            "ratings/judge_claims", review=review, claims=[{"id": k, "right": v} for k, v in judged.items()]
        )


def add_remark(tx: Change, version: str, action: str, note: str | None) -> None:
    _add(tx, version, {"action": action, "note": note}, [])


def _add(tx: Change, version: str, fields: Row, quotes: list[str]) -> str:
    review = nodes.Review.row(id=new_id("review"), by=tx.actor, at=tx.at, **fields)
    tx.run("worldmodel/add_review", version=version, review=review, quotes=quotes)
    tx.seal(nodes.Review, [review["id"]])
    tx.about(version)
    return str(review["id"])


def record_verdict(tx: Change, version: str, verdict: Verdict, note: str | None) -> None:
    """The caller holds the domain's lock."""
    if verdict is Verdict.APPROVE:
        for row in tx.run("worldmodel/approve", version=version, at=tx.at, by=tx.actor):
            tx.seal(getattr(nodes, row["label"]), row["ids"])
    if verdict is Verdict.ROLL_BACK:
        tx.run("worldmodel/undo_after", version=version)
    if verdict in (Verdict.APPROVE, Verdict.ROLL_BACK):
        tx.run("worldmodel/activate", version=version)
    else:
        status = ModelStatus.REJECTED if verdict is Verdict.REJECT else ModelStatus.CHANGES_REQUESTED
        tx.run("worldmodel/set_status", version=version, status=status.value)
    add_remark(tx, version, verdict.value, note)


def history(db: Reads, domain: str) -> list[Review]:
    """The oldest first."""
    return _reviews(db, domain, undone=True)


def by_ids(db: Reads, ids: Iterable[str]) -> dict[str, Review]:
    found = (row["review"] for row in db.read("worldmodel/reviews_by_ids", ids=list(ids)))
    return {row["id"]: rows.part_from(Review, row, ruling=_ruling(row)) for row in found}


def standing_rulings(db: Reads, domain: str) -> list[Ruling]:
    return [review.ruling for review in _reviews(db, domain, undone=False) if review.ruling]


def active_at(db: Reads, moment: datetime) -> dict[str, str]:
    """Each domain's version."""
    return {row["domain"]: row["version"] for row in db.read("worldmodel/active_at", moment=moment)}


def _reviews(db: Reads, domain: str, *, undone: bool) -> list[Review]:
    found = (
        row["review"] for row in db.read("worldmodel/reviews", domain=rows.domain_id(domain), undone=undone)
    )
    return [rows.part_from(Review, row, ruling=_ruling(row)) for row in found]


def _ruling(row: Row) -> Ruling | None:
    return rows.part_from(Ruling, row, size=rows.size_from(row)) if row["action"] in _ACTIONS else None
