"""Asking questions, and reading their answers."""

import asyncio
import datetime as dt

import strawberry

from becausal.gql.areas import advice_types as parts
from becausal.gql.areas.evidence import Evidence
from becausal.gql.areas.runs import Run
from becausal.gql.connections import After, First, Page, connection_of, paged
from becausal.gql.context import Info, call, described, expose
from becausal.gql.registry import node_type
from becausal.reasoning.advice import briefs, service
from becausal.reasoning.advice.briefs import BriefFormat
from becausal.reasoning.exploring import values
from becausal.schema import advice_answer as domain
from becausal.schema import runs
from becausal.schema.advice import AskRequest, QuestionKind
from becausal.schema.advice_answer import Confidence, Direction
from becausal.schema.exploring import Identified

expose(BriefFormat, "A kind of page to forward.")


@strawberry.input(description="Overrules what is read from a question's words.")
class AskOptions:
    kind: QuestionKind | None = described("What it asks for.", default=None)
    domain: str | None = described("Answer from this domain's model.", default=None)
    levers: list[str] | None = described("Such as `price +8%` or `staffing down`.", default=None)
    outcomes: list[str] | None = described("What to answer about.", default=None)
    about: str | None = described("Keep to evidence about this segment or place.", default=None)
    since: dt.date | None = described("Keep to evidence from this date on.", default=None)
    compare: list[float] | None = described("Other sizes of the first lever.", default=None)


def _request(text: str, options: AskOptions | None) -> AskRequest:
    given = {name: value for name, value in vars(options or AskOptions()).items() if value is not None}
    return AskRequest(text=text, **given)


@node_type(
    description="A stored answer. It never changes, but that erased quotes leave it.", load=values.get_answers
)
class Answer:
    id: strawberry.ID = described("Its id.")
    question: parts.QuestionReading = described("What was asked, and how it was read.")
    read_as: str = described("How the question was read, in a line.")
    model: str | None = described("The version that answered.")
    direction: Direction = described("Of the first outcome.")
    recommendation: str = described("What to do, or to expect.")
    confidence: Confidence = described("In the direction.")
    confidence_reason: str = described("What that rests on.")
    expected_outcome: str | None = described("What the change should do.")
    narrative: str | None = described("A language model's summary, if one is configured.")
    effects: list[parts.Effect] = described("One for each outcome.")
    paths: list[parts.AnswerPath] = described("The strongest paths, of each direction.")
    slice: list[parts.AnswerStep] = described("Every edge that was weighed.")
    causes: list[parts.Cause] = described("For a question that starts from its outcome.")
    constraints: list[parts.ConstraintCheck] = described("The limits, checked.")
    risks: list[parts.Remark] = described("What could go wrong.")
    actions: list[parts.Remark] = described("What to do, with the remedies on record.")
    data_to_collect: list[str] = described("What to measure.")
    incidents: list[parts.Remark] = described("Related incidents.")
    precedents: list[parts.RelatedDecision] = described("Earlier decisions on the same matter.")
    beliefs: list[parts.RelatedBelief] = described("What tracked results had taught by then.")
    unreviewed: list[parts.Remark] = described("Claims that bear on it and that no approved model holds.")
    passages: list[int] = described("Citations that may bear on it, when it is unknown.")
    escalation: parts.Escalation | None = described("Why and how to update the model.")
    evidence: list[Evidence] = described("The quotes. Citation 1 is the first.")
    engine: str = described("What made it.")
    notices: list[str] = described("Fallbacks that were used.")
    run_id: strawberry.ID = described("The run, whose spans show each step.")
    audit_id: strawberry.ID = described("Its entry in the audit ledger.")
    asked_by: str = described("Who asked.")
    asked_at: dt.datetime = described("When.")

    @strawberry.field(graphql_type=list[parts.Conflict], description="What the model does not reflect.")
    @staticmethod
    def conflicts(answer: strawberry.Parent[domain.Answer]) -> list[Identified]:
        return values.conflicts_of(answer)

    @strawberry.field(description="The answer as a page to forward.")
    @staticmethod
    async def brief(answer: strawberry.Parent[domain.Answer], format: BriefFormat) -> str:
        return await asyncio.to_thread(briefs.brief, answer, format)


@strawberry.type
class Query:
    @strawberry.field(graphql_type=Answer, description="A stored answer.")
    async def answer(self, info: Info, id: strawberry.ID) -> domain.Answer:
        return await call(info, service.get_answer, id)

    @strawberry.field(graphql_type=connection_of(Answer), description="Stored answers, newest first.")
    async def answers(self, info: Info, first: First = 50, after: After = None) -> Page:
        return await paged(info, first, after, service.list_answers)


@strawberry.type
class Mutation:
    @strawberry.field(graphql_type=Answer, description="Answer a question from the approved models.")
    async def ask(self, info: Info, text: str, options: AskOptions | None = None) -> domain.Answer:
        return await call(info, service.ask, _request(text, options))

    @strawberry.field(
        graphql_type=Run, description="The same, as a run to watch or cancel. Its result names the `answer`."
    )
    async def start_ask(self, info: Info, text: str, options: AskOptions | None = None) -> runs.Run:
        return await call(info, service.start_ask, _request(text, options))

    @strawberry.field(
        graphql_type=Run, description="Start the build that an answer calls for. Needs contributor."
    )
    async def escalate_answer(self, info: Info, id: strawberry.ID) -> runs.Run:
        return await call(info, service.escalate, id)
