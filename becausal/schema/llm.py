"""Settings and types of the optional LLM."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any, Literal, Self

from pydantic import BaseModel, Field, HttpUrl, SecretStr, model_validator
from pydantic_core import PydanticCustomError
from pydantic_settings import BaseSettings, SettingsConfigDict

from becausal.schema.base import Value
from becausal.schema.errors import Unavailable

_DEFAULT_GEMINI_MODEL = "gemini-3.8-flash"
_TOKENS_PRICED = 1_000_000


class Usage(Value):
    input_tokens: int = 0
    output_tokens: int = 0
    """Thinking included, since it is paid for."""

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            input_tokens=self.input_tokens + other.input_tokens,
            output_tokens=self.output_tokens + other.output_tokens,
        )


class LlmSettings(BaseSettings):
    """Only `provider` turns the LLM on. A key that happens to be in the environment does not."""

    model_config = SettingsConfigDict(
        env_prefix="BECAUSAL_LLM_",
        env_ignore_empty=True,
        frozen=True,
        allow_inf_nan=False,
        hide_input_in_errors=True,
        # What an error names when no single setting is at fault.
        title="BECAUSAL_LLM_PROVIDER",
    )

    provider: Literal["gemini", "openai"] | None = None
    model: str | None = None
    base_url: HttpUrl | None = None
    api_key: SecretStr | None = None
    gemini_api_key: SecretStr | None = Field(None, validation_alias="GEMINI_API_KEY")

    timeout_seconds: float = Field(60, gt=0)
    concurrency: int = Field(4, ge=1, le=64)
    context_tokens: int = Field(32_000, ge=8_000)
    requests_per_minute: int = Field(60, ge=1)
    daily_tokens: int = Field(10_000_000, ge=0)
    daily_cost: float | None = Field(None, ge=0)
    input_price: float | None = Field(None, ge=0)
    """For a million tokens, as is `output_price`, in whichever currency `daily_cost` is."""
    output_price: float | None = Field(None, ge=0)
    cache_days: int = Field(30, ge=0, le=3650)

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if self.provider and (missing := self._missing()):
            raise PydanticCustomError("incomplete", "{missing} must be set too", {"missing": missing})
        key = self.key or ""
        if not (key.isascii() and key.isprintable()):
            raise PydanticCustomError("key", "BECAUSAL_LLM_API_KEY holds a character that no key has")
        return self

    def _missing(self) -> str | None:
        priced = self.daily_cost is not None or self.input_price is not None or self.output_price is not None
        needed = {
            "BASE_URL": self.provider == "openai" and not self.base_url,
            "MODEL": self.provider == "openai" and not self.model,
            "API_KEY": self.provider == "gemini" and not self.key,
            "INPUT_PRICE": priced and self.input_price is None,
            "OUTPUT_PRICE": priced and self.output_price is None,
        }
        return " and ".join(f"BECAUSAL_LLM_{name}" for name, lacking in needed.items() if lacking) or None

    @property
    def model_name(self) -> str:
        return self.model or _DEFAULT_GEMINI_MODEL

    @property
    def key(self) -> str | None:
        """Google's own variable is used for Google's own address, and is never sent to another."""
        at_google = self.provider == "gemini" and not self.base_url
        secret = self.api_key or (self.gemini_api_key if at_google else None)
        return secret.get_secret_value().strip() if secret else None

    def cost(self, usage: Usage) -> float | None:
        """None when no prices are set: an unknown cost is not a cost of nothing."""
        if self.input_price is None or self.output_price is None:
            return None
        spent = usage.input_tokens * self.input_price + usage.output_tokens * self.output_price
        return spent / _TOKENS_PRICED


class Fault(StrEnum):
    UNREACHABLE = "unreachable"
    TIMEOUT = "timeout"
    RATE_LIMITED = "rate_limited"
    DENIED = "denied"
    NO_SUCH_MODEL = "no_such_model"
    REFUSED = "refused"
    BLOCKED = "blocked"
    TRUNCATED = "truncated"
    MALFORMED = "malformed"
    OVER_BUDGET = "over_budget"
    NO_BUDGET_RECORD = "no_budget_record"


_EXPLANATIONS = {
    Fault.UNREACHABLE: "The LLM is not answering; check it and BECAUSAL_LLM_BASE_URL.",
    Fault.TIMEOUT: "The LLM did not answer in time; raise BECAUSAL_LLM_TIMEOUT_SECONDS if it is just slow.",
    Fault.RATE_LIMITED: "The LLM's rate limit or quota is used up; see BECAUSAL_LLM_REQUESTS_PER_MINUTE.",
    Fault.DENIED: "The LLM's provider refused the key; check BECAUSAL_LLM_API_KEY.",
    Fault.NO_SUCH_MODEL: "No such LLM was found; check BECAUSAL_LLM_MODEL and BECAUSAL_LLM_BASE_URL.",
    Fault.REFUSED: "The LLM's server refused the request; it may be too long, or need tool calls.",
    Fault.BLOCKED: "The LLM's safety filter blocked the text.",
    Fault.TRUNCATED: "The LLM's reply was cut off at its length limit.",
    Fault.MALFORMED: "The LLM's reply was not in the form asked for; a larger model may do better.",
    Fault.OVER_BUDGET: "Today's LLM budget is spent; raise BECAUSAL_LLM_DAILY_TOKENS or _DAILY_COST.",
    Fault.NO_BUDGET_RECORD: "Redis, which keeps the LLM's budget, is not answering; run `becausal doctor`.",
}


class LlmFailure(Unavailable):
    """The only error that asking an LLM raises.

    Its message is ours. A server's own may repeat the request or the key, so it is never kept.
    """

    def __init__(self, fault: Fault, retry_after: float | None = None) -> None:
        super().__init__(_EXPLANATIONS[fault])
        self.fault = fault
        self.retry_after = retry_after


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    arguments: type[BaseModel]


class ToolCall(Value):
    id: str
    name: str
    arguments: dict[str, Any]
    """As the model wrote them: not yet checked."""


class Message(Value):
    role: Literal["user", "assistant", "tool"]
    text: str = ""
    calls: tuple[ToolCall, ...] = ()
    answers: ToolCall | None = None
    """The call whose result this is."""
    native: dict[str, Any] | None = None
    """The reply in its provider's form. It goes back as it came, since it may carry signed reasoning."""


class LlmStatus(Value):
    engine: str
    requests_per_minute: int
    tokens_today: int
    daily_tokens: int
    cost_today: float | None
    daily_cost: float | None


class PromptVersion(Value):
    id: str
    name: str
    version: int
    instructions: str
    reply_schema: str
    first_used_at: datetime


class Estimate(Value):
    """What reading a document's claims would ask of the LLM."""

    document: str
    status: str
    error: str | None = None
    passages: int = 0
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float | None = 0.0
