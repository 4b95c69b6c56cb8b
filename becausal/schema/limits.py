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
    request_mb: int | None = None
    requests_per_minute: int = 6000
    """For each token, across all API processes."""

    @property
    def largest_request_mb(self) -> int:
        """By default there is room for the largest file, which grows by a third when it is sent."""
        return self.request_mb or max(self.file_mb, 100) * 3 // 2
