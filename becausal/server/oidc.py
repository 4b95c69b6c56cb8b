"""`/oidc/start` and `/oidc/callback`: signing in to the pages with a company's identity provider."""

import secrets
from datetime import timedelta
from typing import cast

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from becausal.schema.base import content_hash
from becausal.schema.errors import BecausalError, Unauthenticated
from becausal.server import identity
from becausal.server.identity import Attempt
from becausal.web.signing_in import sign_in_page, start_session
from becausal.workspace import Workspace

_ATTEMPTS = "becausal:oidc:"
_COOKIE = "becausal-oidc"
_TIME_TO_SIGN_IN = timedelta(minutes=10)


def oidc_routes(ws: Workspace) -> APIRouter:
    router = APIRouter(prefix="/oidc")

    @router.get("/start")
    def start(request: Request) -> Response:
        try:
            return _leave(ws, request)
        except BecausalError as error:
            return sign_in_page(ws, request, str(error))

    @router.get("/callback")
    def callback(request: Request) -> Response:
        try:
            response = _return(ws, request)
        except BecausalError as error:
            response = sign_in_page(ws, request, str(error))
        response.delete_cookie(_COOKIE, path="/oidc")
        return response

    return router


def _leave(ws: Workspace, request: Request) -> Response:
    if not ws.settings.oidc.issuer:
        raise Unauthenticated("Company sign-in is not set up on this server.")
    origin = ws.settings.http.public_url or str(request.base_url).rstrip("/")
    state, nonce, verifier = (secrets.token_urlsafe(32) for _ in range(3))
    then = request.query_params.get("next")
    attempt = Attempt(nonce=nonce, verifier=verifier, callback=f"{origin}/oidc/callback", then=then)
    response = RedirectResponse(identity.address(ws.settings.oidc, state, attempt), 303)
    ws.redis.set(_ATTEMPTS + content_hash(state), attempt.model_dump_json(), ex=_TIME_TO_SIGN_IN)
    seconds, secure = int(_TIME_TO_SIGN_IN.total_seconds()), origin.startswith("https:")
    response.set_cookie(_COOKIE, state, seconds, path="/oidc", secure=secure, httponly=True, samesite="lax")
    return response


def _return(ws: Workspace, request: Request) -> Response:
    """The cookie shows that this browser began it, so a link cannot sign someone in as somebody else."""
    state = content_hash(request.query_params.get("state", ""))
    is_ours = secrets.compare_digest(state, content_hash(request.cookies.get(_COOKIE, "none")))
    if not is_ours or not (kept := cast(bytes | None, ws.redis.getdel(_ATTEMPTS + state))):
        raise Unauthenticated("This sign-in has expired, or was begun in another browser; start again.")
    if not (code := request.query_params.get("code")):
        raise Unauthenticated("The identity provider did not sign you in.")
    attempt = Attempt.model_validate_json(kept)
    return start_session(ws, request, identity.identify(ws.settings.oidc, code, attempt), attempt.then)
