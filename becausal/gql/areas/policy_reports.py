"""How policies are being applied, and alerts when that changes."""

import datetime as dt

import strawberry

from becausal.gql.areas.policy_proposals import DecisionResults
from becausal.gql.connections import After, First, Page, connection_of, page_of
from becausal.gql.context import Info, call, described, expose
from becausal.gql.registry import node_type
from becausal.reasoning.policies import monitoring
from becausal.schema import policy_learning as domain
from becausal.schema.policy_learning import DeviationKind, PeriodLength

expose(PeriodLength, "The length of a report's periods, in UTC. Weeks begin on Monday.")
expose(DeviationKind, "Drift is a lasting change; an anomaly is one day, actor or decision that stands out.")


@strawberry.type(description="A policy's figures for a period.")
class PolicyPeriod:
    start: dt.date = described("Its first day.")
    decisions: int = described("Decisions made under the policy.")
    exceptions: int = described("Those that went ahead as exceptions.")
    exception_rate: float | None = described("Their share.")
    breaches: int = described("Those that broke a rule, and were not marked as exceptions.")
    approvals: int = described("Approvals requested.")
    median_approval_hours: float | None = described("The median wait of those that were answered.")
    slowest_approval_hours: float | None = described("The longest.")
    results: DecisionResults = described("How the decisions turned out.")
    quality: float | None = described("From 0 to 1, among known outcomes. A mixed one counts as a half.")


@strawberry.type(description="Something that has changed, or that stands out.")
class Deviation:
    kind: DeviationKind = described("Its kind.")
    measure: str = described("What moved, such as `exception_rate`.")
    text: str = described("It, in a sentence.")
    since: dt.datetime = described("When it began.")
    rising: bool = described("False for a fall.")
    p_value: float | None = described("Where a test found it, and not a threshold.")
    decisions: list[strawberry.ID] = described("Examples.")


@strawberry.type(description="How a policy has been applied over time.")
class PolicyReport:
    policy: str = described("Its name.")
    length: PeriodLength = described("The length of each period.", name="by")
    total: PolicyPeriod = described("The figures for its whole history.")
    periods: list[PolicyPeriod] = described("Oldest first.")
    deviations: list[Deviation] = described("Drift and anomalies, oldest first.")
    pending_approvals: int = described("Requests that await an answer.")
    notices: list[str] = described("What was left out.")


@node_type(
    description="Drift or an anomaly among the decisions made under a policy.",
    load=monitoring.get_policy_alerts,
)
class PolicyAlert:
    policy: str = described("The policy's name.")
    kind: DeviationKind = described("Its kind.")
    measure: str = described("What moved, such as `exception_rate`.")
    text: str = described("It, in a sentence.")
    since: dt.datetime = described("When the change began, or the anomaly happened.")
    rising: bool = described("False for a fall.")
    raised_at: dt.datetime = described("When it was noticed.")
    ended_at: dt.datetime | None = described("When the drift was no longer seen.")
    acknowledged_by: str | None = described("Who acknowledged it.")
    acknowledged_at: dt.datetime | None = described("When.")


@strawberry.type
class Query:
    @strawberry.field(graphql_type=PolicyReport, description="How a policy has been applied over time.")
    async def policy_report(
        self, info: Info, policy: str, by: PeriodLength = PeriodLength.MONTH
    ) -> domain.PolicyReport:
        return await call(info, monitoring.policy_report, policy, by)

    @strawberry.field(
        graphql_type=connection_of(PolicyAlert),
        description="Alerts, newest first. One is open until it is acknowledged, or its drift ends.",
    )
    async def policy_alerts(
        self,
        info: Info,
        policy: str | None = None,
        open_only: bool = True,
        first: First = 50,
        after: After = None,
    ) -> Page:
        return page_of(await call(info, monitoring.list_policy_alerts, policy, open_only), first, after)


@strawberry.type
class Mutation:
    @strawberry.mutation(graphql_type=PolicyAlert, description="Mark an alert as seen. Needs reviewer.")
    async def acknowledge_policy_alert(self, info: Info, id: strawberry.ID) -> domain.PolicyAlert:
        return await call(info, monitoring.acknowledge_policy_alert, id)
