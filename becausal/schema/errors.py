"""Errors that a caller may see. A message is one line that names the cause and the remedy."""

from typing import ClassVar


class BecausalError(Exception):
    """Anything that went wrong and can be explained."""

    code: ClassVar[str] = "FAILED"


class CallerError(BecausalError):
    """The caller's mistake: repeating the request unchanged will not help."""


class InvalidInput(CallerError):
    code = "INVALID_INPUT"


class NotFound(CallerError):
    code = "NOT_FOUND"


class Conflict(CallerError):
    """The request does not fit the present state of what it names."""

    code = "CONFLICT"


class Unauthenticated(CallerError):
    code = "UNAUTHENTICATED"


class Forbidden(CallerError):
    code = "FORBIDDEN"


class Unavailable(BecausalError):
    """A service that we depend on is down. The same request may work later."""

    code = "UNAVAILABLE"


class RedisDown(Unavailable):
    def __init__(self) -> None:
        super().__init__("Redis is not answering; try again, or run `becausal doctor`.")


class StoreDown(Unavailable):
    """Our own store is away. A run that meets this waits to be resumed, and does not fail."""


class Restoring(StoreDown):
    def __init__(self) -> None:
        super().__init__(
            "A backup is being restored; try again, or run `becausal restore` again if it was cut short."
        )


class IncompatibleStore(BecausalError):
    """The graph was written by newer code, or with another embedder."""

    code = "INCOMPATIBLE_STORE"


_BY_CODE = {
    kind.code: kind
    for kind in (InvalidInput, NotFound, Conflict, Unauthenticated, Forbidden, Unavailable, IncompatibleStore)
}


def error_from(code: str | None, message: str) -> BecausalError:
    """Rebuild an error that crossed a process boundary as its code and message."""
    return _BY_CODE.get(code or "", BecausalError)(message)
