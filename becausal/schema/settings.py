"""Settings, read from the environment. Each capability keeps its own next to its types."""

from collections.abc import Iterable
from pathlib import Path

from pydantic import AliasChoices, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from becausal.schema.enrichment import EnrichmentSettings
from becausal.schema.limits import Limits
from becausal.schema.llm import LlmSettings
from becausal.schema.nudges import NudgeSettings
from becausal.schema.research import ResearchSettings
from becausal.schema.retrieval import RetrievalSettings
from becausal.schema.serving import HttpSettings, OidcSettings
from becausal.schema.tuning import TuningSettings


def _named(field: str) -> AliasChoices:
    """Connection settings keep the names that Neo4j's and Redis's own tools use."""
    return AliasChoices(field, field.upper())


class Settings(BaseSettings):
    """What the API and the worker need. The local stack passes the connections that it made."""

    model_config = SettingsConfigDict(env_prefix="BECAUSAL_", env_ignore_empty=True, frozen=True)

    neo4j_uri: str = Field(validation_alias=_named("neo4j_uri"))
    neo4j_username: str = Field("neo4j", validation_alias=_named("neo4j_username"))
    neo4j_password: SecretStr = Field(SecretStr(""), validation_alias=_named("neo4j_password"))
    neo4j_database: str | None = Field(None, validation_alias=_named("neo4j_database"))
    redis_url: SecretStr = Field(validation_alias=_named("redis_url"))

    files_url: str
    """Where original files are kept: a folder, or any fsspec address such as s3://bucket/prefix."""
    admin_token_file: Path | None = None
    """Holds the first administrator's token, which the API registers when it starts."""
    lease_seconds: float = Field(20, gt=0)
    """How long a silent worker keeps a run before another may take it."""
    stale_days: int = Field(365, gt=0)
    """An answer escalates when its model's approval, or its newest evidence, is older than this."""

    http: HttpSettings = Field(default_factory=HttpSettings)
    oidc: OidcSettings = Field(default_factory=OidcSettings)
    enrichment: EnrichmentSettings = Field(default_factory=EnrichmentSettings)
    limits: Limits = Field(default_factory=Limits)
    llm: LlmSettings = Field(default_factory=LlmSettings)
    nudges: NudgeSettings = Field(default_factory=NudgeSettings)
    research: ResearchSettings = Field(default_factory=ResearchSettings)
    retrieval: RetrievalSettings = Field(default_factory=RetrievalSettings)
    tuning: TuningSettings = Field(default_factory=TuningSettings)


def explained(error: ValidationError, variables: Iterable[str]) -> str:
    """An error names the field, which is the variable's name less its prefix."""
    first = error.errors()[0]
    field = "_".join(map(str, first["loc"])).upper()
    typed = min((name for name in variables if field and name.endswith(field)), key=len, default=field)
    why = first["msg"].removeprefix("Value error, ").rstrip(".")
    return f"The setting {typed or error.title} is wrong: {why}. Correct or unset it."
