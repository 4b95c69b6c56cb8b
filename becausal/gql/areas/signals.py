"""Metrics, signals, observations, watches and alerts."""

import datetime as dt

import strawberry
from strawberry.scalars import Base64

from becausal.gql.areas.documents import ReadOptionsInput, read_options
from becausal.gql.areas.signals_types import Alert, Metric, SignalReceipt, Trend
from becausal.gql.connections import After, First, Page, connection_of, page_of
from becausal.gql.context import Info, call, described
from becausal.gql.nodes import load_node
from becausal.gql.registry import type_of
from becausal.reasoning.signals import service, sources
from becausal.reasoning.signals.payloads import moment_of
from becausal.schema import runs
from becausal.schema import signals as domain
from becausal.schema.claims import Movement
from becausal.schema.errors import InvalidInput


@strawberry.input(description="A metric's value at one moment.")
class SignalInput:
    metric: str = described("Its name. A new one is created.")
    value: float | None = described("Null says that it is missing.")
    at: str | None = described(
        "A date, or a date and time, in UTC unless it has a zone. By default, now.", default=None
    )
    unit: str | None = described("It is converted to the metric's, or refused.", default=None)


@strawberry.type(description="A metric's value at one moment.")
class SeriesPoint:
    at: dt.datetime = described("When.")
    value: float = described("In the metric's unit.")


@strawberry.type
class Query:
    @strawberry.field(graphql_type=connection_of(Metric), description="Metrics, by name.")
    async def metrics(self, info: Info, first: First = 50, after: After = None) -> Page:
        return page_of(await call(info, service.list_metrics), first, after)

    @strawberry.field(graphql_type=Metric, description="A metric, by its name or id.")
    async def metric(self, info: Info, name: str) -> domain.Metric:
        return await call(info, service.get_metric, name)

    @strawberry.field(
        description="A metric's `last` values from `since` up to, but not on, `until`, oldest first."
    )
    async def series(
        self,
        info: Info,
        metric: str,
        since: dt.date | None = None,
        until: dt.date | None = None,
        last: int = 1000,
    ) -> list[SeriesPoint]:
        found = await call(info, service.get_series, metric, since, until, last)
        return [SeriesPoint(at=at, value=value) for at, value in found]

    @strawberry.field(
        graphql_type=Trend,
        description="What a metric has done from `since`, against the four weeks before; or else lately.",
    )
    async def trend(self, info: Info, metric: str, since: dt.date | None = None) -> domain.Trend:
        return await call(info, service.get_trend, metric, since)

    @strawberry.field(graphql_type=connection_of(Alert), description="Alerts, the newest first.")
    async def alerts(
        self,
        info: Info,
        metric: str | None = None,
        open_only: bool = True,
        first: First = 50,
        after: After = None,
    ) -> Page:
        return page_of(await call(info, service.list_alerts, metric, open_only), first, after)


@strawberry.type
class Mutation:
    @strawberry.field(
        graphql_type=SignalReceipt,
        description=f"Store up to {domain.MOST_SIGNALS_A_CALL:,} signals, all or none. Needs contributor.",
    )
    async def record_signals(
        self, info: Info, signals: list[SignalInput], source: str | None = None
    ) -> domain.SignalReceipt:
        now = info.context.ws.clock.now()
        readings = [domain.Reading(s.metric, moment_of(s.at, now), s.value, s.unit) for s in signals]
        return await call(info, service.record_signals, readings, source)

    @strawberry.field(
        graphql_type=type_of("Run"),
        description="Store the signals in a CSV or Excel table, long or wide: all, or only `metrics`. "
        "The run's result is a receipt. Needs contributor.",
    )
    async def load_signals(
        self,
        info: Info,
        name: str,
        content: Base64,
        time: str | None = None,
        metrics: list[str] | None = None,
        options: ReadOptionsInput | None = None,
    ) -> runs.Run:
        table = domain.TableRequest(name=name, time=time, options=read_options(options))
        return await call(info, service.start_load, table, content, metrics or ())

    @strawberry.field(
        graphql_type=type_of("Observation"),
        description="Note what someone saw of a metric, implementation or engagement. Needs contributor.",
    )
    async def record_observation(self, info: Info, about: str, text: str, at: str | None = None) -> object:
        moment = moment_of(at, info.context.ws.clock.now())
        return await load_node(info, (await call(info, service.record_observation, about, text, moment)).id)

    @strawberry.field(
        graphql_type=Metric,
        description="Create a metric, or state its unit and better way. Needs contributor.",
    )
    async def set_metric(
        self, info: Info, name: str, unit: str | None = None, better: Movement | None = None
    ) -> domain.Metric:
        return await call(info, service.set_metric, name, unit, better)

    @strawberry.field(
        description="Remove a metric that nothing rests on, and count its signals. Needs admin."
    )
    async def remove_metric(self, info: Info, name: str) -> int:
        return (await call(info, service.remove_metric, name)).signal_count

    @strawberry.field(
        graphql_type=type_of("Watch"),
        description="Raise an alert once in each episode that a metric is past a limit: "
        "from `since`, or else from its latest value. Needs contributor.",
    )
    async def watch_metric(
        self,
        info: Info,
        metric: str,
        above: float | None = None,
        below: float | None = None,
        in_a_row: int = 1,
        calm_days: int = 7,
        since: dt.date | None = None,
    ) -> object:
        if not (1 <= in_a_row <= domain.MOST_IN_A_ROW and 0 <= calm_days <= domain.MOST_CALM_DAYS):
            raise InvalidInput(
                f"`inARow` is from 1 to {domain.MOST_IN_A_ROW}, "
                f"and `calmDays` from 0 to {domain.MOST_CALM_DAYS}."
            )
        threshold = domain.Threshold(above=above, below=below, in_a_row=in_a_row, calm_days=calm_days)
        return await load_node(info, (await call(info, service.start_watch, metric, threshold, since)).id)

    @strawberry.field(
        graphql_type=type_of("Watch"), description="Stop a watch. Its alerts stay. Needs contributor."
    )
    async def stop_watch(self, info: Info, id: strawberry.ID) -> object:
        return await load_node(info, (await call(info, service.stop_watch, id)).id)

    @strawberry.field(
        graphql_type=type_of("SignalSource"),
        description="Add or change a SQL query whose rows are signals. "
        "`schedule` is a cron line in UTC. Needs admin.",
    )
    async def add_signal_source(
        self,
        info: Info,
        name: str,
        location: str,
        query: str,
        secret_env: str | None = None,
        schedule: str | None = None,
    ) -> object:
        added = await call(info, sources.add_source, name, location, query, secret_env, schedule)
        return await load_node(info, added.id)

    @strawberry.field(description="Remove a SQL source, and give its name. Its signals stay. Needs admin.")
    async def remove_signal_source(self, info: Info, name: str) -> str:
        return (await call(info, sources.remove_source, name)).name

    @strawberry.field(
        graphql_type=type_of("Run"), description="Run a SQL source's query now. Needs contributor."
    )
    async def sync_signal_source(self, info: Info, name: str) -> runs.Run:
        return await call(info, sources.start_sync, name)
