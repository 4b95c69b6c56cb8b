"""Shows what went wrong, and hides what a fault might leak."""

import logging

from pydantic import ValidationError
from redis import RedisError
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from becausal.schema.errors import BecausalError, CallerError, InvalidInput, NotFound, RedisDown
from becausal.web import wording
from becausal.web.rendering import render
from becausal.web.visit import Visit, is_scripted

_log = logging.getLogger(__name__)

_KINDS = {
    "INVALID_INPUT": (400, "That could not be done"),
    "UNAUTHENTICATED": (401, "You are signed out"),
    "FORBIDDEN": (403, "That is not allowed"),
    "NOT_FOUND": (404, "Nothing is here"),
    "CONFLICT": (409, "That could not be done"),
    "UNAVAILABLE": (503, "Try again in a moment"),
}


def problem_page(request: Request, error: Exception, visit: Visit | None = None) -> Response:
    explained = _explain(request, error)
    status, title = _KINDS.get(explained.code, (500, "Something went wrong"))
    message = told(explained)
    if is_scripted(request):
        return JSONResponse({"error": message, "code": explained.code}, status)
    values = {"visit": visit, "title": title, "message": message, "was_form": request.method == "POST"}
    return render("problem.html", values, status)


def told(error: BecausalError) -> str:
    return wording.without_commands(str(error)) if isinstance(error, CallerError) else str(error)


def _explain(request: Request, error: Exception) -> BecausalError:
    if isinstance(error, BecausalError):
        return error
    if isinstance(error, RedisError):
        return RedisDown()
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        field = wording.words(" ".join(map(str, first["loc"]))).capitalize()
        return InvalidInput(f"{field}{': ' * bool(field)}{first['msg'].removeprefix('Value error, ')}")
    if isinstance(error, HTTPException):
        missing = error.status_code in (404, 405)
        return NotFound("No page has this address.") if missing else InvalidInput(error.detail)
    _log.error("The page %r failed", request.url.path, exc_info=error)
    return BecausalError("The server met a fault. An admin can see it with `becausal logs api`.")
