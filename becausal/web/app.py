"""Puts the pages together. Every one but the sign-in needs a session, and every post its form key."""

import importlib
import pkgutil
from collections.abc import Awaitable, Callable
from functools import partial

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from becausal.schema.errors import BecausalError, NotFound, Unauthenticated
from becausal.web import addresses, assets, guards, pages, signing_in
from becausal.web.fields import Fields
from becausal.web.problems import problem_page
from becausal.web.visit import Page, Visit, is_scripted, redirect
from becausal.workspace import Workspace, sessions

_MOST_FILES = 1000
_SIGN_IN_FIELDS = 4


def create_pages(ws: Workspace) -> ASGIApp:
    handlers = dict.fromkeys((BecausalError, HTTPException), problem_page)
    return guards.with_headers(Starlette(routes=routes(ws), exception_handlers=handlers))


def routes(ws: Workspace) -> list[BaseRoute]:
    return [
        Mount(assets.address(), StaticFiles(directory=assets.FOLDER)),
        Route("/sign-in", partial(signing_in.sign_in_page, ws)),
        Route("/sign-in", partial(_sign_in, ws), methods=["POST"]),
        Route("/sign-in/codes", partial(signing_in.issue_code, ws), methods=["POST"]),
        *(Route(path, _signed_in(ws, page), methods=[method]) for method, path, page in _declared()),
        Route("/{name:path}", _signed_in(ws, _no_page)),
    ]


def _declared() -> list[tuple[str, str, Page]]:
    names = (f"{pages.__name__}.{found.name}" for found in pkgutil.iter_modules(pages.__path__))
    return [route for name in names for route in importlib.import_module(name).pages.routes]


def _no_page(visit: Visit) -> Response:
    raise NotFound("No page has this address.")


async def _sign_in(ws: Workspace, request: Request) -> Response:
    guards.require_own_site(request)
    async with request.form(max_files=0, max_fields=_SIGN_IN_FIELDS) as form:
        return await run_in_threadpool(signing_in.sign_in, ws, request, Fields(form))


def _signed_in(ws: Workspace, page: Page) -> Callable[[Request], Awaitable[Response]]:
    async def respond(request: Request) -> Response:
        session = await run_in_threadpool(sessions.resume, ws, signing_in.cookie(ws, request))
        if session is None:
            return _to_sign_in(request)
        if request.method != "POST":
            visit = Visit(ws, session, request, Fields(request.query_params))
            return await run_in_threadpool(_answer, page, visit)
        guards.require_own_site(request)
        async with request.form(max_files=_MOST_FILES) as form:
            guards.require_form_key(session, Fields(form))
            return await run_in_threadpool(_answer, page, Visit(ws, session, request, Fields(form)))

    return respond


def _answer(page: Page, visit: Visit) -> Response:
    try:
        return page(visit)
    except Exception as error:
        return problem_page(visit.request, error, visit)


def _to_sign_in(request: Request) -> Response:
    if request.method == "POST" or is_scripted(request):
        raise Unauthenticated("Your session has ended. Sign in again in another tab, then reload this page.")
    path = request.scope["raw_path"].decode("latin-1")
    wanted = f"{path}?{request.url.query}" if request.url.query else path
    return redirect(request, addresses.url("sign-in", next=wanted if wanted != "/" else None))
