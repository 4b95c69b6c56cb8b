"""What a backup says of itself."""

from datetime import datetime

from pydantic import ConfigDict

from becausal.schema.base import Value

FORMAT = 1
SIGNATURE = b"becausal-backup sha256:"
"""Begins the zip file's comment. The hash that follows ends the file, and is of all that comes before it."""
HASH_LENGTH = 64


class Manifest(Value):
    model_config = ConfigDict(extra="ignore")

    format: int
    release: str
    made_at: datetime
    embedder: str
    migrations: list[str]
    head: str
    """Of the audit ledger."""
    nodes: int
    relationships: int
    files: int
