"""The Python client of a Becausal server. The names below are public; its modules are private."""

from importlib import import_module
from typing import TYPE_CHECKING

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

if TYPE_CHECKING:
    from becausal.client._arguments import Gathered
    from becausal.client._async import AsyncClient
    from becausal.client._spool import Undelivered
    from becausal.client._sync import Client
    from becausal.schema.approvals import Approval
    from becausal.schema.decisions import Input
    from becausal.schema.policies import PolicyCheck
    from becausal.schema.precedents import Precedent, Precedents

__all__ = [
    "Approval",
    "AsyncClient",
    "BecausalError",
    "CallerError",
    "Client",
    "Conflict",
    "Forbidden",
    "Gathered",
    "Input",
    "InvalidInput",
    "NotFound",
    "PolicyCheck",
    "Precedent",
    "Precedents",
    "Unauthenticated",
    "Unavailable",
    "Undelivered",
]

_HOMES = {
    "Approval": "schema.approvals",
    "AsyncClient": "client._async",
    "Client": "client._sync",
    "Gathered": "client._arguments",
    "Input": "schema.decisions",
    "PolicyCheck": "schema.policies",
    "Precedent": "schema.precedents",
    "Precedents": "schema.precedents",
    "Undelivered": "client._spool",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Loaded on first use: the command needs only the connection, and starts sooner without Pydantic."""
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"becausal.{_HOMES[name]}"), name)
