"""The PageIndex MCP service. It is sent a file's name, and never the file or the query."""

import itertools

import anyio
import httpx2
from mcp import Client
from mcp.client.oauth import AuthorizationRequiredError, FileOAuthStore, OAuthApp
from mcp.client.streamable_http import streamable_http_client
from mcp.types import TextContent
from pydantic import BaseModel, ValidationError

from becausal.reasoning.retrieval.pageindex.tree import Node
from becausal.schema.errors import Unavailable
from becausal.schema.retrieval import PageIndexSettings


class _Part(BaseModel):
    structure: list[Node] | Node
    total_parts: int = 1


def tree_from_service(file_name: str, settings: PageIndexSettings) -> list[Node]:
    try:
        return anyio.run(_fetch, file_name, settings)
    except Exception as error:  # The client wraps whatever went wrong in groups of its own.
        raise Unavailable(_explain(error)) from error


async def _fetch(file_name: str, settings: PageIndexSettings) -> list[Node]:
    nodes: list[Node] = []
    with anyio.fail_after(settings.timeout_seconds):
        async with (
            _signed_in(settings) as http,
            Client(streamable_http_client(settings.url, http_client=http)) as client,
        ):
            for number in itertools.count(1):
                part = await _part(client, file_name, number)
                nodes += part.structure if isinstance(part.structure, list) else [part.structure]
                if number >= part.total_parts:
                    break
    return nodes


async def _part(client: Client, file_name: str, number: int) -> _Part:
    reply = await client.call_tool("get_document_structure", {"doc_name": file_name, "part": number})
    if reply.is_error:
        raise Unavailable(f"it has no finished document named {file_name}; upload the file there")
    return _Part.model_validate_json(
        "".join(block.text for block in reply.content if isinstance(block, TextContent))
    )


def _signed_in(settings: PageIndexSettings) -> httpx2.AsyncClient:
    if settings.api_key:
        headers = {"Authorization": f"Bearer {settings.api_key.get_secret_value()}"}
        return httpx2.AsyncClient(headers=headers, timeout=settings.timeout_seconds)
    # The SDK refreshes the access token, and keeps a rotated refresh token where every process finds it.
    app = OAuthApp("Becausal", store=FileOAuthStore(settings.login_folder, encryption_key=None))
    return httpx2.AsyncClient(auth=app.auth(settings.url, user_id="local"), timeout=settings.timeout_seconds)


def _explain(error: BaseException) -> str:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    match error:
        case Unavailable():
            return str(error)
        case AuthorizationRequiredError():
            return "nobody is signed in; run `becausal pageindex login`, or set PAGEINDEX_API_KEY"
        case ValidationError():
            return "its reply was not a section tree"
        case TimeoutError() | httpx2.TimeoutException():
            return "it took too long; raise BECAUSAL_PAGEINDEX_TIMEOUT_SECONDS"
    return f"the call failed with {type(error).__name__}; check BECAUSAL_PAGEINDEX_URL and PAGEINDEX_API_KEY"
