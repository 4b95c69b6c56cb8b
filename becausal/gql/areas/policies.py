"""Policies, and what they say of a case."""

from datetime import datetime
from typing import Any

import strawberry
from strawberry.scalars import JSON, Base64

from becausal.gql.connections import After, First, Page, connection_of, page_of
from becausal.gql.context import Info, call, described, expose
from becausal.gql.registry import node_type
from becausal.reasoning.policies import service
from becausal.schema import policies as domain
from becausal.schema.access import Role
from becausal.schema.policies import Exceptions, FieldType, PolicyVerdict, RuleState

expose(FieldType, "The kind of value that a policy's field holds.")
expose(Exceptions, "Who may allow a case that breaks a rule.")
expose(RuleState, "How a case stands with one rule.")
expose(PolicyVerdict, "What a policy says of a case.")


@strawberry.type(description="A fact of a case that a policy's rules may test.")
class PolicyField:
    name: str = described("Its name. A nested one is written `a.b`.")
    type: FieldType = described("Its kind.")


@strawberry.type(description="One rule of a policy.")
class PolicyRule:
    name: str = described("Its name.")
    description: str | None = described("What it is for.")
    require: str = described("What a case must meet, in CEL.")
    unless: list[str] = described("Exemptions, in CEL. Meeting any one is enough.")
    exceptions: Exceptions = described("Who may allow a case that breaks it.")


@node_type(description="A policy as it stood from one change to the next.", load=service.get_policy_versions)
class PolicyVersion:
    name: str = described("The policy's name.")
    version: int = described("Counts from 1.")
    current: bool = described("Whether it is in force.")
    text: str = described("Its fields and rules, as the YAML that `addPolicy` reads.")
    added_by: str = described("Who added or adopted it.")
    added_at: datetime = described("When it came into force.")
    reason: str | None = described("Why it was changed.")

    @strawberry.field(description="What the policy is for.")
    @staticmethod
    def description(root: strawberry.Parent[domain.PolicyVersion]) -> str | None:
        return root.definition.description

    @strawberry.field(description="The facts that its rules may test.")
    @staticmethod
    def fields(root: strawberry.Parent[domain.PolicyVersion]) -> list[PolicyField]:
        return [PolicyField(name=name, type=kind) for name, kind in root.definition.fields.items()]

    @strawberry.field(graphql_type=list[PolicyRule], description="Its rules.")
    @staticmethod
    def rules(root: strawberry.Parent[domain.PolicyVersion]) -> list[domain.Rule]:
        return list(root.definition.rules)


@strawberry.type(description="How a case stands with one rule.")
class RuleResult:
    rule: str = described("The rule's name.")
    state: RuleState = described("Whether the case meets it.")
    explanation: str = described("The condition that decided, with the values that it saw.")


@strawberry.type(description="What a policy says of a case.")
class PolicyCheck:
    policy: str = described("The policy's name.")
    version: int = described("The version that was applied.")
    verdict: PolicyVerdict = described("Only `allowed` means that the case may go ahead as it is.")
    approver: Role | None = described("Who may grant the exception, when one is needed.")
    rules: list[RuleResult] = described("Each rule's result.")
    missing: list[str] = described("Fields that the case lacks, and that could change the verdict.")


@strawberry.type
class Query:
    @strawberry.field(
        graphql_type=connection_of(PolicyVersion), description="Each policy's version in force."
    )
    async def policies(self, info: Info, first: First = 50, after: After = None) -> Page:
        return page_of(await call(info, service.list_policies), first, after)

    @strawberry.field(
        graphql_type=PolicyVersion, description="A version of a policy; by default, that in force."
    )
    async def policy(self, info: Info, name: str, version: int | None = None) -> domain.PolicyVersion:
        return await call(info, service.get_policy, name, version)

    @strawberry.field(
        graphql_type=connection_of(PolicyVersion), description="A policy's versions, oldest first."
    )
    async def policy_history(self, info: Info, policy: str, first: First = 50, after: After = None) -> Page:
        return page_of(await call(info, service.policy_history, policy), first, after)

    @strawberry.field(
        graphql_type=PolicyCheck, description="Judge a case, given as an object. Stores nothing."
    )
    async def check_policy(
        self, info: Info, policy: str, case: JSON, version: int | None = None
    ) -> domain.PolicyCheck:
        facts: Any = case
        return await call(info, service.check_policy, policy, facts, version)


@strawberry.type
class Mutation:
    @strawberry.mutation(
        graphql_type=PolicyVersion, description="Put a policy, or its next version, in force. Needs reviewer."
    )
    async def add_policy(
        self, info: Info, content: Base64, reason: str | None = None
    ) -> domain.PolicyVersion:
        return await call(info, service.add_policy, content, reason)
