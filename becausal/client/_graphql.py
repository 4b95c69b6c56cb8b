"""Sends GraphQL operations, and turns their errors into exceptions. It must stay quick to import."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import httpx

from becausal.schema.errors import BecausalError, InvalidInput, Unavailable, error_from

_LOOPBACK = {"127.0.0.1", "localhost", "::1"}
_JSON = {"Content-Type": "application/json"}


class NotGraphql(BecausalError):
    """Something else answered, such as a proxy."""


class Endpoint:
    """A server's address, and the options of every HTTP call to it."""

    def __init__(self, url: str | None, token: str | None, timeout: float | None) -> None:
        url = os.environ.get("BECAUSAL_URL") if url is None else url
        token = os.environ.get("BECAUSAL_TOKEN") if token is None else token
        if url is None or token is None:
            raise InvalidInput(
                "Give a url and a token, or set BECAUSAL_URL and BECAUSAL_TOKEN; see `becausal up`."
            )
        if not (token.isascii() and token.strip().isprintable()):
            raise InvalidInput("The token holds a character that no token has; copy it again.")
        self.url = url.rstrip("/")
        self.options: dict[str, Any] = {
            "headers": {"Authorization": f"Bearer {token}".strip()},
            "timeout": httpx.Timeout(timeout, connect=10),
            # A proxy must never see the local token; and loading certificates takes longer than most calls.
            "trust_env": _host(url) not in _LOOPBACK,
            "verify": url.startswith("https://"),
        }

    @contextmanager
    def reaching(self, route: str = "/graphql") -> Iterator[str]:
        try:
            yield f"{self.url}{route}"
        except httpx.TransportError as error:
            raise Unavailable(f"{self.url} is not answering; try again, or run `becausal doctor`.") from error


class Connection:
    def __init__(self, url: str | None, token: str | None, timeout: float | None = 600) -> None:
        self._endpoint = Endpoint(url, token, timeout)
        self._http = httpx.Client(**self._endpoint.options)

    def graphql(self, operation: str, /, **variables: Any) -> dict[str, Any]:
        with self._endpoint.reaching() as address:
            return _data(self._http.post(address, content=_body(operation, variables), headers=_JSON))

    def close(self) -> None:
        self._http.close()


class AsyncConnection:
    def __init__(self, url: str | None, token: str | None, timeout: float | None = 600) -> None:
        self._endpoint = Endpoint(url, token, timeout)
        self._http = httpx.AsyncClient(**self._endpoint.options)

    async def graphql(self, operation: str, /, **variables: Any) -> dict[str, Any]:
        with self._endpoint.reaching() as address:
            return _data(await self._http.post(address, content=_body(operation, variables), headers=_JSON))

    async def close(self) -> None:
        await self._http.aclose()


def _host(url: str) -> str:
    try:
        if url.startswith(("http://", "https://")):
            return httpx.URL(url).host
    except httpx.InvalidURL:
        raise InvalidInput(f"{url!r} is not an address; check its host and port.") from None
    raise InvalidInput(f"{url!r} is not an address; it should start with http:// or https://.")


def _body(operation: str, variables: dict[str, Any]) -> str:
    return json.dumps({"query": operation, "variables": variables}, default=str)


def _data(response: httpx.Response) -> dict[str, Any]:
    try:
        reply = response.json()
        for error in reply.get("errors") or ():
            raise error_from((error.get("extensions") or {}).get("code"), error["message"])
        return dict(reply["data"])
    except (ValueError, KeyError, AttributeError, TypeError):
        kind = Unavailable if response.status_code in (429, 502, 503, 504) else NotGraphql
        raise kind(f"{response.url} answered {response.status_code}, and not in GraphQL.") from None
