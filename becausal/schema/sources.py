"""Places that the server reads documents from, by hand or on a schedule."""

from datetime import datetime
from enum import StrEnum

from pydantic import Field

from becausal.schema.base import Value
from becausal.schema.documents import ReadOptions
from becausal.schema.ingest import LONGEST_NAME

SECRET_PREFIX = "BECAUSAL_SOURCE_"
"""Only such variables may be named as a source's secret, so no other secret can be sent to a source."""


class SourceKind(StrEnum):
    FOLDER = "folder"
    S3 = "s3"
    SQL = "sql"
    MCP = "mcp"


class Connection(Value):
    """How to reach a source. It never holds a credential."""

    kind: SourceKind
    location: str = Field(min_length=1, max_length=LONGEST_NAME)
    query: str | None = None
    endpoint: str | None = None
    """The address of an S3 service other than Amazon's."""
    secret_env: str | None = None
    """The worker's environment variable that holds the database's password or the MCP server's token."""
    schedule: str | None = None
    claims: bool = True
    options: ReadOptions = ReadOptions()


class Source(Value):
    id: str
    name: str
    document_count: int
    connection: Connection | None = None
    """None for a source whose files are uploaded."""
    next_sync_at: datetime | None = None
