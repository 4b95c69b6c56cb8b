"""Stored answers. Each is sealed, and points at the quotes, the model and the edges that it used."""

import json
from collections.abc import Iterable

from becausal.graph import evidence
from becausal.graph.database import Reads, Row
from becausal.graph.ledger import Change
from becausal.graph.nodes import advice as nodes
from becausal.graph.worldmodels_rows import edge_id, variable_id
from becausal.schema import errors
from becausal.schema.advice_answer import Answer, Conflict
from becausal.schema.advice_excerpts import with_words
from becausal.schema.base import new_id, stable_id


def add(tx: Change, draft: Answer, run_id: str) -> str:
    """`draft` must still hold places, not words. Returns its id."""
    record = {"run_id": run_id, "audit_id": tx.audit_id, "asked_by": tx.actor, "asked_at": tx.at}
    answer = draft.model_copy(update={"id": new_id("answer"), **record})
    question = nodes.Question.row(id=stable_id("question", answer.question.text), text=answer.question.text)
    conflicts = [_conflict_row(answer, conflict) for conflict in dict.fromkeys(answer.conflicts)]
    evidence.add(tx, answer.evidence)
    [stored] = tx.run(
        "advice/add",
        run=run_id,
        question=question,
        answer=_row(answer),
        model=answer.model,
        edges=[edge_id(answer.model or "", (step.cause, step.effect)) for step in answer.slice],
        evidence=[quote.id for quote in answer.evidence],
        conflicts=conflicts,
        recalled=[*(each.id for each in answer.precedents), *(each.id for each in answer.beliefs)],
    )
    if stored["cited"] != len(answer.evidence):
        raise errors.Conflict("A document was erased while the question was being answered; ask again.")
    tx.seal(nodes.Question, [question["id"]])
    tx.seal(nodes.Answer, [answer.id])
    tx.seal(nodes.Conflict, [row["conflict"]["id"] for row in conflicts])
    tx.about(answer.id, *filter(None, [answer.model]), direction=answer.direction.value)
    return answer.id


def get(db: Reads, answer_id: str) -> Answer | None:
    return next(iter(by_ids(db, [answer_id])), None)


def by_ids(db: Reads, ids: Iterable[str]) -> list[Answer]:
    return _answers(db, db.read("advice/get", ids=list(ids)))


def conflict_id(answer_id: str, conflict: Conflict) -> str:
    return stable_id(
        "conflict", answer_id, conflict.kind, conflict.text, *conflict.variables, *conflict.citations
    )


def latest(db: Reads, skip: int, limit: int) -> list[Answer]:
    return _answers(db, db.read("advice/latest", skip=skip, limit=limit))


def escalate(tx: Change, answer_id: str, run_id: str) -> None:
    tx.run("advice/escalate", answer=answer_id, run=run_id)
    tx.about(answer_id, run_id)


def erase_narratives(tx: Change, version_ids: Iterable[str]) -> None:
    """A language model's prose may repeat the quotes that it was shown."""
    erased = tx.run("advice/erase_narratives", versions=list(version_ids))
    tx.seal(nodes.Answer, [row["id"] for row in erased], erasure=True)


def _row(answer: Answer) -> Row:
    return nodes.Answer.row(
        kind=answer.question.kind.value,
        direction=answer.direction.value,
        confidence=answer.confidence.value,
        escalated=answer.escalation is not None,
        findings=answer.model_dump_json(exclude={"evidence", "narrative"}),
        **answer.model_dump(include={"id", "narrative", "asked_by", "asked_at", "audit_id"}),
    )


def _conflict_row(answer: Answer, conflict: Conflict) -> Row:
    version, (first, *second) = answer.model or "", conflict.variables
    fields = conflict.model_dump(mode="json", include={"kind", "critical", "text"})
    return {
        "conflict": nodes.Conflict.row(id=conflict_id(answer.id, conflict), **fields),
        "evidence": [answer.evidence[number - 1].id for number in conflict.citations],
        "challenges": edge_id(version, (first, second[0])) if second else variable_id(version, first),
    }


def _answers(db: Reads, rows: list[Row]) -> list[Answer]:
    quotes = evidence.by_ids(db, (each for row in rows for each in row["evidence"]))
    findings = [json.loads(row["findings"]) for row in rows]
    related = _related(db, [each["id"] for found in findings for each in found.get("precedents", ())])
    return [
        with_words(
            Answer(
                **found | {"precedents": [related[each["id"]] for each in found.get("precedents", ())]},
                narrative=row["narrative"],
                evidence=tuple(quotes[each] for each in row["evidence"]),
            )
        )
        for row, found in zip(rows, findings, strict=True)
    ]


def _related(db: Reads, ids: list[str]) -> dict[str, Row]:
    return (
        {row["decision"]["id"]: row["decision"] for row in db.read("advice/related", ids=ids)} if ids else {}
    )
