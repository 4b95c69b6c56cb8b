"""Finding passages, and checking a statement against them."""

import datetime as dt

import strawberry

from becausal.gql.areas.evidence import Evidence
from becausal.gql.context import Info, call, described, expose
from becausal.reasoning.retrieval.search import search
from becausal.reasoning.retrieval.verify import verify
from becausal.schema import retrieval as domain
from becausal.schema.retrieval import Route, Verdict

expose(Route, "How a search goes: across all passages, through the outlines of a few documents, or both.")
expose(Verdict, "What the documents say of a statement.")


@strawberry.input(description="Which documents may answer. They apply before the best results are chosen.")
class SearchFilter:
    document: str | None = described("A document's name, full path or id.", default=None)
    source: str | None = described("A source's name, or the last parts of its path.", default=None)
    since: dt.date | None = described("The earliest date. Leaves out undated documents.", default=None)
    until: dt.date | None = described("The latest date. Leaves out undated documents.", default=None)


def _filters(given: SearchFilter | None) -> domain.Filters:
    return domain.Filters(**vars(given)) if given else domain.Filters()


@strawberry.type(description="How one result was found.")
class SearchTrace:
    method: Route = described("`broad` or `navigate`.")
    engine: str = described("The indexes and models that chose it.")
    score: float = described("Its fused score, which means nothing outside this search.")
    similarity: float | None = described("The cosine between it and the query.")
    keyword_score: float | None = described("Its BM25 score, if the keywords found it.")
    rerank_score: float | None = described("The reranker's logit, if that read it.")


@strawberry.type(description="One result: a quote, where it stands, and how it was found.")
class EvidenceBundle:
    evidence: Evidence = described("The quote and its place.")
    hash: str = described("The SHA-256 of the quote.")
    found: SearchTrace = described("How it was found.")
    independent_source: str | None = described("Equal for copies of one text; null for a summary.")


@strawberry.type(description="The results of a search, best first.")
class SearchResult:
    route: Route = described("The way that the search went.")
    reason: str = described("Why it went that way.")
    bundles: list[EvidenceBundle] = described("The results.")
    notices: list[str] = described("Fallbacks, and parts of the request that could not be met.")


@strawberry.type(description="A sentence that supports or contradicts a statement.")
class DecidingSentence:
    evidence: Evidence = described("The sentence and its place.")
    stance: Verdict = described("`supports` or `contradicts`.")
    strength: float = described("From 0.5 to 1. It ranks the sentences, and is not a calibrated probability.")


@strawberry.type(description="Whether the documents support a statement.")
class Verification:
    verdict: Verdict = described("`contested` when some support it and some contradict it.")
    findings: list[DecidingSentence] = described("The deciding sentences, strongest first.")
    passages_read: int = described("How many of the nearest passages were read.")
    engine: str = described("The models that judged.")


@strawberry.type
class Query:
    @strawberry.field(
        graphql_type=SearchResult,
        description="The passages that best answer any text. Without `route`, the router chooses one.",
    )
    async def search(
        self,
        info: Info,
        text: str,
        top: int = 5,
        filter: SearchFilter | None = None,
        route: Route | None = None,
        rerank: bool = False,
    ) -> domain.SearchResult:
        request = domain.SearchRequest(
            text=text, top=top, filters=_filters(filter), route=route, rerank=rerank
        )
        return await call(info, search, request)

    @strawberry.field(graphql_type=Verification, description="Check one statement against the documents.")
    async def verify(self, info: Info, text: str, filter: SearchFilter | None = None) -> domain.Verification:
        return await call(info, verify, text, _filters(filter))
