"""Settings and types of search."""

from pydantic_settings import BaseSettings, SettingsConfigDict


class RetrievalSettings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="BECAUSAL_", env_ignore_empty=True, frozen=True)

    embedder: str = "sentence-transformers/all-MiniLM-L6-v2"
