"""Settings and types of search."""

from pydantic_settings import BaseSettings, SettingsConfigDict

DEFAULT_RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2"
DEFAULT_NLI = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"


class RetrievalSettings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="BECAUSAL_", env_ignore_empty=True, frozen=True)

    embedder: str = "ibm-granite/granite-embedding-30m-english"
    reranker: str = DEFAULT_RERANKER
    nli: str = DEFAULT_NLI
