"""Sends GraphQL operations, and turns their errors into exceptions."""

import json
from typing import Any, Self

import httpx

from becausal.schema.errors import BecausalError, InvalidInput, Unavailable, error_from

_LOOPBACK = {"127.0.0.1", "localhost", "::1"}


class Client:
    """A connection to the server at `url`, as the holder of `token`."""

    def __init__(self, url: str, token: str, *, timeout: float | None = 600) -> None:
        if not url.startswith(("http://", "https://")):
            raise InvalidInput(f"{url!r} is not an address; it should start with http:// or https://.")
        self._url = url.rstrip("/")
        is_local = httpx.URL(url).host in _LOOPBACK
        self._http = httpx.Client(
            headers={"Authorization": f"Bearer {token}", "Content-Type": "application/json"},
            timeout=httpx.Timeout(timeout, connect=10),
            # A proxy must never see the local token; and loading certificates takes longer than most calls.
            trust_env=not is_local,
            verify=url.startswith("https://"),
        )

    def graphql(self, operation: str, /, **variables: Any) -> dict[str, Any]:
        """Return the operation's `data`, or raise its first error."""
        body = json.dumps({"query": operation, "variables": variables}, default=str)
        try:
            response = self._http.post(f"{self._url}/graphql", content=body)
        except httpx.TransportError as error:
            raise Unavailable(
                f"{self._url} is not answering; try again, or run `becausal doctor`."
            ) from error
        return _data(response)

    def close(self) -> None:
        self._http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _data(response: httpx.Response) -> dict[str, Any]:
    try:
        reply = response.json()
        for error in reply.get("errors") or ():
            raise error_from((error.get("extensions") or {}).get("code"), error["message"])
        return dict(reply["data"])
    except (ValueError, KeyError, AttributeError):
        kind = Unavailable if response.status_code in (502, 503, 504) else BecausalError
        raise kind(f"{response.url} answered {response.status_code}, and not in GraphQL.") from None
