"""Quotes, and the claims that a reader finds."""

import datetime as dt

import strawberry

from becausal.gql.context import Info, call, described, expose
from becausal.gql.registry import node_type
from becausal.ingest import service
from becausal.reasoning.exploring import values
from becausal.schema import evidence as domain
from becausal.schema.claims import Modality, Movement, Stance

expose(Stance, "Whether a text says that a link holds, or that it does not.")
expose(Modality, "How firmly a text states a link.")
expose(Movement, "Which way a variable moves.")


@node_type(description="An exact slice of one version of a document.", load=values.get_quotes)
class Evidence:
    id: strawberry.ID = described("Its id. A search result is stored only once something cites it.")
    source: str = described("Where the document came from.")
    document: str = described("The document's name within its source.")
    version: str = described("The SHA-256 of that version's text.")
    start: int = described("Where the quote starts in that text, in code points.")
    end: int = described("Where it ends, exclusive.")
    quote: str = described("The words. Empty once the document has been erased.")
    page: int | None = described("The page, slide or row, from 1.")
    section: str | None = described("The heading that it stands under.")
    title: str | None = described("The document's title.")
    date: dt.date | None = described("The document's date, if known.")


@strawberry.type(description="The cause or the effect of a claim.")
class Mention:
    text: str = described("The text's own words.")
    variable: str = described("The neutral name of what varies.")
    movement: Movement | None = described("Which way the text says that it moves.")
    start: int = described("Where the words start in the document.")
    end: int = described("Where they end, exclusive.")


@strawberry.type(description="A claim in a file that was read and not stored.")
class FoundClaim:
    cause: Mention = described("The cause.")
    effect: Mention = described("The effect.")
    sign: str | None = described("`+` or `-`, between the two variables.")
    stance: Stance = described("Whether it is asserted or denied.")
    modality: Modality = described("Whether it is observed, hedged or forecast.")
    quote: str = described("The sentence that states it.")
    start: int = described("Where the quote starts in the document.")
    end: int = described("Where it ends, exclusive.")
    size: str | None = described("The stated size of the effect.")
    delay: str | None = described("The stated delay.")
    condition: str | None = described("The stated condition.")
    population: str | None = described("Whom it concerns.")
    place: str | None = described("Where it holds.")
    reader: str = described("The engine that read it.")
    confidence: float = described("The chance that the reader read it rightly.")


@strawberry.type
class Query:
    @strawberry.field(
        graphql_type=Evidence, description="A citation, even of a version that has been replaced."
    )
    async def evidence(self, info: Info, id: strawberry.ID) -> domain.Evidence:
        return await call(info, service.get_evidence, id)
