"""Taking documents in, and listing them."""

import datetime as dt

import strawberry
from strawberry.scalars import Base64

from becausal.gql.areas.evidence import FoundClaim
from becausal.gql.areas.runs import Run
from becausal.gql.connections import After, First, Page, connection_of, paged
from becausal.gql.context import Info, call, described, expose
from becausal.gql.loading import batched
from becausal.gql.registry import node_type
from becausal.ingest import copies, forgetting, service
from becausal.reasoning.exploring import values
from becausal.schema import ingest as domain
from becausal.schema import runs
from becausal.schema.documents import DateOrder, DateOrigin, ReadOptions
from becausal.schema.errors import InvalidInput
from becausal.schema.ingest import DocumentState

expose(DateOrder, "How to read a date such as 03/04/2026.")
expose(DateOrigin, "Where a document's date was found.")
expose(DocumentState, "Whether a document still counts as evidence.")

_LONGEST_SLICE = 100_000


@strawberry.input(name="ReadOptions", description="Settles what a file leaves open.")
class ReadOptionsInput:
    date_order: DateOrder | None = described("Day first or month first.", default=None)
    decimal: str | None = described("The decimal mark: `,` or `.`.", default=None)
    encoding: str | None = described("The name of the text's encoding.", default=None)


def read_options(given: ReadOptionsInput | None) -> ReadOptions:
    return ReadOptions(**vars(given)) if given else ReadOptions()


@strawberry.input(description="A file that `storeFiles` has kept.")
class StoredFile:
    name: str = described("Its path within the source. The extension tells its format.")
    hash: str = described("Its SHA-256.")


@node_type(description="A document, as its latest version describes it.", load=values.get_documents)
class Document:
    id: strawberry.ID = described("Its id.")
    source: str = described("Where it came from.")
    name: str = described("Its name within that source.")
    state: DocumentState = described("Its state.")
    versions: int = described("How many versions it has had.")
    title: str | None = described("Its title.")
    format: str = described("The kind of file that it was.")
    date: dt.date | None = described("Its date, if known.")
    date_origin: DateOrigin | None = described("Where that date was found.")
    is_summary: bool = described("Whether it summarises other documents.")
    independent_source: str | None = described("Equal for copies of one text; null for a summary.")
    unread_pages: list[int] = described("Scanned pages that were not read.")
    reader: str | None = described("The reader of its claims; null if they were not read.")
    ingested_at: dt.datetime = described("When its latest version was taken in.")


@node_type(description="A document's text as it once stood. Quotes are slices of it.", with_properties=True)
class DocumentVersion:
    id: strawberry.ID = described("Its id.")

    @strawberry.field(
        description=f"A slice of its text, of {_LONGEST_SLICE:,} code points at most. Null once erased."
    )
    async def text(self, info: Info, start: int = 0, length: int = _LONGEST_SLICE) -> str | None:
        if start < 0 or not 0 <= length <= _LONGEST_SLICE:
            raise InvalidInput(f"`start` is 0 or more, and `length` from 0 to {_LONGEST_SLICE:,}.")
        info.context.count(length // 1000)
        return await batched(info, values.get_texts, self.id, start, length)


@strawberry.type(description="The claims in one document of a file.")
class DocumentClaims:
    document: str = described("Its name.")
    claims: list[FoundClaim] = described("Its claims, in order.")
    notices: list[str] = described("What was not read, or was read by a fallback.")
    error: str | None = described("Why it could not be read.")


@strawberry.type(description="An edge that a forgotten document supported.")
class FlaggedEdge:
    model: str = described("The version of the model.")
    edge: str = described("The edge, drawn as text.")


@strawberry.type(description="A document that was just forgotten.")
class Forgotten:
    document: Document = described("The document.")
    flagged_edges: list[FlaggedEdge] = described("The edges of active models that leaned on it.")
    copies: list[Document] = described("Others that hold much the same text, and were left alone.")


@strawberry.type
class Query:
    @strawberry.field(graphql_type=Document, description="A document, by its name, full path or id.")
    async def document(self, info: Info, name: str) -> domain.Document:
        return await call(info, service.get_document, name)

    @strawberry.field(graphql_type=connection_of(Document), description="Documents, by source and name.")
    async def documents(
        self, info: Info, source: str | None = None, first: First = 50, after: After = None
    ) -> Page:
        return await paged(info, first, after, service.list_documents, source)

    @strawberry.field(
        description="Which of these SHA-256 hashes belong to no stored file. Needs contributor."
    )
    async def missing_files(self, info: Info, hashes: list[str]) -> list[str]:
        return await call(info, service.missing_files, hashes)

    @strawberry.field(description="The size of the largest file that may be sent, in MB.")
    def largest_file_mb(self, info: Info) -> int:
        return info.context.ws.settings.limits.file_mb

    @strawberry.field(
        graphql_type=list[DocumentClaims],
        description="Read a file's claims, storing nothing. Needs contributor.",
    )
    async def read_claims(
        self, info: Info, name: str, content: Base64, options: ReadOptionsInput | None = None
    ) -> list[domain.DocumentClaims]:
        return await call(info, service.read_claims, name, content, read_options(options))


@strawberry.type
class Mutation:
    @strawberry.field(description="Keep files for `ingest`, and return their hashes. Needs contributor.")
    async def store_files(self, info: Info, contents: list[Base64]) -> list[str]:
        return await call(info, service.store_files, contents)

    @strawberry.field(
        graphql_type=Run,
        description="Take stored files in; the run has an item for each document. Needs contributor. "
        "Forgotten documents come back, but erased ones only with `revive`, which needs admin.",
    )
    async def ingest(
        self,
        info: Info,
        source: str,
        files: list[StoredFile],
        claims: bool = True,
        revive: bool = False,
        options: ReadOptionsInput | None = None,
    ) -> runs.Run:
        request = domain.IngestRequest(
            source=source,
            files=tuple(domain.StoredFile(**vars(file)) for file in files),
            claims=claims,
            options=read_options(options),
            revives=frozenset(DocumentState if revive else {DocumentState.WITHDRAWN}),
        )
        return await call(info, service.start_ingest, request)

    @strawberry.field(
        graphql_type=Run,
        description="Read again what another reader read, in these documents or all. Needs contributor.",
    )
    async def reread(self, info: Info, documents: list[str] | None = None) -> runs.Run:
        return await call(info, service.start_reread, documents or ())

    @strawberry.field(
        graphql_type=Forgotten,
        description="Withdraw a document from search and claims. Needs reviewer. "
        "With `erase`, which needs admin, also remove its text, quotes and original file.",
    )
    async def forget(self, info: Info, name: str, erase: bool = False) -> domain.Forgotten:
        return await call(info, forgetting.forget, name, erase=erase)

    @strawberry.field(
        graphql_type=Document,
        description="Mark a summary of other documents, which is no independent source. Needs reviewer.",
    )
    async def mark_summary(self, info: Info, name: str, is_summary: bool = True) -> domain.Document:
        return await call(info, copies.mark_summary, name, is_summary)
