"""`POST /signals`: the way in for a system that can call a webhook but cannot speak GraphQL."""

import asyncio
import json
from typing import Any

from fastapi import APIRouter, Request

from becausal.reasoning.signals import service
from becausal.reasoning.signals.payloads import readings_in_json
from becausal.schema.access import Role
from becausal.schema.errors import InvalidInput
from becausal.server.bearer import caller_of
from becausal.workspace import Workspace

_LARGEST_MB = 5


def signal_hook(ws: Workspace) -> APIRouter:
    router = APIRouter()

    @router.post("/signals")
    async def receive(request: Request, source: str | None = None) -> dict[str, Any]:
        caller = await caller_of(ws, request)
        caller.require(Role.CONTRIBUTOR)
        body = await _json_of(request)

        def record() -> dict[str, Any]:
            readings = readings_in_json(body, ws.clock.now())
            return service.record_signals(ws, caller, readings, source).model_dump(mode="json")

        return await asyncio.to_thread(record)

    return router


async def _json_of(request: Request) -> object:
    body = bytearray()
    async for piece in request.stream():
        body += piece
        if len(body) > _LARGEST_MB * 2**20:
            raise InvalidInput(f"The body is over {_LARGEST_MB} MB; send fewer signals at a time.")
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        raise InvalidInput('The body is not JSON; send [{"metric": …, "at": …, "value": …}].') from None
