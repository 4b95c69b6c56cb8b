"""Traces, times and counts each request."""

import logging
import time

from opentelemetry.trace import SpanKind
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from becausal.runtime import metrics, tracing
from becausal.server.refusals import code_of

_log = logging.getLogger(__name__)
PAGES = "pages"
_SURFACES = ("graphql", "mcp", "signals", "backup", "restore")


def is_probe(scope: Scope) -> bool:
    return _root(scope) in ("health", "metrics")


def surface_of(scope: Scope) -> str:
    return root if (root := _root(scope)) in _SURFACES else PAGES


def _root(scope: Scope) -> str:
    return str(scope["path"]).lstrip("/").partition("/")[0]


class Watching:
    """A path can hold a user's text or a sign-in code, so only the surface that it belongs to is recorded."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or is_probe(scope):
            await self._app(scope, receive, send)
            return
        surface = surface_of(scope)
        began, parent = time.perf_counter(), Headers(scope=scope).get("traceparent")
        with tracing.traced(surface, parent=parent, kind=SpanKind.SERVER) as span:

            async def watched(message: Message) -> None:
                if message["type"] == "http.response.start":
                    MutableHeaders(scope=message)["X-Trace-Id"] = tracing.trace_id() or ""
                    tracing.annotate(span, {"http.response.status_code": message["status"]})
                    _count(surface, message["status"], time.perf_counter() - began)
                await send(message)

            try:
                await self._app(scope, receive, watched)
            except Exception:
                _log.exception("A request to %s failed", surface)
                _count(surface, 500, time.perf_counter() - began)
                raise


def _count(surface: str, status: int, seconds: float) -> None:
    metrics.REQUESTS.add(surface)
    metrics.REQUEST_SECONDS.observe(seconds, surface)
    if code := code_of(status):
        metrics.ERRORS.add(code)
