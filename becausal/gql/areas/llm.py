"""The LLM, its prompts, and what an ingest would cost."""

import datetime as dt

import strawberry
from strawberry.scalars import Base64

from becausal.gql.areas.documents import ReadOptionsInput, read_options
from becausal.gql.context import Info, call, described
from becausal.gql.registry import node_type
from becausal.ingest.estimate import estimate_ingest
from becausal.schema import llm as domain
from becausal.schema.base import content_hash
from becausal.schema.ingest import DocumentState, IngestRequest, StoredFile
from becausal.workspace import llm as service


@strawberry.type(description="The configured LLM. Its limits are shared by all workers; a day is UTC's.")
class Llm:
    engine: str = described("Its provider and model.")
    requests_per_minute: int = described("The rate limit.")
    tokens_today: int = described("Tokens used today, with those set aside for calls in flight.")
    daily_tokens: int = described("The most tokens in a day.")
    cost_today: float | None = described("What they cost; null unless prices are set.")
    daily_cost: float | None = described("The most to spend in a day, if that is set.")


@node_type(description="One wording of a prompt that has been sent to an LLM.")
class PromptVersion:
    id: strawberry.ID = described("The label that spans and the names of readers carry.")
    name: str = described("What it is for.")
    version: int = described("Its number.")
    instructions: str = described("Its text.")
    reply_schema: str = described("The JSON Schema of its reply.")
    first_used_at: dt.datetime = described("When it was first sent.")


@strawberry.type(description="What taking one document in would do.")
class IngestEstimate:
    document: str = described("Its name.")
    status: str = described("The status that it would get: added, updated, unchanged or failed.")
    error: str | None = described("Why it would fail.")
    passages: int = described("Its passages; 0 if it is unchanged.")
    calls: int = described("Calls to the LLM: none for a passage already read or cached.")
    input_tokens: int = described("Estimated from the size of the requests.")
    output_tokens: int = described("A rough guess, which leaves out a model's thinking.")
    cost: float | None = described("At the configured prices; null if calls are needed and none are set.")


@strawberry.type
class Query:
    @strawberry.field(graphql_type=Llm | None, description="The LLM, or null if none is configured.")
    async def llm(self, info: Info) -> domain.LlmStatus | None:
        return await call(info, service.llm_status)

    @strawberry.field(graphql_type=list[PromptVersion], description="The prompts sent so far, by name.")
    async def prompts(self, info: Info) -> list[domain.PromptVersion]:
        return await call(info, service.list_prompts)

    @strawberry.field(
        graphql_type=list[IngestEstimate],
        description="What `ingest` would do with a file, storing nothing. Needs contributor.",
    )
    async def estimate_ingest(
        self,
        info: Info,
        source: str,
        name: str,
        content: Base64,
        claims: bool = True,
        revive: bool = False,
        options: ReadOptionsInput | None = None,
    ) -> list[domain.Estimate]:
        request = IngestRequest(
            source=source,
            files=(StoredFile(name=name, hash=content_hash(content)),),
            claims=claims,
            options=read_options(options),
            revives=frozenset({DocumentState.WITHDRAWN, *([DocumentState.ERASED] if revive else [])}),
        )
        return await call(info, estimate_ingest, request, content)
