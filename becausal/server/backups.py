"""`GET /backup` and `POST /restore`. A backup can be larger than memory, so GraphQL cannot carry it."""

import asyncio
import tempfile
from collections.abc import Iterator
from pathlib import Path

from fastapi import APIRouter, Request
from fastapi.responses import StreamingResponse

from becausal.schema.backups import Manifest
from becausal.server.bearer import caller_of
from becausal.workspace import Workspace, backups

_CHUNK = 1 << 20


def backup_routes(ws: Workspace) -> APIRouter:
    router = APIRouter()

    @router.get("/backup")
    async def back_up(request: Request) -> StreamingResponse:
        # It is spooled, so that a slow client does not keep commands waiting.
        caller = await caller_of(ws, request)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "backup.zip"
            await asyncio.to_thread(backups.back_up, ws, caller, path)
            size, file = path.stat().st_size, path.open("rb")

        def chunks() -> Iterator[bytes]:
            with file:
                yield from iter(lambda: file.read(_CHUNK), b"")

        headers = {"Content-Length": str(size), "Cache-Control": "no-store"}
        return StreamingResponse(chunks(), media_type="application/zip", headers=headers)

    @router.post("/restore")
    async def restore(request: Request) -> Manifest:
        caller = await caller_of(ws, request, to_restore=True)
        await asyncio.to_thread(backups.check_target, ws, caller)
        with tempfile.NamedTemporaryFile() as file:
            async for chunk in request.stream():
                file.write(chunk)
            file.flush()
            return await asyncio.to_thread(backups.restore, ws, caller, Path(file.name))

    return router
