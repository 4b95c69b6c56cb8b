"""`/graphql`, over HTTP and WebSockets."""

from functools import partial
from typing import Any

from fastapi import Request, WebSocketException, status
from starlette.requests import HTTPConnection
from strawberry.fastapi import GraphQLRouter
from strawberry.http import GraphQLHTTPResponse

from becausal.gql.context import Context
from becausal.gql.schema import build_schema
from becausal.runtime import metrics
from becausal.schema.errors import Unauthenticated, Unavailable
from becausal.server.bearer import caller_of, token_of
from becausal.workspace import Workspace, access


class _Router(GraphQLRouter[Context, None]):
    async def process_result(self, request: Request, result: Any) -> GraphQLHTTPResponse:
        """GraphQL reports errors under the status 200, so they are counted here."""
        for error in (result.errors or [])[:1]:
            metrics.ERRORS.add((error.extensions or {}).get("code", "FAILED"))
        return await super().process_result(request, result)


def graphql(ws: Workspace) -> GraphQLRouter[Context, None]:
    async def context(connection: HTTPConnection) -> Context:
        if connection.scope["type"] != "websocket":
            return Context(ws, await caller_of(ws, connection))
        try:
            sign_in = partial(access.authenticate, ws, token_of(connection))
            return Context(ws, await caller_of(ws, connection), sign_in)
        except (Unauthenticated, Unavailable) as error:
            passing = isinstance(error, Unavailable)
            code = status.WS_1013_TRY_AGAIN_LATER if passing else status.WS_1008_POLICY_VIOLATION
            raise WebSocketException(code, str(error)[:120]) from None

    return _Router(build_schema(), context_getter=context, graphql_ide=None)
