"""The HTTP server: `python -m becausal.server.api --port N`."""

import argparse
import asyncio
from collections.abc import Awaitable, Callable
from importlib.metadata import version

import uvicorn
from fastapi import FastAPI, Request, WebSocketException, status
from fastapi.responses import JSONResponse
from starlette.requests import HTTPConnection
from strawberry.fastapi import GraphQLRouter

from becausal.gql.context import Context
from becausal.gql.schema import build_schema
from becausal.schema.errors import Unauthenticated, Unavailable
from becausal.server.wiring import serve, service_down
from becausal.workspace import Workspace, access


def create_app(ws: Workspace) -> FastAPI:
    app = FastAPI(title="Becausal", docs_url=None, redoc_url=None, openapi_url=None)
    router: GraphQLRouter[Context, None] = GraphQLRouter(
        build_schema(), context_getter=_sign_in(ws), graphql_ide=None
    )
    app.include_router(router, prefix="/graphql")
    app.add_exception_handler(Unauthenticated, _refusal(401, {"WWW-Authenticate": "Bearer"}))
    app.add_exception_handler(Unavailable, _refusal(503, {"Retry-After": "5"}))

    @app.get("/health")
    def health() -> JSONResponse:
        if down := service_down(ws):
            return JSONResponse({"status": "unavailable", "down": down}, 503)
        return JSONResponse({"status": "ready", "version": version("becausal")})

    return app


def _sign_in(ws: Workspace) -> Callable[[HTTPConnection], Awaitable[Context]]:
    async def context(connection: HTTPConnection) -> Context:
        scheme, _, secret = connection.headers.get("authorization", "").partition(" ")
        try:
            caller = await asyncio.to_thread(
                access.authenticate, ws, secret.strip() if scheme.lower() == "bearer" else None
            )
        except Unauthenticated as error:
            if connection.scope["type"] == "websocket":
                raise WebSocketException(status.WS_1008_POLICY_VIOLATION, str(error)) from None
            raise
        return Context(ws, caller)

    return context


def _refusal(code: int, headers: dict[str, str]) -> Callable[[Request, Exception], JSONResponse]:
    def respond(_: Request, error: Exception) -> JSONResponse:
        extensions = {"code": getattr(error, "code", None)}
        return JSONResponse({"errors": [{"message": str(error), "extensions": extensions}]}, code, headers)

    return respond


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, required=True)
    address = parser.parse_args()

    def listen(ws: Workspace) -> None:
        if token_file := ws.settings.admin_token_file:
            access.register_local_admin(ws, token_file.read_text(encoding="utf-8").strip())
        uvicorn.run(
            create_app(ws),
            host=address.host,
            port=address.port,
            access_log=False,
            timeout_graceful_shutdown=3,
        )

    serve(listen)


if __name__ == "__main__":
    main()
