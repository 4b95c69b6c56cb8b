"""Asks a server whether it answers. These are plain sockets, which no proxy setting can divert."""

import http.client
import json
import socket
from typing import Any
from urllib.parse import urlsplit

from becausal.schema.errors import InvalidInput

_DEFAULT_PORTS = {"NEO4J_URI": 7687, "REDIS_URL": 6379}
_EXAMPLES = {"NEO4J_URI": "bolt://host:7687", "REDIS_URL": "redis://host:6379/0"}


def api_health(port: int | None, timeout: float = 2) -> dict[str, Any] | None:
    """What /health says, ready or not; None if nothing answers as the API does."""
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=timeout)
    try:
        connection.request("GET", "/health")
        report = json.loads(connection.getresponse().read())
    except (OSError, ValueError, http.client.HTTPException):
        return None
    finally:
        connection.close()
    return report if isinstance(report, dict) else None


def api_is_ready(port: int | None, timeout: float = 2) -> bool:
    return (api_health(port, timeout) or {}).get("status") == "ready"


def address_in(setting: str, url: str) -> tuple[str, int] | None:
    """The host and port of a store's address, without its password; None for a Unix socket."""
    try:
        parts = urlsplit(url)
        if parts.scheme == "unix":
            return None
        if parts.hostname:
            return parts.hostname, parts.port or _DEFAULT_PORTS[setting]
    except ValueError:
        pass
    raise InvalidInput(f"{setting} is not an address. Write it like {_EXAMPLES[setting]}, or unset it.")


def accepts_connections(address: tuple[str, int], timeout: float = 5) -> bool:
    try:
        socket.create_connection(address, timeout).close()
    except (OSError, UnicodeError):
        return False
    return True
