"""A local server that speaks PageIndex's MCP tool, behind an API key or OAuth."""

import json
from urllib.parse import urlencode

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse


class FakePageIndex:
    def __init__(self, parts):
        """`parts` gives each document's tree, in the pieces in which the service would send it."""
        self.accepted = {"the-key"}
        self.grants = []
        self.calls = []
        server = MCPServer("pageindex")

        @server.tool()
        def get_document_structure(doc_name: str, part: int = 1) -> str:
            self.calls.append((doc_name, part))
            if doc_name not in parts:
                raise ToolError("Document not found")
            pieces = parts[doc_name]
            return json.dumps({"success": True, "structure": pieces[part - 1], "total_parts": len(pieces)})

        self._mcp = server.streamable_http_app()

    async def __call__(self, scope, receive, send):
        reply = await self._gate(Request(scope, receive)) if scope["type"] == "http" else None
        await (reply or self._mcp)(scope, receive, send)

    async def _gate(self, request):
        base, path = str(request.base_url).rstrip("/"), request.url.path
        if path.startswith("/.well-known/oauth-protected-resource"):
            return JSONResponse({"resource": f"{base}/mcp", "authorization_servers": [base]})
        if path.startswith("/.well-known/"):
            endpoints = {
                f"{name}_endpoint": f"{base}/{name}" for name in ("authorization", "token", "registration")
            }
            offers = {"response_types_supported": ["code"], "code_challenge_methods_supported": ["S256"]}
            return JSONResponse({"issuer": base, **endpoints, **offers})
        if path == "/registration":
            return JSONResponse({**await request.json(), "client_id": "client"}, 201)
        if path == "/authorization":
            asked = request.query_params
            return RedirectResponse(
                f"{asked['redirect_uri']}?{urlencode({'code': 'code', 'state': asked['state']})}"
            )
        if path == "/token":
            return self._token(await request.form())
        if request.headers.get("authorization", "").removeprefix("Bearer ") not in self.accepted:
            return JSONResponse(
                {"error": "invalid_token"}, 401, {"WWW-Authenticate": 'Bearer error="invalid_token"'}
            )
        return None

    def _token(self, form):
        """Each refresh token works once."""
        if form["grant_type"] == "refresh_token" and form["refresh_token"] != f"refresh-{len(self.grants)}":
            return JSONResponse({"error": "invalid_grant"}, 400)
        self.grants.append(form["grant_type"])
        number = len(self.grants)
        self.accepted = {f"access-{number}"}
        tokens = {"access_token": f"access-{number}", "refresh_token": f"refresh-{number}"}
        return JSONResponse({**tokens, "token_type": "Bearer", "expires_in": 3600})
