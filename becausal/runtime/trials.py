"""A set-up that is only being tried. It holds in this context alone, and no other request sees it."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from becausal.schema.tuning import Setup

_tried: ContextVar[Setup | None] = ContextVar("tried_setup", default=None)


@contextmanager
def trying(setup: Setup | None) -> Iterator[None]:
    token = _tried.set(setup)
    try:
        yield
    finally:
        _tried.reset(token)


def tried(target: str) -> Setup | None:
    setup = _tried.get()
    return setup if setup and setup.target == target else None


def is_trying() -> bool:
    """If so, results must be neither taken from a cache that others share nor put in it."""
    return _tried.get() is not None
