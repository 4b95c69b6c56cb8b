"""What every request passes before any route sees it: the Host check, the rate limit and the body limit."""

import asyncio
import ipaddress
from contextlib import suppress
from typing import cast
from urllib.parse import urlsplit

from redis import RedisError
from starlette.datastructures import Headers
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from becausal.schema.base import content_hash
from becausal.schema.errors import InvalidInput, Unavailable
from becausal.server.bearer import token_of
from becausal.server.refusals import refusal
from becausal.server.watching import PAGES, is_probe, surface_of
from becausal.web.signing_in import cookie
from becausal.workspace import Workspace

_REQUESTS = "becausal:requests:"
_STREAMED = "/restore"
"""It is read only after an admin has signed in, and goes to disk, so it may be of any size."""
_POLICY_VIOLATION = 1008


class _TooLarge(BaseException):
    """No route's handler of errors may take this for a fault of its own."""


class Guards:
    def __init__(self, app: ASGIApp, ws: Workspace) -> None:
        self._app, self._ws = app, ws
        self._hosts = ws.settings.http.host_names
        self._megabytes = ws.settings.limits.largest_request_mb

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
        elif refused := await self._refusal(scope):
            if scope["type"] == "websocket":
                await send({"type": "websocket.close", "code": _POLICY_VIOLATION})
            else:
                await refused(scope, receive, send)
        elif scope["type"] == "http" and scope["path"] != _STREAMED:
            await self._bounded(scope, receive, send)
        else:
            await self._app(scope, receive, send)

    async def _refusal(self, scope: Scope) -> Response | None:
        headers = Headers(scope=scope)
        if not self._is_ours(headers.get("host", "")):
            why = "This server does not answer to that name; an admin can add it to BECAUSAL_ALLOWED_HOSTS."
            return refusal(InvalidInput(why), 421)
        length = headers.get("content-length", "")
        if scope["path"] != _STREAMED and length.isdecimal() and int(length) > self._megabytes * 1_000_000:
            return self._too_large()
        if not is_probe(scope) and (wait := await asyncio.to_thread(self._wait, _sender(self._ws, scope))):
            most = self._ws.settings.limits.requests_per_minute
            why = f"That is more than {most:,} requests in a minute; try again in {wait} seconds."
            return refusal(Unavailable(why), 429, wait)
        return None

    def _is_ours(self, header: str) -> bool:
        """A page elsewhere can point its own name at this machine, but that name is never an address."""
        with suppress(ValueError):
            host = urlsplit(f"//{header}").hostname or ""
            return "@" not in header and (host in self._hosts or ipaddress.ip_address(host) is not None)
        return False

    def _wait(self, sender: str) -> int:
        """Seconds until this sender may ask again. With Redis down nobody is counted, so reading goes on."""
        minute, second = divmod(int(self._ws.clock.now().timestamp()), 60)
        key = f"{_REQUESTS}{minute}:{content_hash(sender)[:32]}"
        with suppress(RedisError), self._ws.redis.pipeline() as pipeline:
            count, _ = pipeline.incr(key).expire(key, 120).execute()  # type: ignore[union-attr]
            return 60 - second if count > self._ws.settings.limits.requests_per_minute else 0
        return 0

    async def _bounded(self, scope: Scope, receive: Receive, send: Send) -> None:
        """A chunked body states no length, so it is counted as it comes."""
        size, replying = 0, False

        async def counted() -> Message:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            if size > self._megabytes * 1_000_000:
                raise _TooLarge
            return message

        async def noted(message: Message) -> None:
            nonlocal replying
            replying = True
            await send(message)

        try:
            await self._app(scope, counted, noted)
        except* _TooLarge:
            if not replying:
                await self._too_large()(scope, receive, send)

    def _too_large(self) -> Response:
        why = (
            f"The request is over {self._megabytes} MB; send less at once, or raise BECAUSAL_MAX_REQUEST_MB."
        )
        return refusal(InvalidInput(why), 413)


def _sender(ws: Workspace, scope: Scope) -> str:
    """Known by what signs it in here. By anything else, it could change its name at each request."""
    request = cast(Request, HTTPConnection(scope))
    secret = cookie(ws, request) if surface_of(scope) == PAGES else token_of(request)
    return secret or (scope.get("client") or ("",))[0]
