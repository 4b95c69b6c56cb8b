"""Each home has its own ports, and keeps them while they are free, so that saved addresses go on working."""

import json
import random
import socket

from becausal.stack.home import Home, write_private

LOOPBACK = "127.0.0.1"

# Below the range that systems hand to outgoing connections, any of which could take a port while we boot.
_RANGE = (20_000, 32_000)


def claim(home: Home, service: str) -> int:
    """The service's usual port, or a new one if another program has taken it."""
    ports = _remembered(home)
    if service in ports and _is_free(ports[service]):
        return ports[service]
    # The system's generator: a seeded `random` would give every home the same ports.
    candidates = iter(lambda: random.SystemRandom().randrange(*_RANGE), None)
    port = next(port for port in candidates if port not in ports.values() and _is_free(port))
    write_private(home.run / "ports.json", json.dumps({**ports, service: port}))
    return port


def _remembered(home: Home) -> dict[str, int]:
    try:
        saved = json.loads((home.run / "ports.json").read_bytes())
        return {service: port for service, port in saved.items() if port in range(1, 65_536)}
    except (FileNotFoundError, ValueError, AttributeError):
        return {}


def _is_free(port: int) -> bool:
    with socket.socket() as probe:
        # As the servers do: connections that linger from their last run do not count.
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((LOOPBACK, port))
            probe.listen()
        except OSError:
            return False
    return True
