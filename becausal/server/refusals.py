"""How an error leaves the server outside GraphQL's own replies: in the same shape, with a status to match."""

from starlette.requests import Request
from starlette.responses import JSONResponse

from becausal.schema.errors import BecausalError, RedisDown, Unavailable

_STATUSES = {
    "INVALID_INPUT": 400,
    "UNAUTHENTICATED": 401,
    "FORBIDDEN": 403,
    "NOT_FOUND": 404,
    "CONFLICT": 409,
    "UNAVAILABLE": 503,
}


def refusal(error: BecausalError, status: int | None = None, retry_after: int = 5) -> JSONResponse:
    status = status or _STATUSES.get(error.code, 500)
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
    if isinstance(error, Unavailable):
        headers["Retry-After"] = str(retry_after)
    return JSONResponse(
        {"errors": [{"message": str(error), "extensions": {"code": error.code}}]}, status, headers
    )


def refuse(_: Request, error: Exception) -> JSONResponse:
    """The application's handler, for our own errors and for Redis's."""
    if isinstance(error, BecausalError):
        return refusal(error)
    return refusal(RedisDown())


def code_of(status: int) -> str | None:
    """What a reply's status says went wrong, for the metrics."""
    named = {number: code for code, number in _STATUSES.items()} | {429: "RATE_LIMITED"}
    return None if status < 400 else named.get(status, "FAILED" if status >= 500 else "INVALID_INPUT")
