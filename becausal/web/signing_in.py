"""Signing in by a one-time link or a token, and the session's cookie."""

from urllib.parse import urlsplit

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from becausal.schema.access import Caller
from becausal.schema.errors import Unauthenticated
from becausal.web import addresses, guards
from becausal.web.fields import Fields
from becausal.web.rendering import render
from becausal.web.visit import redirect
from becausal.workspace import Workspace, sessions


def start_session(ws: Workspace, request: Request, caller: Caller, then: str | None = None) -> Response:
    """For someone whom an identity provider has vouched for. `then` is the page to go on to."""
    return _admit(ws, request, sessions.Holder(caller=caller), then)


def sign_in_page(ws: Workspace, request: Request, problem: str | None = None) -> Response:
    query = Fields(request.query_params)
    values: dict[str, object] = {
        "problem": problem,
        "then": addresses.local(query.maybe("next")),
        "code": None if problem else query.maybe("code"),
        "present": sessions.resume(ws, cookie(ws, request)),
        "has_company": bool(ws.settings.oidc.issuer),
    }
    response = render("sign_in.html", values, 401 if problem else 200)
    guards.secure(response.headers)
    return response


def sign_in(ws: Workspace, request: Request, form: Fields) -> Response:
    """A link is spent by this post, not by its first opening, which may be a chat program's preview."""
    try:
        if code := form.maybe("code"):
            holder = sessions.redeem_code(ws, code)
        else:
            holder = sessions.holder_of(ws, form.needed("token"))
    except Unauthenticated as error:
        return sign_in_page(ws, request, str(error))
    return _admit(ws, request, holder, form.maybe("next"))


def issue_code(ws: Workspace, request: Request) -> Response:
    """For `becausal open`, which holds a bearer token."""
    secret = request.headers.get("authorization", "").partition(" ")[2].strip()
    return JSONResponse({"sign_in_code": sessions.issue_code(ws, sessions.holder_of(ws, secret))})


def sign_out(ws: Workspace, request: Request) -> Response:
    sessions.end(ws, cookie(ws, request) or "")
    response = redirect(request, "/sign-in")
    response.delete_cookie(_cookie_name(ws, request), secure=_is_https(ws, request))
    return response


def cookie(ws: Workspace, request: Request) -> str | None:
    return request.cookies.get(_cookie_name(ws, request))


def _admit(ws: Workspace, request: Request, holder: sessions.Holder, then: str | None) -> Response:
    if earlier := cookie(ws, request):
        sessions.end(ws, earlier)
    response = redirect(request, addresses.local(then))
    response.set_cookie(
        _cookie_name(ws, request),
        sessions.begin(ws, holder),
        max_age=int(sessions.SESSION_LIFETIME.total_seconds()),
        httponly=True,
        samesite="lax",
        secure=_is_https(ws, request),
    )
    return response


def _cookie_name(ws: Workspace, request: Request) -> str:
    """Browsers share cookies between ports, and several homes may run on one machine."""
    port = f"-{request.url.port}" if request.url.port else ""
    return f"{'__Host-' * _is_https(ws, request)}becausal{port}"


def _is_https(ws: Workspace, request: Request) -> bool:
    """Behind a proxy the request itself is plain."""
    public = urlsplit(ws.settings.http.public_url or "")
    return request.url.scheme == "https" or (public.scheme, public.hostname) == (
        "https",
        request.url.hostname,
    )
