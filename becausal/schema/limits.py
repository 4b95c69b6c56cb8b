"""How large an input may be. Past a limit the refusal is quick."""

from pydantic_settings import BaseSettings, SettingsConfigDict


class Limits(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="BECAUSAL_MAX_", env_ignore_empty=True, frozen=True)

    file_mb: int = 100
    unpacked_mb: int = 500
    pages: int = 3000
    rows: int = 1_000_000
    """Rows of a table, or records of a JSON Lines file."""
    cells: int = 10_000_000
