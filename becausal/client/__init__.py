"""The Python client of a Becausal server. The names below are public; its modules are private."""

from becausal.client._graphql import Client
from becausal.schema.errors import (
    BecausalError,
    CallerError,
    Conflict,
    Forbidden,
    InvalidInput,
    NotFound,
    Unauthenticated,
    Unavailable,
)

__all__ = [
    "BecausalError",
    "CallerError",
    "Client",
    "Conflict",
    "Forbidden",
    "InvalidInput",
    "NotFound",
    "Unauthenticated",
    "Unavailable",
]
