"""What keeps other sites out: the headers of every reply, and the checks on every form."""

import secrets
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from becausal.schema.errors import Forbidden
from becausal.web.fields import Fields
from becausal.workspace.sessions import Session

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


def secure(headers: MutableHeaders, *, is_static: bool = False) -> None:
    """No page is kept by the browser, since its quotes may be erased."""
    headers.update({**_HEADERS, "Cache-Control": "max-age=31536000, immutable" if is_static else "no-store"})


def with_headers(app: ASGIApp) -> ASGIApp:
    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_secured(message: Message) -> None:
            if message["type"] == "http.response.start":
                is_static = scope["path"].startswith("/static/") and message["status"] in (200, 304)
                secure(MutableHeaders(scope=message), is_static=is_static)
            await send(message)

        await app(scope, receive, send_secured)

    return guarded


def require_own_site(request: Request) -> None:
    """Another port of this host is another site too, though the browser would send it our cookie."""
    site, origin = request.headers.get("sec-fetch-site"), request.headers.get("origin")
    if site:
        is_ours = site in ("same-origin", "none")
    else:
        is_ours = origin is None or urlsplit(origin).netloc == request.headers.get("host")
    if not is_ours:
        raise Forbidden("This form was sent from another site, so nothing was done.")


def require_form_key(session: Session, fields: Fields) -> None:
    if not secrets.compare_digest(fields.text("form_key").encode(), session.form_key.encode()):
        raise Forbidden("This form is from an earlier session, so nothing was done; reload the page.")
