"""How large an input may be. Past a limit the refusal is quick."""

from pydantic_settings import BaseSettings, SettingsConfigDict


class Limits(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="BECAUSAL_MAX_", env_ignore_empty=True, frozen=True)

    file_mb: int = 100
    unpacked_mb: int = 500
    pages: int = 3000
