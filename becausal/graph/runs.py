"""Runs, with their items and spans. Each change of state is one conditional write under the run's lock."""

import json
from collections.abc import Mapping, Sequence
from datetime import datetime

from becausal.graph.database import Reads, Row, Transaction
from becausal.graph.nodes import record as nodes
from becausal.runtime import tracing
from becausal.runtime.telemetry import Span
from becausal.schema.errors import BecausalError
from becausal.schema.runs import Json, Run, RunFilter, RunState, StoredSpan


def create(tx: Transaction, run: Run, request: Json, lease: float) -> None:
    row = nodes.Run.row(**run.model_dump(), request=request, lapses=0, trace=tracing.traceparent())
    tx.run("runs/create", run=row, lease=lease)


def by_ids(db: Reads, ids: Sequence[str]) -> list[Run]:
    return [_run(row) for row in db.read("runs/get", ids=ids)]


def get(db: Reads, run_id: str) -> Run | None:
    return next(iter(by_ids(db, [run_id])), None)


def latest(db: Reads, wanted: RunFilter, limit: int, skip: int = 0) -> list[Run]:
    return [
        _run(row) for row in db.read("runs/list", **wanted.model_dump(mode="json"), limit=limit, skip=skip)
    ]


def claim(
    tx: Transaction, run_id: str, attempt: int, lease: float, timeouts: Mapping[str, float | None]
) -> tuple[Run, Json, Json, str | None] | None:
    """The run with its request, checkpoint and trace, or None if this attempt is not waiting."""
    for row in tx.run("runs/claim", id=run_id, attempt=attempt, lease=lease, timeouts=dict(timeouts)):
        return _run(row), json.loads(row["request"]), json.loads(row["checkpoint"] or "{}"), row["trace"]
    return None


def hold(
    tx: Transaction, run: Run, lease: float, changes: Row, items: Sequence[tuple[str, Json]] = ()
) -> Run | None:
    """Renew the lease and record progress, or return None if this attempt no longer owns the run."""
    rows = [
        {"key": key, "content": json.dumps(item), "failed": bool(item.get("error"))} for key, item in items
    ]
    changes = {
        name: json.dumps(value) if isinstance(value, dict) else value for name, value in changes.items()
    }
    return _first(
        tx.run("runs/hold", id=run.id, attempt=run.attempt, lease=lease, changes=changes, items=rows)
    )


def ending(state: RunState, at: datetime, error: BecausalError | None = None) -> Row:
    failure = {"error": str(error), "error_code": error.code} if error else {}
    return {"state": state.value, "finished_at": at, **failure}


def stop(tx: Transaction, run_id: str, changes: Row) -> Run | None:
    """End a run from outside; None if it had ended already."""
    return _first(tx.run("runs/stop", id=run_id, changes=changes))


def requeue(tx: Transaction, run_id: str, attempt: int, lease: float) -> Run | None:
    return _first(tx.run("runs/requeue", id=run_id, attempt=attempt, lease=lease))


def retry(tx: Transaction, run_id: str, lease: float) -> Run | None:
    return _first(tx.run("runs/retry", id=run_id, lease=lease))


def overdue(db: Reads) -> list[Row]:
    return db.read("runs/overdue")


def items(db: Reads, run_id: str, skip: int, limit: int) -> list[Json]:
    return [json.loads(row["content"]) for row in db.read("runs/items", id=run_id, skip=skip, limit=limit)]


def failures(db: Reads, run_id: str, limit: int) -> list[Json]:
    return [json.loads(row["content"]) for row in db.read("runs/failures", id=run_id, limit=limit)]


def item_keys(db: Reads, run_id: str) -> set[str]:
    return {row["key"] for row in db.read("runs/item_keys", id=run_id)}


def add_spans(tx: Transaction, run: Run, spans: Sequence[Span]) -> None:
    def row(span: Span) -> Row:
        properties = {name: value for name, value in vars(span).items() if name != "parent_id"}
        return {"span": nodes.Span.row(**properties, attempt=run.attempt), "parent": span.parent_id}

    tx.run("runs/add_spans", id=run.id, spans=[row(span) for span in spans])


def spans(db: Reads, run_id: str) -> list[StoredSpan]:
    return spans_of(db, [run_id])[run_id]


def spans_of(db: Reads, run_ids: Sequence[str]) -> dict[str, list[StoredSpan]]:
    found: dict[str, list[StoredSpan]] = {each: [] for each in run_ids}
    for row in db.read("runs/spans", ids=list(found)):
        found[row["id"]].append(
            StoredSpan(**row["span"] | {"attributes": json.loads(row["span"]["attributes"])})
        )
    return found


def _run(row: Row) -> Run:
    stored = {name: value for name, value in row["run"].items() if value is not None}
    return Run(**stored | {"result": json.loads(stored.get("result", "null"))})


def _first(rows: list[Row]) -> Run | None:
    return _run(rows[0]) if rows else None
