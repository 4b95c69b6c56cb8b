"""Writes inquiries, their plans, findings, reviews and reports."""

import json
from collections.abc import Iterable, Mapping, Sequence

from becausal.graph import evidence
from becausal.graph.database import Reads, Row
from becausal.graph.ledger import Change
from becausal.graph.nodes import research as nodes
from becausal.graph.research_records import ERASED
from becausal.schema.base import new_id, stable_id
from becausal.schema.research import (
    KEYLESS,
    Contradiction,
    Dossier,
    Finding,
    PlanStep,
    Report,
    ReviewAction,
    Side,
    Statement,
    ToolServer,
)


def create(tx: Change, question: str, positions: Mapping[Side, str]) -> tuple[str, list[str]]:
    """The ids of the inquiry and of its dossiers."""
    inquiry = nodes.Inquiry.row(id=new_id("inquiry"), question=question, asked_by=tx.actor, asked_at=tx.at)
    dossiers = [
        nodes.Dossier.row(id=new_id("dossier"), side=side.value, position=position, revision=1)
        for side, position in positions.items()
    ]
    tx.run("research/create", inquiry=inquiry, dossiers=dossiers)
    tx.seal(nodes.Inquiry, [inquiry["id"]])
    return inquiry["id"], [dossier["id"] for dossier in dossiers]


def begin_revision(tx: Change, dossier_id: str, revision: int, run_id: str) -> None:
    tx.run("research/begin_revision", dossier=dossier_id, revision=revision, run=run_id)


def lock(tx: Change, inquiry_id: str) -> None:
    tx.run("research/lock", id=inquiry_id)


def add_steps(tx: Change, dossier_id: str, steps: Iterable[PlanStep]) -> None:
    rows = [{"step": _step_row(dossier_id, step), "depends_on": list(step.depends_on)} for step in steps]
    tx.run("research/add_steps", dossier=dossier_id, steps=rows)


def end_steps(tx: Change, steps: Iterable[PlanStep]) -> None:
    fields = {"id", "state", "result", "weighed", "document_id"}
    tx.run("research/end_steps", steps=[step.model_dump(mode="json", include=fields) for step in steps])


def add_findings(tx: Change, step_id: str, findings: Sequence[Finding]) -> None:
    evidence.add(tx, (finding.evidence for finding in findings))
    fields = {"id", "side", "reason", "strength", "topic", "effect"}
    rows = [
        {
            "finding": nodes.Finding.row(**each.model_dump(mode="json", include=fields)),
            "evidence": each.evidence.id,
        }
        for each in findings
    ]
    tx.seal(
        nodes.Finding, [row["id"] for row in tx.run("research/add_findings", step=step_id, findings=rows)]
    )


def file(tx: Change, dossier_id: str, findings: Iterable[Finding]) -> None:
    rows = [{"id": finding.id, "number": finding.number} for finding in findings]
    tx.run("research/file", dossier=dossier_id, findings=rows)


def set_contradictions(tx: Change, inquiry_id: str, pairs: Iterable[Contradiction]) -> None:
    rows = [{"thesis": p.thesis.id, "antithesis": p.antithesis.id, "reason": p.reason} for p in pairs]
    tx.run("research/set_contradictions", inquiry=inquiry_id, pairs=rows)


def add_notice(tx: Change, dossier_id: str, notice: str) -> None:
    tx.run("research/add_notice", dossier=dossier_id, notice=notice)


def add_review(
    tx: Change,
    dossier: Dossier,
    action: ReviewAction,
    findings: Iterable[Finding] = (),
    reason: str | None = None,
) -> None:
    """The caller holds the inquiry's lock, under which the query numbers it."""
    review = nodes.DossierReview.row(
        id=new_id("dossier_review"),
        number=0,
        action=action.value,
        revision=dossier.revision,
        reviewer=tx.actor,
        at=tx.at,
        reason=reason,
    )
    tx.run("research/add_review", dossier=dossier.id, review=review, findings=[each.id for each in findings])
    tx.seal(nodes.DossierReview, [review["id"]])
    tx.about(dossier.inquiry_id, dossier.id)


def add_statements(tx: Change, owner_id: str, statements: Iterable[Statement]) -> list[str]:
    rows: list[Row] = [
        {
            "statement": nodes.Statement.row(
                id=new_id("statement"), number=number, **each.model_dump(mode="json", exclude={"findings"})
            ),
            "findings": [finding.id for finding in each.findings],
        }
        for number, each in enumerate(statements, 1)
    ]
    tx.run("research/add_statements", owner=owner_id, statements=rows)
    return [row["statement"]["id"] for row in rows]


def begin_synthesis(tx: Change, inquiry_id: str, run_id: str) -> None:
    tx.run("research/begin_synthesis", inquiry=inquiry_id, run=run_id)


def add_report(tx: Change, inquiry_id: str, report: Report) -> None:
    row = nodes.Report.row(
        id=report.id,
        leaning=report.leaning.value,
        engine=report.engine,
        notices=list(report.notices),
        created_at=report.created_at,
    )
    tx.run("research/add_report", inquiry=inquiry_id, report=row)
    tx.seal(nodes.Statement, add_statements(tx, report.id, report.statements))
    tx.seal(nodes.Report, [report.id])
    tx.about(inquiry_id, report.id, leaning=report.leaning.value)


def erase_prose(tx: Change, version_ids: Iterable[str]) -> None:
    erased = tx.run("research/erase_prose", versions=list(version_ids), keyless=KEYLESS, erased=ERASED)
    tx.seal(nodes.Statement, [row["id"] for row in erased], erasure=True)


def save_server(tx: Change, server: ToolServer) -> None:
    tx.run("research/save_server", server=nodes.ToolServer.row(**server.model_dump(mode="json")))


def servers(db: Reads) -> list[ToolServer]:
    return [ToolServer(**row["server"]) for row in db.read("research/servers")]


def remove_server(tx: Change, server_id: str) -> None:
    tx.run("research/remove_server", id=server_id)


def _step_row(dossier_id: str, step: PlanStep) -> Row:
    apart = {"id", "arguments", "depends_on", "document_id", "finding_ids"}
    return nodes.PlanStep.row(
        id=stable_id("plan_step", dossier_id, step.number),
        arguments=json.dumps(step.arguments),
        **step.model_dump(mode="json", exclude=apart),
    )
