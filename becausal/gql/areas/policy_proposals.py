"""Amendments that recurring exceptions suggest."""

from datetime import datetime

import strawberry

from becausal.gql.connections import After, First, Page, connection_of, page_of
from becausal.gql.context import Info, call, described
from becausal.gql.registry import node_type
from becausal.reasoning.policies import proposals
from becausal.schema import policy_learning as domain

strawberry.enum(
    domain.ProposalState,
    name="PolicyProposalState",
    description="Where a proposed amendment stands.",
    graphql_name_from="value",
)


@strawberry.type(description="How a set of decisions turned out.")
class DecisionResults:
    decisions: int = described("How many there are.")
    good: int = described("How many turned out well.")
    mixed: int = described("How many had mixed results.")
    bad: int = described("How many turned out badly.")
    unknown: int = described("How many have no outcome recorded.")


@strawberry.type(description="Past decisions, replayed under an amended rule.")
class Backtest:
    examined: int = described("How many were replayed.")
    exceptions_ended: DecisionResults = described("Exceptions that it would have allowed.")
    refusals_reversed: DecisionResults = described("Cases turned down that it would have allowed.")
    breaches_excused: DecisionResults = described("Unmarked breaches that it would have allowed.")
    within_rule: DecisionResults = described("For comparison, the decisions that kept the rule.")
    exceptions_left: int = described("Exceptions that would still be exceptions.")
    cautions: list[str] = described("Reasons to hesitate.")


@strawberry.type(description="A segment in which exceptions to a rule cluster.")
class ExceptionPattern:
    rule: str = described("The rule's name.")
    segment: str = described("The segment, in CEL.")
    exemption: str = described("The segment, bounded by what was granted.")
    exceptions: int = described("Exceptions in the segment.")
    cases: int = described("Decisions in the segment.")
    exceptions_elsewhere: int = described("Exceptions outside it.")
    cases_elsewhere: int = described("Decisions outside it.")
    p_value: float = described("Corrected for every segment and rule that was tried.")


@node_type(description="An exemption that recurring exceptions suggest.", load=proposals.get_proposals)
class PolicyProposal:
    policy: str = described("The policy's name.")
    version: int = described("The version that it would amend.")
    state: domain.ProposalState = described("Where it stands.")
    summary: str = described("The pattern, in a sentence.")
    pattern: ExceptionPattern = described("The counts behind it.")
    rule_text: str = described("The amended rule, as YAML.")
    backtest: Backtest = described("What it would have changed.")
    changed: list[strawberry.ID] = described("The decisions that it would have allowed, oldest first.")
    proposed_at: datetime = described("When it was proposed.")
    settled_by: str | None = described("Who adopted or declined it.")
    settled_at: datetime | None = described("When.")
    reason: str | None = described("Why.")


@strawberry.type(description="What a search of a policy's decisions found.")
class ProposalSearch:
    policy: str = described("The policy's name.")
    examined: int = described("How many decisions were read.")
    proposals: list[PolicyProposal] = described("Those now open.")
    notices: list[str] = described("Why something was not proposed.")


@strawberry.type
class Query:
    @strawberry.field(graphql_type=connection_of(PolicyProposal), description="Proposals, newest first.")
    async def policy_proposals(
        self,
        info: Info,
        policy: str | None = None,
        state: domain.ProposalState | None = None,
        first: First = 50,
        after: After = None,
    ) -> Page:
        return page_of(await call(info, proposals.list_proposals, policy, state), first, after)


@strawberry.type
class Mutation:
    @strawberry.mutation(
        graphql_type=ProposalSearch,
        description="Search a policy's exceptions for patterns. Needs contributor.",
    )
    async def propose_amendments(self, info: Info, policy: str) -> domain.ProposalSearch:
        return await call(info, proposals.propose_amendments, policy)

    @strawberry.mutation(
        graphql_type=PolicyProposal, description="Put a proposal in force, as a new version. Needs reviewer."
    )
    async def adopt_proposal(
        self, info: Info, id: strawberry.ID, note: str | None = None
    ) -> domain.PolicyProposal:
        return await call(info, proposals.adopt_proposal, id, note)

    @strawberry.mutation(graphql_type=PolicyProposal, description="Decline a proposal. Needs reviewer.")
    async def decline_proposal(self, info: Info, id: strawberry.ID, reason: str) -> domain.PolicyProposal:
        return await call(info, proposals.decline_proposal, id, reason)
