"""Starting an engagement, choosing a hypothesis, and following what it does."""

import datetime as dt
from typing import Annotated

import strawberry
from strawberry.scalars import Base64

from becausal.gql.areas.engagement_types import (
    Engagement,
    Reassessment,
    ScoredHypothesis,
    Trait,
    ValidationQuestion,
)
from becausal.gql.areas.predictions import Prediction
from becausal.gql.connections import After, First, Page, connection_of, paged
from becausal.gql.context import Info, call, described
from becausal.reasoning.engagements import adjusting, choosing, phases, reassessing, replying, service
from becausal.schema import engagement_scores as scores
from becausal.schema import engagements as domain
from becausal.schema.engagements import EngagementStatus, Phase

On = Annotated[dt.date | None, strawberry.argument(description="The day on which it happened, if not today.")]


@strawberry.type(description="What a reply was taken to say, and what that changed.")
class ReplyReading:
    answered: list[ValidationQuestion] = described("The questions that it spoke to.")
    revisions: list[str] = described("What it did to hypotheses.")
    traits: list[Trait] = described("What it told of entities, and of its author.")
    offered: str | None = described("The hypothesis that it seems to choose, which awaits confirmation.")
    notes: list[str] = described("What could not be read.")


@strawberry.type(description="What choosing a hypothesis freezes.")
class Choice:
    confirmed: bool = described("If false, nothing was stored.")
    scored: ScoredHypothesis = described("The hypothesis.")
    predictions: list[Prediction] = described("One for each outcome, with its baseline and threshold.")
    reassess_on: dt.date = described("When it is to be reassessed.")
    warnings: list[str] = described(
        "Stale baselines, open questions, beliefs and constraints to think about."
    )
    decision: strawberry.ID | None = described("The decision that was recorded.")


@strawberry.input(description="A person's change to an outcome: at most 2 points in 28 days.")
class OutcomeChangeInput:
    outcome: str = described("The outcome's name.")
    reason: str = described("Why.")
    importance: int | None = described("Its new importance.", default=None)
    satisfaction: int | None = described("Its new satisfaction, if no metric measures it.", default=None)


def _adjustments(changes: list[OutcomeChangeInput] | None) -> list[scores.Adjustment]:
    return [scores.Adjustment(**vars(each)) for each in changes or ()]


@strawberry.type
class Query:
    @strawberry.field(graphql_type=connection_of(Engagement), description="Engagements, newest first.")
    async def engagements(
        self, info: Info, status: EngagementStatus | None = None, first: First = 50, after: After = None
    ) -> Page:
        return await paged(info, first, after, service.list_engagements, status)

    @strawberry.field(graphql_type=Engagement, description="One engagement.")
    async def engagement(self, info: Info, id: strawberry.ID) -> domain.Engagement:
        return await call(info, service.get_engagement, id)


@strawberry.type
class Mutation:
    @strawberry.mutation(
        graphql_type=Engagement,
        description="Start from one of: a request in words, the `content` of a YAML or JSON file, "
        "an answer, or an "
        "earlier engagement. With no hypotheses, some are generated. Needs contributor.",
    )
    async def start_engagement(
        self,
        info: Info,
        request: str | None = None,
        content: Base64 | None = None,
        answer: strawberry.ID | None = None,
        follows: strawberry.ID | None = None,
        on: On = None,
    ) -> domain.Engagement:
        return await call(
            info,
            service.start_engagement,
            request=request,
            definition=content,
            answer=answer,
            after=follows,
            on=on,
        )

    @strawberry.mutation(
        graphql_type=Engagement, description="Replace an open one's definition. Needs contributor."
    )
    async def revise_engagement(self, info: Info, id: strawberry.ID, content: Base64) -> domain.Engagement:
        return await call(info, service.revise_engagement, id, content)

    @strawberry.mutation(
        graphql_type=Engagement,
        description="Add hypotheses from the model's levers and from remedies. Needs contributor.",
    )
    async def generate_hypotheses(self, info: Info, engagement: strawberry.ID) -> domain.Engagement:
        return await call(info, service.generate_hypotheses, engagement)

    @strawberry.mutation(
        graphql_type=Engagement,
        description="Put a hypothesis off or, with no reason, take it up. Needs contributor.",
    )
    async def defer_hypothesis(
        self, info: Info, engagement: strawberry.ID, hypothesis: str, reason: str | None = None
    ) -> domain.Engagement:
        return await call(info, service.defer_hypothesis, engagement, hypothesis, reason)

    @strawberry.mutation(
        graphql_type=ReplyReading,
        description="Answer validation questions in free text. `yes` settles the one `question`. "
        "Needs contributor.",
    )
    async def reply_to_questions(
        self,
        info: Info,
        engagement: strawberry.ID,
        text: str,
        question: str | None = None,
        yes: bool | None = None,
        on: On = None,
    ) -> scores.ReplyReading:
        return await call(info, replying.reply, engagement, text, question, yes, on)

    @strawberry.mutation(
        graphql_type=Choice,
        description="Show what choosing a hypothesis, or the one on offer, would freeze. "
        "With `confirm`, record "
        "it. It is reassessed `reassessAfter` days from `goLive`. Needs contributor.",
    )
    async def choose_hypothesis(
        self,
        info: Info,
        engagement: strawberry.ID,
        hypothesis: str | None = None,
        confirm: bool = False,
        reason: str | None = None,
        go_live: dt.date | None = None,
        reassess_after: int = 28,
        on: On = None,
    ) -> scores.Choice:
        request = scores.ChoiceRequest(
            hypothesis=hypothesis,
            confirm=confirm,
            reason=reason,
            go_live=go_live,
            reassess_after=reassess_after,
            on=on,
        )
        return await call(info, choosing.choose, engagement, request)

    @strawberry.mutation(
        graphql_type=Engagement, description="Move its implementation to a phase. Needs contributor."
    )
    async def advance_engagement(
        self, info: Info, id: strawberry.ID, phase: Phase, note: str | None = None, on: On = None
    ) -> domain.Engagement:
        return await call(info, phases.advance, id, phase, on, note)

    @strawberry.mutation(
        graphql_type=Engagement, description="Change outcomes after the choice. Needs contributor."
    )
    async def adjust_outcomes(
        self, info: Info, engagement: strawberry.ID, changes: list[OutcomeChangeInput], on: On = None
    ) -> domain.Engagement:
        return await call(info, adjusting.adjust, engagement, _adjustments(changes), on)

    @strawberry.mutation(
        graphql_type=Reassessment,
        description="Compare every outcome with its prediction, after making any `changes`. "
        "Needs contributor.",
    )
    async def reassess_engagement(
        self, info: Info, id: strawberry.ID, changes: list[OutcomeChangeInput] | None = None, on: On = None
    ) -> domain.Reassessment:
        return await call(info, reassessing.reassess, id, on, _adjustments(changes))
