"""Signs a request in by its bearer token."""

import asyncio

from starlette.requests import HTTPConnection

from becausal.schema.access import Caller
from becausal.workspace import Workspace, access


async def caller_of(ws: Workspace, connection: HTTPConnection, *, to_restore: bool = False) -> Caller:
    scheme, _, secret = connection.headers.get("authorization", "").partition(" ")
    token = secret.strip() if scheme.lower() == "bearer" else None
    return await asyncio.to_thread(access.authenticate, ws, token, to_restore=to_restore)
