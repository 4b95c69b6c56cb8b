"""What every kind of source gives: its files, each fetched only if it is needed."""

import os
from collections.abc import Callable
from dataclasses import dataclass

from becausal.schema.errors import InvalidInput
from becausal.schema.sources import Connection


class FetchFailed(Exception):
    """One file could not be had. It fails alone, and what was read from it before stays."""


@dataclass(frozen=True)
class Listed:
    name: str
    fetch: Callable[[], bytes]
    stamp: str | None = None
    """Changes whenever the content does, and is known without fetching it."""
    size: int = 0


def secret_of(connection: Connection) -> str | None:
    if connection.secret_env is None:
        return None
    if secret := os.environ.get(connection.secret_env):
        return secret
    raise InvalidInput(f"{connection.secret_env} is not set for the worker; set it and run `becausal up`.")
