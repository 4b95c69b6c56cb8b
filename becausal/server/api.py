"""The HTTP server: `python -m becausal.server.api --port N`."""

import argparse
import asyncio
from concurrent.futures import ThreadPoolExecutor

import uvicorn
from fastapi import FastAPI
from redis import RedisError
from starlette.routing import Route

from becausal.mcp.endpoint import Endpoint
from becausal.schema.errors import BecausalError
from becausal.server.backups import backup_routes
from becausal.server.bearer import caller_of
from becausal.server.graphql import graphql
from becausal.server.guards import Guards
from becausal.server.oidc import oidc_routes
from becausal.server.probes import probes
from becausal.server.refusals import refuse
from becausal.server.signals import signal_hook
from becausal.server.watching import Watching
from becausal.server.wiring import serve
from becausal.web.app import create_pages
from becausal.workspace import Workspace, access

_THREADS = 64
"""Services block, mostly on a store. Python's default on a small machine would serve six callers at once."""


def create_app(ws: Workspace) -> FastAPI:
    app = FastAPI(title="Becausal", docs_url=None, redoc_url=None, openapi_url=None)
    app.include_router(graphql(ws), prefix="/graphql")
    app.router.routes.append(Route("/mcp", Endpoint(ws, caller_of)))
    app.include_router(probes(ws))
    app.include_router(signal_hook(ws))
    app.include_router(backup_routes(ws))
    app.include_router(oidc_routes(ws))
    # The pages answer whatever address no route has, so they cannot hide one.
    app.router.default = create_pages(ws)
    app.add_exception_handler(BecausalError, refuse)
    app.add_exception_handler(RedisError, refuse)
    app.add_middleware(Guards, ws=ws)
    app.add_middleware(Watching)
    return app


async def _listen(ws: Workspace, host: str, port: int) -> None:
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_THREADS))
    config = uvicorn.Config(
        create_app(ws),
        host=host,
        port=port,
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_keep_alive=30,
        timeout_graceful_shutdown=3,
    )
    await uvicorn.Server(config).serve()


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, required=True)
    address = parser.parse_args()

    def listen(ws: Workspace) -> None:
        asyncio.run(_listen(ws, address.host, address.port))

    serve("api", listen, prepare=access.register_first_admin)


if __name__ == "__main__":
    main()
