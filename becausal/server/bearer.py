"""Signs a request in by its bearer token."""

import asyncio

from starlette.requests import HTTPConnection

from becausal.schema.access import Caller
from becausal.workspace import Workspace, access


def token_of(connection: HTTPConnection) -> str | None:
    scheme, _, secret = connection.headers.get("authorization", "").partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else None


async def caller_of(ws: Workspace, connection: HTTPConnection, *, to_restore: bool = False) -> Caller:
    return await asyncio.to_thread(access.authenticate, ws, token_of(connection), to_restore=to_restore)
