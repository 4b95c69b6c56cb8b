"""Why a file cannot be read. A cause leaves out the file's name, which whoever reports it puts in front."""

from collections.abc import Iterator
from contextlib import contextmanager

from becausal.schema.errors import InvalidInput
from becausal.schema.limits import Limits
from becausal.schema.wording import shortened

MEGABYTE = 1024 * 1024


class Unreadable(InvalidInput):
    pass


def over_limit(what: str, limits: Limits, limit: str) -> Unreadable:
    return Unreadable(
        f"{what} is over the limit of {getattr(limits, limit):,}{' MB' if limit.endswith('_mb') else ''}; "
        f"split the file, or raise BECAUSAL_MAX_{limit.upper()}"
    )


def require_fair_size(data: bytes, limits: Limits) -> None:
    if not data:
        raise Unreadable("the file is empty; save or export it again")
    if len(data) > limits.file_mb * MEGABYTE:
        raise over_limit(f"its size, {len(data) / MEGABYTE:,.1f} MB,", limits, "file_mb")


def excerpt(text: str, length: int = 40) -> str:
    """A user's text, made safe and short enough for a one-line message."""
    return repr(shortened(text, length))


@contextmanager
def damage_explained() -> Iterator[None]:
    """Parsers raise almost anything on a damaged file, and it all means the same to the user."""
    try:
        yield
    except InvalidInput:
        raise
    except Exception as error:
        detail = excerpt(f"{type(error).__name__}: {error}", 120)
        raise Unreadable(f"the file is damaged ({detail}); save or export it again") from error
