"""Settings and types of the optional LLM."""

from pydantic_settings import BaseSettings, SettingsConfigDict


class LlmSettings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="BECAUSAL_LLM_", env_ignore_empty=True, frozen=True)

    provider: str | None = None
