"""The effect of a change, and checks of answers."""

import asyncio
import datetime as dt

import strawberry
from strawberry.scalars import Base64

from becausal.gql.areas.documents import ReadOptionsInput, read_options
from becausal.gql.connections import After, First, Page, connection_of, page_of
from becausal.gql.context import Info, call, described, expose
from becausal.gql.registry import node_type
from becausal.ingest.tables import parse_moment
from becausal.reasoning.impact import service as impacts
from becausal.reasoning.impact.plot import plot_of
from becausal.reasoning.tracking import service
from becausal.schema import tracking as domain
from becausal.schema.claims import Movement
from becausal.schema.documents import ReadOptions
from becausal.schema.impact import ImpactRequest, MetricImpact, PlotFormat
from becausal.schema.predictions import PredictionVerdict
from becausal.schema.signals import TableRequest

expose(PlotFormat, "A picture's file format.")
expose(PredictionVerdict, "How a prediction turned out.")


@strawberry.input(description="A CSV or Excel table of values over time, long or wide.")
class SeriesTable:
    name: str = described("Its file's name.")
    content: Base64 = described("The file.")
    time: str | None = described("The column of dates, where it cannot be told.", default=None)
    options: ReadOptionsInput | None = described("What the file leaves open.", default=None)


def _request(table: SeriesTable) -> TableRequest:
    return TableRequest(name=table.name, time=table.time, options=read_options(table.options))


@strawberry.type(description="The estimated effect of a change on a metric.")
class Impact:
    metric: str = described("The metric's name.")
    unit: str | None = described("Its unit.")
    summary: str = described("The result, in a sentence.")
    change: float = described("The mean effect over the values after the change, in the metric's unit.")
    low: float = described("The lower end of its 95% interval.")
    high: float = described("The upper end.")
    relative: float | None = described(
        "The effect as a fraction of `expected`; null where that is near zero."
    )
    direction: Movement | None = described("Null when the interval includes zero.")
    observed: float = described("The mean after the change.")
    expected: float = described("What that would have been without it.")
    before: int = described("How many values precede the change.")
    after: int = described("How many follow it.")
    autocorrelation: float = described("Of the noise, from one period to the next.")
    method: str = described("What was allowed for.")
    notes: list[str] = described("Reasons for care, such as another change that overlaps.")

    @strawberry.field(description="A picture of it.")
    async def plot(
        self, root: strawberry.Parent[MetricImpact], format: PlotFormat = PlotFormat.PNG
    ) -> Base64:
        return Base64(await asyncio.to_thread(plot_of, root, format))


@node_type(description="One check of an answer's prediction against a metric.", load=service.get_trackings)
class Tracking:
    answer: strawberry.ID = described("The answer's id.")
    outcome: str = described("The outcome that was checked.")
    metric: str = described("The name of the metric that measured it.")
    since: dt.datetime = described("When the change was made.")
    predicted: Movement = described("Which way the answer said that the outcome would go.")
    verdict: PredictionVerdict = described("Inconclusive while the interval includes zero.")
    summary: str = described("What the metric did, in a sentence.")
    change: float = described("The mean effect, in the metric's unit.")
    low: float = described("The lower end of its 95% interval.")
    high: float = described("The upper end.")
    relative: float | None = described("The effect as a fraction.")
    method: str = described("What the estimate allowed for.")
    notes: list[str] = described("Reasons for care.")
    edges: list[str] = described("The model's edges that the result is evidence on.")
    draft: str | None = described("The version that a wrong prediction put up for review.")
    tracked_by: str = described("Who checked it.")
    tracked_at: dt.datetime = described("When.")


@strawberry.type
class Query:
    @strawberry.field(
        graphql_type=Impact,
        description="The effect of a change on a metric in a table. "
        "Values from `since` to `settled` are left out. "
        "With `group` and `treated`, the other groups are the controls. "
        "`season` is a cycle's length in periods.",
    )
    async def impact(
        self,
        info: Info,
        table: SeriesTable,
        since: str,
        metric: str | None = None,
        settled: str | None = None,
        controls: list[str] | None = None,
        group: str | None = None,
        treated: str | None = None,
        season: int | None = None,
    ) -> MetricImpact:
        request = ImpactRequest(
            table=_request(table),
            since=since,
            metric=metric,
            settled=settled,
            controls=tuple(controls or ()),
            group=group,
            treated=treated,
            season=season,
        )
        return await call(info, impacts.table_impact, request, table.content)

    @strawberry.field(graphql_type=Impact, description="The effect of a change on a stored metric.")
    async def metric_impact(
        self,
        info: Info,
        metric: str,
        since: str,
        settled: str | None = None,
        controls: list[str] | None = None,
    ) -> MetricImpact:
        start, end = (
            parse_moment(since, ReadOptions()),
            parse_moment(settled, ReadOptions()) if settled else None,
        )
        return await call(info, impacts.metric_impact, metric, start, end, controls or ())

    @strawberry.field(
        graphql_type=connection_of(Tracking), description="Checks of answers, the newest first."
    )
    async def trackings(
        self, info: Info, answer: strawberry.ID | None = None, first: First = 50, after: After = None
    ) -> Page:
        return page_of(await call(info, service.list_trackings, answer), first, after)


@strawberry.type
class Mutation:
    @strawberry.field(
        graphql_type=Tracking,
        description="Rate an answer's prediction against a table, or else the stored `metric`. "
        "The result becomes evidence on the edges that it used. "
        "`inverse` is for a metric that runs against the outcome. Needs contributor.",
    )
    async def track_answer(
        self,
        info: Info,
        answer: strawberry.ID,
        since: str,
        table: SeriesTable | None = None,
        metric: str | None = None,
        outcome: str | None = None,
        inverse: bool = False,
        settled: str | None = None,
        controls: list[str] | None = None,
    ) -> domain.Tracking:
        request = domain.TrackRequest(
            answer=answer,
            since=since,
            table=_request(table) if table else None,
            metric=metric,
            outcome=outcome,
            inverse=inverse,
            settled=settled,
            controls=tuple(controls or ()),
        )
        return await call(info, service.track, request, table.content if table else None)
