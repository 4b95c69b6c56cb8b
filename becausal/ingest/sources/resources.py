"""The resources of an MCP server, over HTTP. Each is named by its URI."""

import base64
import mimetypes
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from functools import partial

import httpx2
from anyio.from_thread import BlockingPortal, start_blocking_portal
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from mcp.types import Resource, TextResourceContents

from becausal.ingest.sources.listing import FetchFailed, Listed, secret_of
from becausal.schema.errors import InvalidInput, Unavailable
from becausal.schema.file_names import is_readable
from becausal.schema.sources import Connection

_SECONDS_A_REQUEST = 60
_MOST_PAGES = 10_000
_SUFFIXES = {
    "text/markdown": ".md",
    "text/x-rst": ".rst",
    "application/x-ndjson": ".jsonl",
    "application/json": ".txt",
}


def check(connection: Connection) -> None:
    if not connection.location.startswith(("http://", "https://")):
        raise InvalidInput("Give an MCP server by its http:// or https:// address.")


def list_files(connection: Connection) -> Iterator[Listed]:
    """A file can be fetched only until the next one is asked for, while the session is open."""
    token = secret_of(connection)
    try:
        with (
            start_blocking_portal() as portal,
            portal.wrap_async_context_manager(session(connection.location, token)) as client,
        ):
            for resource in portal.call(_resources, client):
                if is_readable(name := _name(resource)):
                    yield Listed(
                        name, partial(_read, portal, client, str(resource.uri)), size=resource.size or 0
                    )
    except Exception as error:
        raise Unavailable(f"The MCP server's resources cannot be listed ({cause_of(error)})") from error


@asynccontextmanager
async def session(url: str, token: str | None, seconds: float = _SECONDS_A_REQUEST) -> AsyncIterator[Client]:
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    async with (
        httpx2.AsyncClient(headers=headers, timeout=seconds) as http,
        Client(streamable_http_client(url, http_client=http), read_timeout_seconds=seconds) as client,
    ):
        yield client


async def _resources(client: Client) -> list[Resource]:
    found: dict[str, Resource] = {}
    cursor = None
    for _ in range(_MOST_PAGES):
        page = await client.list_resources(cursor=cursor)
        found |= {str(resource.uri): resource for resource in page.resources}
        if not (cursor := page.next_cursor):
            return list(found.values())
    raise OverflowError("the list never ends")


def _name(resource: Resource) -> str:
    """The reader is chosen by the suffix, so one is added where the URI has none."""
    uri = str(resource.uri)
    kind = (resource.mime_type or "text/plain").partition(";")[0].strip()
    return uri if is_readable(uri) else uri + (_SUFFIXES.get(kind) or mimetypes.guess_extension(kind) or "")


def _read(portal: BlockingPortal, client: Client, uri: str) -> bytes:
    try:
        parts = portal.call(client.read_resource, uri).contents
        return b"\n\n".join(
            part.text.encode() if isinstance(part, TextResourceContents) else base64.b64decode(part.blob)
            for part in parts
        )
    except Exception as error:
        raise FetchFailed(f"The MCP server did not give it ({cause_of(error)}).") from error


def cause_of(error: BaseException) -> str:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    return f"{type(error).__name__}: {error}"[:200]
