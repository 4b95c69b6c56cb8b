"""An inquiry's parts."""

import datetime as dt
from collections.abc import Callable, Iterable
from typing import Any

import strawberry
from strawberry.scalars import JSON

from becausal.gql.context import Info, described, expose
from becausal.gql.loading import batched
from becausal.gql.registry import Load, node_type, type_of
from becausal.reasoning.debate import service
from becausal.schema import research as domain
from becausal.schema.access import Caller
from becausal.schema.research import (
    DossierState,
    Leaning,
    ReportSection,
    ReviewAction,
    Side,
    StepOrigin,
    StepState,
)
from becausal.workspace import Workspace

expose(Side, "A side of an inquiry: the case for, or the case against.")
expose(DossierState, "How far a dossier has got.")
expose(StepState, "What became of a step of a plan.")
expose(StepOrigin, "Why a step is in a plan.")
strawberry.enum(
    ReviewAction,
    name="DossierReviewAction",
    description="Something that a reviewer does to a dossier.",
    graphql_name_from="value",
)
expose(ReportSection, "A part of a report.")
expose(Leaning, "Where the evidence points. `undecided` means that there is too little on either side.")


def parts(of: Callable[[domain.Inquiry], Iterable[Any]]) -> Load:
    def load(ws: Workspace, caller: Caller, ids: list[str]) -> dict[str, Any]:
        inquiries = service.inquiries_by_part(ws, caller, ids)
        return {id: part for id, inquiry in inquiries.items() for part in of(inquiry) if part.id == id}

    return load


@strawberry.type(description="A quote as it is cut from the stored document now, with the text around it.")
class FindingInContext:
    before: str = described("The text before it.")
    quote: str = described("The quote. Empty once the document has been erased.")
    after: str = described("The text after it.")


@node_type(
    description="A quote that takes a side, whichever side's research found it.", load=service.get_findings
)
class Finding:
    label: str = described("Such as `T3` or `A1`. Empty unless it has been in a dossier.")
    side: Side = described("The side that it supports.")
    evidence: Any = described("The quote.", graphql_type=type_of("Evidence"))
    reason: str = described("How its side was judged.")
    strength: float = described("From 0 to 1. It ranks findings, and is no calibrated probability.")
    topic: str | None = described("The variable that it says is moved, or not moved.")
    current: bool = described("False once its document was forgotten or replaced.")

    @strawberry.field(graphql_type=FindingInContext, description="Its place in its source, for a spot check.")
    @staticmethod
    async def in_context(
        finding: strawberry.Parent[domain.Finding], info: Info
    ) -> domain.FindingInContext | None:
        return await batched(info, service.findings_in_context, finding.id)


@node_type(
    description="One call of a tool, with the reasons for it and what came of it.",
    load=parts(lambda inquiry: (step for dossier in inquiry.dossiers for step in dossier.steps)),
)
class PlanStep:
    number: int = described("Its place in its dossier, from 1.")
    revision: int = described("The revision that planned it.")
    description: str = described("What it is for.")
    server: str = described("The MCP server: `becausal`, or one that an admin registered.")
    tool: str = described("The tool.")
    arguments: JSON = described("What was sent.")
    why_tool: str = described("Why that tool.")
    why_query: str = described("Why those arguments.")
    origin: StepOrigin = described("Why it is in the plan.")
    engine: str = described("What planned it.")
    depends_on: list[int] = described("The numbers of the steps whose results led to it.")
    state: StepState = described("What became of it.")
    result: str | None = described("What came back, or why nothing did.")
    weighed: int = described("How many sentences of the budget it used.")


@node_type(
    description="One thing that a reviewer did to a dossier.",
    load=parts(lambda inquiry: (review for dossier in inquiry.dossiers for review in dossier.history)),
)
class DossierReview:
    action: ReviewAction = described("What was done.")
    revision: int = described("To which revision.")
    reviewer: str = described("By whom.")
    at: dt.datetime = described("When.")
    reason: str | None = described("The feedback, or why a finding is wrong.")
    findings: list[Finding] = described("The one checked; or all that it held when sent back or approved.")


@strawberry.type(description="A sentence of a summary or a report, with the findings that it rests on.")
class CitedStatement:
    section: ReportSection = described("Where it belongs.")
    text: str = described("The sentence, without its quotes.")
    findings: list[Finding] = described("What it cites.")
    quoted: int = described("The quotes of this many of its findings, the first ones, follow the text.")
    engine: str = described("What wrote it.")


@strawberry.type(description="What reviewers have confirmed of a dossier's present revision.")
class Checklist:
    summary: bool = described("The summary was read.")
    reasoning: bool = described("The plan and its reasons were audited.")
    completeness: bool = described("Missed avenues were considered.")
    spot_checked: list[str] = described("The labels of findings that were checked against their sources.")
    spot_checks_needed: int = described("Three, or all of the findings if there are fewer.")
    missing: list[str] = described("What is left to do. When it is empty, the dossier can be approved.")


@node_type(description="The case for one side of an inquiry.", load=service.get_dossiers)
class Dossier:
    side: Side = described("Its side.")
    position: str = described("What it argues.")
    state: DossierState = described("How far it has got.")
    revision: int = described("From 1. It rises each time that the dossier is sent back.")
    run_id: strawberry.ID = described("The run that researches this revision.")
    summary: list[CitedStatement] = described("Its main points. The first says how much evidence there is.")
    findings: list[Finding] = described("What it holds.")
    evidence: Any = described("Their quotes.", graphql_type=list[type_of("Evidence")])  # type: ignore[misc]
    sources: int = described("How many independent sources they have.")
    thin: bool = described("Whether that is fewer than three.")
    left_out: int = described("Findings for this side that it had no room for.")
    gaps: list[str] = described("Tools that failed, and whatever else it lacks.")
    steps: list[PlanStep] = described("The plans of all its revisions.")
    checklist: Checklist = described("What stands between it and approval.")
    history: list[DossierReview] = described("What reviewers have done, in order.")


@strawberry.type(description="Two findings that cannot both hold in general.")
class Contradiction:
    thesis: Finding = described("The one for.")
    antithesis: Finding = described("The one against.")
    reason: str = described("Why they were paired.")
