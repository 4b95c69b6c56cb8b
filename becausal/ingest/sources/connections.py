"""Checks a connection before it is saved, and lists the files behind it."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from importlib import import_module
from typing import Protocol, cast

from croniter import CroniterError, croniter

from becausal.ingest.sources.listing import Listed
from becausal.schema.errors import InvalidInput
from becausal.schema.sources import SECRET_PREFIX, Connection, SourceKind

_CREDENTIAL = re.compile(
    r"://[^/@]*:[^@]*@|^https?://[^/]*@|[?&;][\w.-]*(?:pass|pwd|secret|token|key|sig)[\w.-]*(?:=|%3D)|pwd%3D",
    re.I,
)
_MODULES = {
    SourceKind.FOLDER: "folder",
    SourceKind.S3: "bucket",
    SourceKind.SQL: "database",
    SourceKind.MCP: "resources",
}
_APPLIES_TO = {
    "query": {SourceKind.SQL},
    "endpoint": {SourceKind.S3},
    "secret_env": {SourceKind.SQL, SourceKind.MCP},
}


class _Kind(Protocol):
    def check(self, connection: Connection) -> None: ...

    def list_files(self, connection: Connection) -> Iterator[Listed]: ...


def _kind(connection: Connection) -> _Kind:
    # Imported on demand: most stores never need SQLAlchemy or an MCP client.
    return cast(_Kind, import_module(f"{__package__}.{_MODULES[connection.kind]}"))


def list_files(connection: Connection) -> Iterator[Listed]:
    return _kind(connection).list_files(connection)


def check(connection: Connection) -> None:
    addresses = (
        [] if connection.kind is SourceKind.FOLDER else [connection.location, connection.endpoint or ""]
    )
    if any(_CREDENTIAL.search(address) for address in addresses):
        raise InvalidInput(
            "The address holds a credential, and those are never stored; "
            f"put it in a {SECRET_PREFIX}… variable, and name that with --secret-env."
        )
    if connection.secret_env and not re.fullmatch(rf"{SECRET_PREFIX}\w+", connection.secret_env):
        raise InvalidInput(f"--secret-env takes the name of a variable that begins with {SECRET_PREFIX}.")
    for field, kinds in _APPLIES_TO.items():
        if getattr(connection, field) and connection.kind not in kinds:
            raise InvalidInput(f"--{field.replace('_', '-')} does not apply to a {connection.kind} source.")
    _kind(connection).check(connection)


def next_time(schedule: str, after: datetime) -> datetime:
    """Schedules are five-field cron lines, or words such as @daily, in UTC."""
    try:
        if len(schedule.split()) > 5:
            raise CroniterError
        following: datetime = croniter(schedule, after.astimezone(UTC)).get_next(datetime)
    except CroniterError:
        raise InvalidInput(
            f"{schedule[:80]!r} is not a schedule; write '0 6 * * *' or @hourly, say."
        ) from None
    return following
