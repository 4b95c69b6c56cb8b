"""Recording, amending, importing and reading decisions."""

import datetime as dt
from typing import Any, cast

import strawberry
from strawberry.scalars import JSON

from becausal.gql.areas import decision_types as parts
from becausal.gql.areas.documents import ReadOptionsInput, StoredFile, read_options
from becausal.gql.areas.runs import Run
from becausal.gql.connections import After, First, Page, connection_of, page_of, paged
from becausal.gql.context import Info, call, described
from becausal.gql.loading import batched
from becausal.gql.registry import node_type
from becausal.reasoning.decisions import amending, outcomes, reading, recording, reversals, service
from becausal.schema import decisions as domain
from becausal.schema import runs
from becausal.schema.decisions import DecisionStatus, Verdict


@node_type(
    description="A decision and why it was made, with its amendments applied.", load=reading.get_decisions
)
class Decision:
    id: strawberry.ID = described("Its id.")
    key: str = described("Its author's own id or, with none, the same as `id`. Either names it.")
    title: str = described("Its title.")
    type: str = described("Such as exception, approval or policy_application.")
    status: DecisionStatus = described("Whether it stands.")
    actor: str = described("Who decided.")
    actor_type: str | None = described("Such as person or agent.")
    decided_at: dt.datetime = described("When.")
    rationale: str = described("Why, in its author's words. Empty if its document was erased.")
    reasoning: list[str] = described("The steps that led to it.")
    inputs: list[parts.DecisionInput] = described("What was looked up.")
    alternatives: list[parts.Alternative] = described("What was passed over.")
    outcome: JSON | None = described("What was decided.")
    policy: parts.PolicyUse | None = described("The policy that it fell under.")
    is_exception: bool = described("Whether it departs from that policy.")
    exception_reason: str | None = described("Why it does.")
    approvers: list[parts.Approver] = described("Who approved it.")
    precedents: list[parts.FollowedDecision] = described("The decisions that it followed.")
    supersedes: list[parts.DecisionRef] = described("Those that it replaces.")
    superseded_by: list[parts.DecisionRef] = described("Those that replace it.")
    possibly_superseded_by: list[parts.DecisionRef] = described("Those that seem to reverse it.")
    cites: list[parts.DecisionRef] = described("Those that its text names.")
    entities: list[parts.NamedEntity] = described("What it is about.")
    context: JSON = described("The facts of the case.")
    based_on: list[strawberry.ID] = described("The answers, models and other records that it relied on.")
    document: str | None = described("The name of the decision record that it was imported from.")
    incidents: list[parts.CitedIncident] = described("The incidents that its text names.")
    automatic: bool = described("Whether it is one of Becausal's own traces.")
    erased: bool = described("Whether its words were erased with its document.")
    recorded_by: str = described("Who recorded it.")
    recorded_at: dt.datetime = described("When.")
    audit_id: strawberry.ID = described("Its entry in the audit ledger.")

    @strawberry.field(description="How it last turned out.")
    @staticmethod
    def turned_out(decision: strawberry.Parent[domain.Decision]) -> Verdict | None:
        return decision.turned_out.verdict if decision.turned_out else None

    @strawberry.field(description="What was said of that.")
    @staticmethod
    def turned_out_note(decision: strawberry.Parent[domain.Decision]) -> str | None:
        return decision.turned_out.note if decision.turned_out else None

    @strawberry.field(
        graphql_type=list[parts.JournalEntry], description="Its history in order, from the first lookup on."
    )
    @staticmethod
    async def journal(decision: strawberry.Parent[domain.Decision], info: Info) -> list[domain.JournalEntry]:
        return await batched(info, reading.journals, decision.id) or []


@strawberry.input(name="DecisionFilter", description="Every part that is given must hold.")
class DecisionFilterInput:
    type: str | None = described("Of this type.", default=None)
    status: DecisionStatus | None = described("With this status.", default=None)
    actor: str | None = described("Decided by this person or agent.", default=None)
    entity: str | None = described("About this entity.", default=None)
    policy: str | None = described("Under this policy.", default=None)
    based_on: strawberry.ID | None = described("Relying on this answer, model or report.", default=None)
    since: str | None = described("Decided at or after this ISO date or time.", default=None)
    before: str | None = described("Decided strictly before this.", default=None)
    include_automatic: bool = described("Take in Becausal's own traces.", default=False)


@strawberry.type
class Query:
    @strawberry.field(graphql_type=Decision, description="A decision, by its id or its key.")
    async def decision(self, info: Info, id: strawberry.ID) -> domain.Decision:
        return await call(info, reading.get_decision, id)

    @strawberry.field(graphql_type=connection_of(Decision), description="Decisions, the latest first.")
    async def decisions(
        self, info: Info, filter: DecisionFilterInput | None = None, first: First = 50, after: After = None
    ) -> Page:
        wanted = domain.DecisionFilter(**vars(filter or DecisionFilterInput()))
        return await paged(info, first, after, reading.list_decisions, wanted)

    @strawberry.field(
        graphql_type=connection_of(parts.Reversal),
        description="Decisions that are possibly superseded, for review.",
    )
    async def reversals(self, info: Info, first: First = 50, after: After = None) -> Page:
        return page_of(await call(info, reversals.list_reversals), first, after)


@strawberry.type
class Mutation:
    @strawberry.mutation(
        graphql_type=list[parts.Receipt],
        description=f"Record up to {domain.LARGEST_BATCH} decisions, each with the fields of a line of "
        "`decision import`. One that fails spares the others. Needs contributor.",
    )
    async def record_decisions(self, info: Info, decisions: list[JSON]) -> list[domain.Receipt]:
        return await call(info, recording.record_decisions, cast(list[Any], decisions))

    @strawberry.mutation(
        graphql_type=Decision,
        description="Record how a decision went: its `verdict` (good, mixed or bad), and any of `note`, "
        "`measures`, `observed_at`, `based_on` and your own `id`. Needs contributor.",
    )
    async def record_outcome(self, info: Info, decision: strawberry.ID, outcome: JSON) -> domain.Decision:
        return await call(
            info, outcomes.record_outcome, decision, domain.OutcomeDraft.model_validate(outcome)
        )

    @strawberry.mutation(
        graphql_type=Decision,
        description="Change `title`, `status`, `rationale`, `reasoning`, `alternatives`, `outcome` and "
        "`context` by a later entry. Needs contributor, or reviewer for what another recorded.",
    )
    async def amend_decision(
        self,
        info: Info,
        id: strawberry.ID,
        reason: str,
        changes: JSON | None = None,
        superseded_by: strawberry.ID | None = None,
    ) -> domain.Decision:
        wanted = domain.Changes.model_validate(changes or {})
        return await call(info, amending.amend_decision, id, reason, wanted, superseded_by)

    @strawberry.mutation(
        graphql_type=Decision, description="Confirm or dismiss a reversal. Gives the earlier. Needs reviewer."
    )
    async def rule_on_reversal(
        self, info: Info, earlier: strawberry.ID, later: strawberry.ID, confirmed: bool
    ) -> domain.Decision:
        return await call(info, reversals.rule_on_reversal, earlier, later, confirmed=confirmed)

    @strawberry.mutation(
        graphql_type=Run,
        description="Import JSON Lines, tables or decision records; with `folder`, only the files that are "
        "decision records. The run's items are receipts. Needs contributor.",
    )
    async def import_decisions(
        self,
        info: Info,
        source: str,
        files: list[StoredFile],
        folder: bool = False,
        options: ReadOptionsInput | None = None,
    ) -> runs.Run:
        given = {"source": source, "files": [vars(file) for file in files], "folder": folder}
        request = domain.ImportRequest.model_validate(given | {"options": read_options(options)})
        return await call(info, service.start_import, request)
