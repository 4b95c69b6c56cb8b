"""Reads inquiries as they are stored. What follows from that, such as a checklist, is worked out above."""

import datetime as dt
import json
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from becausal.graph import evidence
from becausal.graph.database import Reads, Row
from becausal.schema.evidence import Evidence
from becausal.schema.research import Contradiction, DossierReview, Finding, PlanStep, Report, Side, Statement
from becausal.schema.runs import RunState

ERASED = "(erased)"


class RunRecord(NamedTuple):
    id: str
    state: RunState
    error: str | None


class DossierRecord(NamedTuple):
    id: str
    side: Side
    position: str
    revision: int
    run: RunRecord
    notices: tuple[str, ...]
    findings: tuple[Finding, ...]
    steps: tuple[PlanStep, ...]
    history: tuple[DossierReview, ...]
    written: tuple[Statement, ...]
    """A language model's summary."""


class InquiryRecord(NamedTuple):
    id: str
    question: str
    asked_by: str
    asked_at: dt.datetime
    dossiers: tuple[DossierRecord, ...]
    """The thesis, then the antithesis."""
    findings: Mapping[str, Finding]
    """All that either side's research found, filed or not."""
    contradictions: tuple[Contradiction, ...]
    report: Report | None
    synthesis: RunRecord | None

    def dossier(self, side: Side) -> DossierRecord:
        return self.dossiers[side is Side.ANTITHESIS]


def by_ids(db: Reads, ids: Iterable[str]) -> dict[str, InquiryRecord]:
    rows = db.read("research/get", ids=list(dict.fromkeys(ids)))
    quotes = evidence.by_ids(db, (finding["evidence"] for row in rows for finding in row["findings"]))
    plans = steps(db, (dossier["id"] for row in rows for dossier in row["dossiers"]))
    return {row["inquiry"]["id"]: _inquiry(row, quotes, plans) for row in rows}


def get(db: Reads, inquiry_id: str) -> InquiryRecord:
    return by_ids(db, [inquiry_id])[inquiry_id]


def steps(db: Reads, dossier_ids: Iterable[str]) -> dict[str, tuple[PlanStep, ...]]:
    plans: dict[str, tuple[PlanStep, ...]] = dict.fromkeys(dossier_ids, ())
    for row in db.read("research/steps", dossiers=list(plans)):
        step = row["step"]
        links = {name: sorted(step[name]) for name in ("depends_on", "finding_ids")}
        plans[row["dossier"]] += (PlanStep(**step | links | {"arguments": json.loads(step["arguments"])}),)
    return plans


def inquiries_of(db: Reads, ids: Iterable[str]) -> dict[str, str]:
    """For the id of an inquiry or of any part of one, the inquiry's."""
    return {row["id"]: row["inquiry"] for row in db.read("research/inquiries_of", ids=list(ids))}


def latest(db: Reads, skip: int, limit: int) -> list[str]:
    return [row["id"] for row in db.read("research/latest", skip=skip, limit=limit)]


def _inquiry(
    row: Row, quotes: Mapping[str, Evidence], plans: Mapping[str, tuple[PlanStep, ...]]
) -> InquiryRecord:
    findings = {
        each["id"]: Finding(**each | {"evidence": quotes[each["evidence"]]}) for each in row["findings"]
    }

    def cited(part: Row) -> Row:
        return part | {"findings": tuple(findings[each] for each in part["findings"])}

    def statements(owner: str) -> tuple[Statement, ...]:
        own = (cited(each) for each in row["statements"] if each["owner"] == owner)
        return tuple(_statement(**each) for each in own)

    dossiers = (
        _dossier(
            cited(each) | {"steps": plans[each["id"]]},
            [DossierReview(**cited(r)) for r in each["history"]],
            statements(each["id"]),
        )
        for each in row["dossiers"]
    )
    pairs = (
        Contradiction(thesis=findings[p["thesis"]], antithesis=findings[p["antithesis"]], reason=p["reason"])
        for p in row["contradictions"]
    )
    return InquiryRecord(
        **row["inquiry"],
        dossiers=tuple(dossiers),
        findings=findings,
        contradictions=tuple(pairs),
        report=row["report"] and Report(**row["report"], statements=statements(row["report"]["id"])),
        synthesis=row["synthesis"] and _run(row["synthesis"]),
    )


def _statement(owner: str, text: str | None, **parts: object) -> Statement:
    return Statement.model_validate({"text": text or ERASED, **parts})


def _dossier(row: Row, history: list[DossierReview], written: tuple[Statement, ...]) -> DossierRecord:
    return DossierRecord(
        id=row["id"],
        side=Side(row["side"]),
        position=row["position"],
        revision=row["revision"],
        run=_run(row["run"]),
        notices=tuple(row["notices"]),
        findings=row["findings"],
        steps=row["steps"],
        history=tuple(history),
        written=written,
    )


def _run(row: Row) -> RunRecord:
    return RunRecord(row["id"], RunState(row["state"]), row["error"])
