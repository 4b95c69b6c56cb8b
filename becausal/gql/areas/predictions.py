"""Predictions, how they turned out, the beliefs that results have formed, and calibration."""

import datetime as dt

import strawberry

from becausal.gql.connections import After, First, Page, connection_of, page_of, paged
from becausal.gql.context import Info, call, described, expose
from becausal.gql.registry import node_type
from becausal.reasoning.engagements import beliefs, calibration, parts, results, scale
from becausal.schema import beliefs as learned
from becausal.schema import predictions as domain
from becausal.schema.beliefs import BeliefKind
from becausal.schema.claims import Movement
from becausal.schema.predictions import AccuracyRating, PredictionVerdict

expose(AccuracyRating, "How near a prediction's size came.")
expose(BeliefKind, "That a kind of change harms an outcome, or helps it less than people expect.")

_MOST_RELATED = 50


@node_type(description="What one outcome was predicted to do, as frozen.", load=parts.get_predictions)
class Prediction:
    outcome: str = described("The outcome's name.")
    made_on: dt.date = described("When it was frozen.")
    direction: Movement | None = described("Which way the metric would go. Null predicts no change.")
    points: int | None = described("The change in satisfaction. Null where only a direction is predicted.")
    confidence: float | None = described("Null for an outcome that nobody expected to move.")
    targeted: bool = described("Whether the change was meant to move this outcome.")
    metric: str | None = described("The metric's name.")
    baseline: float | None = described("The metric's level beforehand.")
    baseline_on: dt.date | None = described("When that was measured.")
    stale: bool = described("Whether the baseline was old when it was frozen.")
    threshold: float | None = described("The level past which an alert fires.")
    satisfaction: int | None = described("The outcome's satisfaction beforehand.")

    @strawberry.field(description="Where the metric would stand if the prediction were exact.")
    @staticmethod
    def level(prediction: strawberry.Parent[domain.Prediction]) -> float | None:
        return scale.predicted_level(prediction)


@node_type(
    description="One check of a prediction. Only a prediction's latest counts.", load=parts.get_records
)
class AccuracyRecord:
    prediction: Prediction = described("What was predicted.")
    assessed_on: dt.date = described("The day as of which it was checked.")
    verdict: PredictionVerdict = described("Right if the rating is exact or close.")
    rating: AccuracyRating | None = described("Null if inconclusive, and for a tracked answer.")
    note: str = described("What was found, or why nothing could be.")
    observed: float | None = described("The metric's settled level.")
    change: float | None = described("The effect, in the metric's unit.")
    low: float | None = described("The lower end of its 95% interval. Null with no history.")
    high: float | None = described("The upper end.")
    moved: Movement | None = described("Which way the metric went, where the data shows that it did.")
    points: int | None = described("The effect, in points of satisfaction.")
    side_effect: bool = described("Whether an outcome moved that was not meant to.")
    trend: str | None = described("The class of the metric's trend since the change.")


@strawberry.type(description="One implementation's result, for or against a belief.")
class BeliefCase:
    record: strawberry.ID = described("The id of its accuracy record.")
    supports: bool = described("Whether it bears the belief out.")
    weight: float = described("1 with an interval, its whole period, and no other change at the same time.")
    points: int = described("The change in satisfaction that was seen.")
    note: str = described("What was seen.")
    assessed_on: dt.date = described("When.")


@node_type(
    description="What results have taught of a kind of change. It acts on scores.", load=beliefs.get_beliefs
)
class Belief:
    kind: BeliefKind = described("What sort of lesson it is.")
    statement: str = described("What is believed.")
    confidence: float = described("From its cases. Below 0.5 it has no effect.")
    action: str = described("The change from which it was first learned.")
    outcome: str = described("The outcome that it is about.")
    points: float = described("The mean change in satisfaction among the cases for it.")
    tags: list[str] = described("The kinds of change that it is about.")
    domain: str | None = described("With its entities, the scope within which it acts.")
    entities: list[str] = described("The entities that it applies to.")
    bundle: str | None = described("The title of a hypothesis that guards the outcome.")
    formed_on: dt.date = described("When it was first learned.")
    cases: list[BeliefCase] = described("The evidence for and against, oldest first.")


@strawberry.type(description="What a result said of one edge of a world model.")
class EdgeResult:
    version: str = described("The version that the prediction used.")
    cause: str = described("The edge's cause.")
    effect: str = described("Its effect.")
    agrees: bool = described("If false, this edge or another on the same paths did not hold.")
    record: AccuracyRecord = described("The result.")


@strawberry.type(description="Settled predictions, with how sure they were and how often they came true.")
class CalibrationGroup:
    label: str = described("What they share.")
    count: int = described("How many.")
    confidence: float = described("Their mean confidence.")
    right: float = described("The share that came true.")
    brier: float = described("The Brier score: 0 is perfect, and always saying 0.5 scores 0.25.")


@strawberry.type(description="Whether predictions come true as often as their confidence said.")
class Calibration:
    summary: str = described("In a sentence or two.")
    overall: CalibrationGroup | None = described("All of them. Null while none is settled.")
    by_confidence: list[CalibrationGroup] = described("By tenths of confidence.")
    by_period: list[CalibrationGroup] = described("By the quarter in which they were settled.")
    by_source: list[CalibrationGroup] = described("Those of answers, and those of hypotheses.")
    inconclusive: int = described("How many were checked and not settled.")


@strawberry.type
class Query:
    @strawberry.field(
        graphql_type=connection_of(Belief),
        description="Beliefs, the surest first; or those nearest to `about`.",
    )
    async def beliefs(
        self, info: Info, about: str | None = None, first: First = 50, after: After = None
    ) -> Page:
        if about is None:
            return await paged(info, first, after, beliefs.list_beliefs)
        return page_of(await call(info, beliefs.related_beliefs, about, top=_MOST_RELATED), first, after)

    @strawberry.field(graphql_type=Belief, description="One belief.")
    async def belief(self, info: Info, id: strawberry.ID) -> learned.Belief:
        return await call(info, beliefs.get_belief, id)

    @strawberry.field(
        graphql_type=Calibration, description="Of all predictions, or those checked since a day."
    )
    async def calibration(self, info: Info, since: dt.date | None = None) -> domain.Calibration:
        return await call(info, calibration.calibrate, since)

    @strawberry.field(
        graphql_type=connection_of(EdgeResult),
        description="What results said of a domain's edges, newest first.",
    )
    async def edge_results(self, info: Info, model: str, first: First = 50, after: After = None) -> Page:
        return page_of(await call(info, results.edge_results, model), first, after)
