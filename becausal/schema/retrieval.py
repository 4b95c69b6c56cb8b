"""Settings and types of search and of verification."""

import datetime as dt
from enum import StrEnum
from pathlib import Path
from typing import Literal

from pydantic import AliasChoices, Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict

from becausal.schema.base import Value, content_hash
from becausal.schema.evidence import Evidence

DEFAULT_RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2"
DEFAULT_NLI = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
MOST_RESULTS = 200


class PageIndexSettings(BaseSettings):
    """How to reach the PageIndex MCP service. With no key, the OAuth tokens in `login_folder` are used."""

    model_config = SettingsConfigDict(env_prefix="BECAUSAL_PAGEINDEX_", env_ignore_empty=True, frozen=True)

    url: str = "https://api.pageindex.ai/mcp"
    api_key: SecretStr | None = Field(None, validation_alias=AliasChoices("api_key", "PAGEINDEX_API_KEY"))
    login_folder: Path = Path("~/.config/becausal/pageindex")
    timeout_seconds: float = Field(120, gt=0)


class RetrievalSettings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="BECAUSAL_", env_ignore_empty=True, frozen=True)

    embedder: str = "ibm-granite/granite-embedding-30m-english"
    reranker: str = DEFAULT_RERANKER
    nli: str = DEFAULT_NLI
    outlines: Literal["builtin", "pageindex-sdk", "pageindex-mcp"] = "builtin"
    """Who supplies the section tree of a PDF when search navigates it."""
    search_cache_seconds: int = Field(600, ge=0)
    """How long a result is kept, if the graph does not change first."""
    pageindex: PageIndexSettings = Field(default_factory=PageIndexSettings)


class Filters(Value):
    """Which documents may answer. A date filter leaves out documents whose date is unknown."""

    document: str | None = None
    source: str | None = None
    since: dt.date | None = None
    until: dt.date | None = None


class Route(StrEnum):
    BROAD = "broad"
    NAVIGATE = "navigate"
    BROAD_THEN_NAVIGATE = "broad_then_navigate"


class SearchRequest(Value):
    text: str
    top: int = 10
    filters: Filters = Filters()
    route: Route | None = None
    """Left out, the router chooses."""
    rerank: bool = False


class Trace(Value):
    """How one result was found."""

    method: Route
    engine: str
    """The models and back ends that chose it."""
    score: float
    """Orders the results of one search, and means nothing across searches."""
    similarity: float | None = None
    keyword_score: float | None = None
    rerank_score: float | None = None


class Bundle(Value):
    evidence: Evidence
    found: Trace
    independent_source: str | None = None
    """Equal for copies of one text, and absent for a summary of other documents."""

    @property
    def hash(self) -> str:
        return content_hash(self.evidence.quote)


class SearchResult(Value):
    route: Route
    reason: str
    bundles: tuple[Bundle, ...] = ()
    notices: tuple[str, ...] = ()
    """Fallbacks, and parts of the request that could not be met."""

    @property
    def evidence(self) -> list[Evidence]:
        return [bundle.evidence for bundle in self.bundles]


class Verdict(StrEnum):
    SUPPORTS = "supports"
    CONTRADICTS = "contradicts"
    CONTESTED = "contested"
    NEUTRAL = "neutral"


class Finding(Value):
    """A sentence that bears on a statement."""

    evidence: Evidence
    stance: Verdict
    strength: float
    """From 0 to 1. It ranks findings, and is no calibrated probability."""


class Verification(Value):
    verdict: Verdict
    findings: tuple[Finding, ...] = ()
    """The deciding sentences, strongest first. A neutral verdict has none."""
    passages_read: int = 0
    engine: str
