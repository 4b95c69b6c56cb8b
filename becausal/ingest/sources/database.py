"""A read-only SQL query. Each row is a document, named by its `id` column."""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import sqlalchemy
from sqlalchemy.exc import ArgumentError, NoSuchModuleError, SQLAlchemyError

from becausal.ingest.sources.listing import Listed, secret_of
from becausal.schema.errors import InvalidInput, Unavailable
from becausal.schema.sources import Connection

_SELECT = re.compile(r"(?:\s|\(|--[^\n]*\n|/\*.*?\*/)*+(select|with)\b", re.I | re.S)
_STRINGS_AND_COMMENTS = re.compile(r"'(?:[^']|'')*'|\"[^\"]*\"|--[^\n]*|/\*.*?\*/", re.S)
# Where a database has no such mode, the transaction is still rolled back.
_READ_ONLY = {
    "sqlite": "PRAGMA query_only = ON",
    "postgresql": "SET TRANSACTION READ ONLY",
    "oracle": "SET TRANSACTION READ ONLY",
    "mysql": "START TRANSACTION READ ONLY",
    "mariadb": "START TRANSACTION READ ONLY",
}
_OWN_COLUMNS = ("id", "title", "date", "is_summary")


def check(connection: Connection) -> None:
    query = connection.query or ""
    if not _SELECT.match(query) or ";" in _STRINGS_AND_COMMENTS.sub("", query).strip().rstrip(";"):
        raise InvalidInput("A SQL source needs --query, with one SELECT statement.")
    try:
        sqlalchemy.create_engine(connection.location).dispose()
    except ImportError as error:
        raise InvalidInput(f"This database needs its driver; install {error.name} beside Becausal.") from None
    except (ArgumentError, NoSuchModuleError, ValueError):
        raise InvalidInput(
            "That is not a database's address; write postgresql://USER@HOST/NAME, say."
        ) from None


def list_files(connection: Connection) -> Iterator[Listed]:
    seen: set[str] = set()
    for row in rows_of(connection):
        record = _record(row)
        if record["id"] in seen:
            raise InvalidInput(f"Two rows have the id {record['id'][:80]!r}; select an id that is unique.")
        seen.add(record["id"])
        line = json.dumps(record, default=str).encode()
        yield Listed(f"{record['id']}.jsonl", line.__bytes__, size=len(line))


def rows_of(connection: Connection) -> Iterator[Mapping[Any, Any]]:
    url = sqlalchemy.make_url(connection.location).set(password=secret_of(connection))
    if url.get_backend_name() == "sqlite" and not Path(url.database or "").is_file():
        raise Unavailable(f"There is no database at {url.database}")  # Connecting would create it.
    try:
        with sqlalchemy.create_engine(url, poolclass=sqlalchemy.NullPool).connect() as session:
            if guard := _READ_ONLY.get(url.get_backend_name()):
                session.exec_driver_sql(guard)
            verbatim = session.execution_options(no_parameters=True, yield_per=1000)
            yield from verbatim.exec_driver_sql((connection.query or "").strip().rstrip(";")).mappings()
    except SQLAlchemyError as error:
        cause = str(getattr(error, "orig", None) or type(error).__name__).strip().split("\n")[0]
        raise Unavailable(f"The query failed ({cause})") from error


def _record(row: Mapping[Any, Any]) -> dict[str, Any]:
    columns = {str(name).lower(): value for name, value in row.items() if value is not None}
    if not str(columns.get("id", "")).strip():
        raise InvalidInput("Each row needs an `id`; select a column that is never null AS id.")
    rest = {name: value for name, value in columns.items() if name not in _OWN_COLUMNS}
    lines = (f"{name}: {value}" for name, value in rest.items() if not isinstance(value, bytes | memoryview))
    text = str(rest["text"]) if "text" in rest else "\n\n".join(lines)
    own = {name: columns[name] for name in _OWN_COLUMNS if name in columns}
    return own | {"id": str(columns["id"]).strip(), "text": text or str(own.get("title", ""))}
