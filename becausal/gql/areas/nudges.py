"""Nudges: the inbox, and responses."""

import datetime as dt

import strawberry

from becausal.gql.areas.advice_types import ConstraintCheck
from becausal.gql.connections import After, First, Page, connection_of, paged
from becausal.gql.context import Info, call, described, expose
from becausal.gql.registry import node_type
from becausal.reasoning.nudges import service
from becausal.reasoning.signals.payloads import moment_of
from becausal.schema import nudges as domain
from becausal.schema.nudges import NudgeState, NudgeType, Response, Timing, Urgency, WebhookState

expose(NudgeType, "What kind of advice a nudge gives.")
expose(Urgency, "How soon a nudge needs attention.")
strawberry.enum(
    Timing, name="NudgeTiming", description="When a nudge is delivered.", graphql_name_from="value"
)
expose(NudgeState, "Where a nudge stands. One is superseded by a later one on its topic, or by a correction.")
strawberry.enum(
    Response, name="NudgeAction", description="What to do with a nudge.", graphql_name_from="value"
)
expose(WebhookState, "How far the call to the webhook has got.")


@strawberry.type(description="What following a nudge would do to one outcome's satisfaction.")
class ProjectedImpact:
    outcome: str = described("The outcome.")
    current: float = described("Its satisfaction now.")
    projected: float = described("Its satisfaction afterwards.")
    confidence: float = described("From 0 to 1.")
    note: str | None = described("Why.")


@strawberry.type(description="One link of a nudge's evidence chain.")
class NudgeGround:
    kind: str = described("Such as `observed_data`, `causal_analysis`, `prior_analysis` or `belief`.")
    text: str = described("What it shows.")
    confidence: float | None = described("From 0 to 1, where there is one.")


@strawberry.type(description="Something else that a nudge could have advised.")
class RejectedAlternative:
    option: str = described("What.")
    reason: str = described("Why not.")


@node_type(description="Advice that nobody asked for.", load=service.get_nudges)
class Nudge:
    type: NudgeType = described("Its kind.")
    urgency: Urgency = described("How soon it needs attention.")
    priority: float = described("The highest comes first. The whole part is the urgency, from 1 to 4.")
    state: NudgeState = described("Where it stands.")
    title: str = described("Its subject.")
    message: str = described("What it says, starting with what went well.")
    went_well: list[str] = described("The good news.")
    situation: str = described("The concern.")
    recommendation: str = described("What to do.")
    combined_effect: str | None = described(
        "What the change already made and this one would come to together."
    )
    projected_impact: list[ProjectedImpact] = described("What following it would do.")
    evidence_chain: list[NudgeGround] = described("Why it is credible.")
    constraints: list[ConstraintCheck] = described("How it stands with the engagement's constraints.")
    rejected_alternatives: list[RejectedAlternative] = described("What else was considered.")
    confidence: float = described("From 0 to 1.")
    recipient: str | None = described("Whose inbox it goes to; null for everyone's.")
    timing: Timing = described("When it is delivered.")
    raised_at: dt.datetime = described("When it was raised.")
    due_at: dt.datetime = described("From when the inbox shows it.")
    delivered_at: dt.datetime | None = described("When it was last delivered.")
    webhook: WebhookState | None = described("Null unless it went, or is to go, to the webhook.")
    webhook_error: str | None = described("Why the last call failed.")
    opened: strawberry.ID | None = described("The id of the engagement that accepting it opened.")


@strawberry.type
class Query:
    @strawberry.field(
        graphql_type=connection_of(Nudge),
        description="Everyone's nudges: the open ones by priority, then the rest. It delivers none.",
    )
    async def nudges(
        self, info: Info, state: NudgeState | None = None, first: First = 50, after: After = None
    ) -> Page:
        return await paged(info, first, after, service.list_nudges, state)

    @strawberry.field(graphql_type=Nudge, description="A nudge, by its id.")
    async def nudge(self, info: Info, id: strawberry.ID) -> domain.Nudge:
        return await call(info, service.get_nudge, id)


@strawberry.type
class Mutation:
    @strawberry.field(
        graphql_type=list[Nudge],
        description="The nudges that await your response, by priority. It counts as your next visit.",
    )
    async def open_inbox(self, info: Info) -> list[domain.Nudge]:
        return await call(info, service.visit_inbox)

    @strawberry.field(
        graphql_type=Nudge,
        description="Accept (which opens an engagement), explore, snooze for 7 days, or dismiss. "
        "`at` dates a response in the past. Needs contributor, or reviewer for someone else's nudge.",
    )
    async def respond_to_nudge(
        self,
        info: Info,
        id: strawberry.ID,
        response: Response,
        note: str | None = None,
        at: str | None = None,
    ) -> domain.Nudge:
        moment = moment_of(at, info.context.ws.clock.now()) if at else None
        return await call(info, service.respond_to_nudge, id, response, note, moment)
