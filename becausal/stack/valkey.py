"""How a home's Valkey server is configured and launched."""

from becausal.stack import ports
from becausal.stack.home import Home, ensure_secret, write_private
from becausal.stack.installation import Installation
from becausal.stack.processes import Launch

# Nothing is saved: Neo4j records every job, and a cache on disk would keep text after it is erased.
_CONFIGURATION = """\
bind {host}
port {port}
requirepass {password}
save ""
appendonly no
set-proc-title no
"""


def connection(home: Home, port: int | None) -> dict[str, str]:
    return {"REDIS_URL": f"redis://:{_password(home)}@{ports.LOOPBACK}:{port}/0"}


def prepare(home: Home, installation: Installation) -> Launch:
    port = ports.claim(home, "valkey")
    configuration = home.secrets / "valkey.conf"
    write_private(
        configuration, _CONFIGURATION.format(host=ports.LOOPBACK, port=port, password=_password(home))
    )
    return Launch("valkey", [str(installation.valkey), str(configuration)], {}, port)


def _password(home: Home) -> str:
    return ensure_secret(home.secrets / "valkey-password")
