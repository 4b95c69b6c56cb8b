"""`/health` and `/metrics`: what a supervisor and Prometheus ask. Neither needs a token."""

from importlib.metadata import version

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse
from prometheus_client import CollectorRegistry, generate_latest

from becausal.server.gauges import Everything
from becausal.server.wiring import service_down
from becausal.workspace import Workspace

_PROMETHEUS_TEXT = "text/plain; version=0.0.4; charset=utf-8"


def probes(ws: Workspace) -> APIRouter:
    router = APIRouter()
    registry = CollectorRegistry(auto_describe=False)
    registry.register(Everything(ws))
    release = version("becausal")

    @router.get("/health/live")
    async def live() -> dict[str, str]:
        """Restarting this process would not bring a store back, so this asks none of them."""
        return {"status": "live"}

    @router.get("/health")
    @router.get("/health/ready")
    def ready() -> JSONResponse:
        if down := service_down(ws):
            return JSONResponse({"status": "unavailable", "live": True, "ready": False, "down": down}, 503)
        return JSONResponse({"status": "ready", "live": True, "ready": True, "version": release})

    @router.get("/metrics")
    def metrics() -> Response:
        return Response(generate_latest(registry), media_type=_PROMETHEUS_TEXT)

    return router
