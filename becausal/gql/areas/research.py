"""Researching a question from both sides, reviewing the dossiers, and the report."""

import datetime as dt
from typing import Any

import strawberry

from becausal.gql.areas.research_types import CitedStatement, Contradiction, Dossier, parts
from becausal.gql.connections import After, First, Page, connection_of, paged
from becausal.gql.context import Info, call, described, expose
from becausal.gql.nodes import load_node
from becausal.gql.registry import node_type, type_of
from becausal.reasoning.advice.briefs import BriefFormat
from becausal.reasoning.debate import deciding, gate, service
from becausal.schema import research as domain
from becausal.schema.research import InquiryState, Leaning, Side

expose(InquiryState, "How far an inquiry has got.")


@node_type(
    description="The synthesis of two approved dossiers. It never changes, but that erased quotes leave it.",
    load=parts(lambda inquiry: filter(None, [inquiry.report])),
)
class Report:
    leaning: Leaning = described("Where the evidence points, by a count of independent sources.")
    statements: list[CitedStatement] = described("Its sentences, section by section.")
    notices: list[str] = described("The dossiers' gaps, and fallbacks that were used.")
    engine: str = described("What wrote it.")
    created_at: dt.datetime = described("When.")
    decision_ids: list[strawberry.ID] = described("The decisions that are based on it.")

    @strawberry.field(description="The report as a page to forward.")
    @staticmethod
    async def brief(report: strawberry.Parent[domain.Report], info: Info, format: BriefFormat) -> str:
        return await call(info, service.export_report, report.id, format)


@node_type(
    description="A question that is researched from both sides.", load=parts(lambda inquiry: [inquiry])
)
class Inquiry:
    question: str = described("What was asked.")
    asked_by: str = described("By whom.")
    asked_at: dt.datetime = described("When.")
    state: InquiryState = described("How far it has got.")
    dossiers: list[Dossier] = described("The thesis, then the antithesis.")
    contradictions: list[Contradiction] = described("Findings of the two that directly conflict.")
    report: Report | None = described("Null until both dossiers are approved and it has been written.")
    synthesis_run_id: strawberry.ID | None = described("The run that writes the report.")


@strawberry.type
class Query:
    @strawberry.field(graphql_type=Inquiry, description="An inquiry, by its id or that of any part of it.")
    async def inquiry(self, info: Info, id: strawberry.ID) -> domain.Inquiry:
        return await call(info, service.get_inquiry, id)

    @strawberry.field(graphql_type=connection_of(Inquiry), description="Inquiries, newest first.")
    async def inquiries(self, info: Info, first: First = 50, after: After = None) -> Page:
        return await paged(info, first, after, service.list_inquiries)

    @strawberry.field(graphql_type=Dossier, description="One side of an inquiry.")
    async def dossier(self, info: Info, id: strawberry.ID) -> domain.Dossier:
        return await call(info, service.get_dossier, id)

    @strawberry.field(
        graphql_type=Report, description="An inquiry's report. It is a CONFLICT to ask before there is one."
    )
    async def report(self, info: Info, inquiry: strawberry.ID) -> domain.Report:
        return await call(info, service.get_report, inquiry)


@strawberry.type
class Mutation:
    @strawberry.mutation(
        graphql_type=Inquiry,
        description="Research a question from both sides, in two runs. Needs contributor.",
    )
    async def start_research(self, info: Info, text: str) -> domain.Inquiry:
        return await call(info, service.start_research, text)

    @strawberry.mutation(
        graphql_type=Dossier,
        description="Confirm items of the checklist; `findings` are labels or ids. Needs reviewer.",
    )
    async def check_dossier(
        self,
        info: Info,
        id: strawberry.ID,
        summary: bool = False,
        reasoning: bool = False,
        completeness: bool = False,
        findings: list[str] | None = None,
    ) -> domain.Dossier:
        checks = domain.Checks(
            summary=summary, reasoning=reasoning, completeness=completeness, findings=tuple(findings or ())
        )
        return await call(info, gate.check_dossier, id, checks)

    @strawberry.mutation(
        graphql_type=Dossier, description="Take a finding out of its dossier for good. Needs reviewer."
    )
    async def mark_finding_wrong(
        self, info: Info, dossier: strawberry.ID, finding: str, reason: str
    ) -> domain.Dossier:
        return await call(info, gate.mark_wrong, dossier, finding, reason)

    @strawberry.mutation(
        graphql_type=Dossier, description="Start a revision that acts on the feedback. Needs reviewer."
    )
    async def send_dossier_back(self, info: Info, id: strawberry.ID, feedback: str) -> domain.Dossier:
        return await call(info, gate.send_back, id, feedback)

    @strawberry.mutation(
        graphql_type=Dossier,
        description="Approve a checked dossier. The second approval starts the report. Needs reviewer.",
    )
    async def approve_dossier(self, info: Info, id: strawberry.ID) -> domain.Dossier:
        return await call(info, gate.approve_dossier, id)

    @strawberry.mutation(
        graphql_type=type_of("Decision"),
        description="Record the decision that followed a report. Needs contributor.",
    )
    async def decide_inquiry(self, info: Info, id: strawberry.ID, follows: Side, rationale: str) -> Any:
        return await load_node(info, await call(info, deciding.record_decision, id, follows, rationale))
