"""An LLM's commentary on a decision, which is kept apart from its author's words."""

from datetime import datetime
from enum import StrEnum

from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict

from becausal.schema.base import Value


class EnrichmentMode(StrEnum):
    NEVER = "never"
    HYBRID = "hybrid"
    ALWAYS = "always"


class EnrichmentSettings(BaseSettings):
    """Off until asked for: a decision's inputs may hold more than its owners meant an LLM to see."""

    model_config = SettingsConfigDict(
        env_prefix="BECAUSAL_ENRICHMENT_", env_ignore_empty=True, frozen=True, allow_inf_nan=False
    )

    mode: EnrichmentMode = EnrichmentMode.NEVER
    types: str = "exception,approval,synthesis"
    """The decision types that hybrid mode enriches."""
    timeout_seconds: float = Field(30, ge=1, le=300)
    daily_count: int = Field(1000, ge=0)
    daily_cost: float | None = Field(None, ge=0)

    @property
    def chosen_types(self) -> list[str] | None:
        """None means every type."""
        if self.mode is EnrichmentMode.ALWAYS:
            return None
        names = ("_".join(name.lower().replace("-", " ").split()) for name in self.types.split(","))
        return [name for name in names if name and self.mode is EnrichmentMode.HYBRID]


class CommentaryLevel(StrEnum):
    LOW = "low"
    MEDIUM = "medium"
    HIGH = "high"


class Factor(Value):
    factor: str
    impact: CommentaryLevel
    reasoning: str


class WeighedAlternative(Value):
    option: str
    pros: list[str] = Field(default_factory=list)
    cons: list[str] = Field(default_factory=list)
    why_not: str


class Commentary(Value):
    deeper_rationale: str
    factors: list[Factor] = Field(default_factory=list)
    risk: CommentaryLevel
    risks: list[str] = Field(default_factory=list)
    mitigation: str = ""
    alternatives: list[WeighedAlternative] = Field(default_factory=list)
    confidence: CommentaryLevel
    """The LLM's own, which nothing has checked."""
    dropped: int = 0
    """Statements left out because they gave a number that the decision does not hold."""


class EnrichmentState(StrEnum):
    PENDING = "pending"
    DONE = "done"
    FAILED = "failed"


class Enrichment(Value):
    id: str
    decision_id: str
    state: EnrichmentState
    commentary: Commentary | None = None
    error: str | None = None
    engine: str
    attempts: int
    cost: float | None = None
    tried_at: datetime


class EnrichmentStatus(Value):
    mode: EnrichmentMode
    types: list[str] | None
    count_today: int
    daily_count: int
    cost_today: float | None
    daily_cost: float | None
    obstacle: str | None
    """Why nothing is being enriched now."""
