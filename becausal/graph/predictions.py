"""Stored predictions and accuracy records. Both are sealed."""

import datetime as dt
from collections.abc import Iterable, Sequence

from becausal.graph.database import Reads, Row
from becausal.graph.ledger import Change
from becausal.graph.nodes import predictions as nodes
from becausal.graph.worldmodels_rows import edge_id
from becausal.schema.predictions import AccuracyRecord, EdgeResult, Prediction, Trial


def add(tx: Change, predictions: Sequence[Prediction]) -> None:
    """One that is stored already stays as it is."""
    rows = [
        {
            "node": nodes.Prediction.row(**plain(each.model_dump(exclude={"source", "model", "edges"}))),
            "source": each.source,
            "edges": [edge_id(each.model or "", ends) for ends in each.edges],
        }
        for each in predictions
    ]
    tx.seal(nodes.Prediction, [row["id"] for row in tx.run("predictions/add", rows=rows)])


def add_record(tx: Change, record: AccuracyRecord, agrees: bool | None) -> None:
    """`agrees` is what it says of the prediction's edges, if anything."""
    row = nodes.AccuracyRecord.row(recorded_at=tx.at, **plain(record.model_dump(exclude={"prediction"})))
    tx.run("predictions/add_record", prediction=record.prediction.id, record=row, agrees=agrees)
    tx.seal(nodes.AccuracyRecord, [record.id])


def by_ids(db: Reads, ids: Iterable[str]) -> dict[str, Prediction]:
    found = (Prediction(**row["prediction"]) for row in db.read("predictions/by_ids", ids=list(ids)))
    return {prediction.id: prediction for prediction in found}


def records(db: Reads, ids: Iterable[str]) -> dict[str, AccuracyRecord]:
    rows = [row["record"] for row in db.read("predictions/records", ids=list(ids))]
    made = by_ids(db, {row["prediction"] for row in rows})
    return {
        row["id"]: AccuracyRecord(**stored(row, "recorded_at") | {"prediction": made[row["prediction"]]})
        for row in rows
    }


def trials(db: Reads, since: dt.date | None) -> list[Trial]:
    return [Trial(**row) for row in db.read("predictions/latest", since=since)]


def on_edges(db: Reads, domain: str) -> list[EdgeResult]:
    rows = db.read("predictions/on_edges", domain=domain)
    found = records(db, {row["id"] for row in rows})
    return [EdgeResult(**stored(row, "id"), record=found[row["id"]]) for row in rows]


def plain(values: Row) -> Row:
    """As neomodel takes them."""
    return {name: list(value) if isinstance(value, tuple) else value for name, value in values.items()}


def stored(row: Row, *dropped: str) -> Row:
    """As a domain type takes them: without nulls, and without what only orders the nodes."""
    return {
        name: value for name, value in row.items() if value is not None and name not in {"position", *dropped}
    }
