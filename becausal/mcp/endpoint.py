"""The server over Streamable HTTP."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.server.transport_security import TransportSecuritySettings
from starlette.requests import HTTPConnection
from starlette.types import Receive, Scope, Send

from becausal.mcp.server import build_server
from becausal.schema.access import Caller
from becausal.workspace import Workspace

# The application checks the Host. No cookie is read here, so another site's page has no way to sign in.
_LEFT_TO_THE_APPLICATION = TransportSecuritySettings(enable_dns_rebinding_protection=False)


@dataclass(frozen=True)
class Endpoint:
    """There are no sessions: each request shows its token, so a revoked one stops working at once."""

    ws: Workspace
    sign_in: Callable[[Workspace, HTTPConnection], Awaitable[Caller]]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        server = build_server(self.ws, await self.sign_in(self.ws, HTTPConnection(scope)))
        transport = StreamableHTTPSessionManager(
            server, json_response=True, stateless=True, security_settings=_LEFT_TO_THE_APPLICATION
        )
        async with transport.run():
            await transport.handle_request(scope, receive, send)
