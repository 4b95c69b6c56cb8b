"""Incidents, what set them off, and remedies."""

import datetime as dt

import strawberry

from becausal.gql.areas.evidence import Evidence
from becausal.gql.connections import After, First, Page, connection_of, page_of, paged
from becausal.gql.context import Info, call, described, expose
from becausal.gql.registry import node_type
from becausal.ingest.incidents import service
from becausal.reasoning.exploring import values
from becausal.schema import incidents as domain
from becausal.schema.claims import Movement
from becausal.schema.incidents import RemedyStatus

expose(RemedyStatus, "How far a remedy got, by the document's own account.")


@node_type(
    description="Something done or proposed to move a variable. It is never evidence for an edge.",
    load=values.get_remedies,
)
class Remedy:
    id: strawberry.ID = described("Its id.")
    action: str = described("What is done, in the text's words.")
    targets: list[str] = described("The variables that it is meant to move.")
    aim: Movement = described("Which way it is meant to move them.")
    status: RemedyStatus = described("Whether it was proposed, tried or said to work.")
    evidence: Evidence = described("Where it is stated.")


@strawberry.type(description="What probably set an incident off.")
class IncidentTrigger:
    kind: str = described("Its kind, such as `upgrades`: the cause of its hedged claim.")
    text: str = described("The report's own words for it.")
    evidence: Evidence = described("The sentence that points at it.")


@node_type(description="Something that went wrong, as a report tells it.", load=values.get_incidents)
class Incident:
    id: strawberry.ID = described("Its id.")
    title: str = described("The report's heading.")
    date: dt.date | None = described("The report's date, if known.")
    evidence: Evidence = described("Where the heading stands.")
    impact: list[Evidence] = described("What the report says of the harm.")
    duration: Evidence | None = described("What it says of how long it lasted.")
    minutes: float | None = described("That length, in minutes.")
    trigger: IncidentTrigger | None = described("What set it off, if the report gives a clue.")
    fixes: list[Remedy] = described("What ended it.")
    follow_ups: list[Remedy] = described("What was to be done afterwards.")


@strawberry.type(description="The distinct incidents that one kind of trigger set off.")
class TriggerTally:
    kind: str = described("The kind, or `unknown`.")
    count: int = described("How many incidents. A copied report counts once.")
    minutes: float = described("The total length of those that state one.")
    incidents: list[Incident] = described("The incidents, newest first.")


@strawberry.type
class Query:
    @strawberry.field(
        graphql_type=connection_of(Incident),
        description="Incidents, newest first: all, or those about a phrase.",
    )
    async def incidents(
        self, info: Info, about: str | None = None, first: First = 50, after: After = None
    ) -> Page:
        found = await call(info, service.list_incidents, [about] if about else [])
        return page_of(found, first, after)

    @strawberry.field(graphql_type=list[TriggerTally], description="Kinds of trigger, the commonest first.")
    async def incident_triggers(self, info: Info, about: str | None = None) -> list[domain.TriggerTally]:
        return await call(info, service.count_triggers, [about] if about else [])

    @strawberry.field(
        graphql_type=connection_of(Remedy),
        description="Remedies, those said to work first: all, or those whose target matches `about`.",
    )
    async def remedies(
        self,
        info: Info,
        about: str | None = None,
        status: RemedyStatus | None = None,
        first: First = 50,
        after: After = None,
    ) -> Page:
        return await paged(info, first, after, service.list_remedies, [about] if about else [], status)
