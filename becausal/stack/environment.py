"""The settings that the API and the worker get from the environment, and whether they have changed."""

import hashlib
import hmac
import json
import os
import sys
from collections.abc import Mapping
from pathlib import Path

import becausal

STORE_SETTINGS = {"neo4j": "NEO4J_URI", "valkey": "REDIS_URL"}

_PREFIXES = (
    "BECAUSAL_",
    "NEO4J_",
    "REDIS_URL",
    "GEMINI_",
    "GOOGLE_API_KEY",
    "OPENAI_",
    "PAGEINDEX_",
    "AWS_",
    "OTEL_",
)
_READ_ONLY_BY_COMMANDS = {
    "BECAUSAL_HOME",
    "BECAUSAL_URL",
    "BECAUSAL_TOKEN",
    "BECAUSAL_CACHE",
    "BECAUSAL_CONDA_MIRROR",
    "BECAUSAL_JAVA_OPTIONS",
    "BECAUSAL_MAVEN_MIRROR",
    "BECAUSAL_NEO4J_SETTINGS",
}


def local_stores() -> list[str]:
    """The stores that the stack must run itself, because no setting names another."""
    return [store for store, setting in STORE_SETTINGS.items() if not os.environ.get(setting)]


def settings() -> dict[str, str]:
    return {
        name: value
        for name, value in os.environ.items()
        if value and name.startswith(_PREFIXES) and name not in _READ_ONLY_BY_COMMANDS
    }


def fingerprint(values: Mapping[str, str], key: str) -> str:
    """Tells whether values have changed. It is keyed, so that a weak password cannot be guessed from it."""
    return hmac.new(key.encode(), json.dumps(values, sort_keys=True).encode(), hashlib.sha256).hexdigest()


def started_with(token: str) -> dict[str, str]:
    """What the API and the worker would be started with now, in a form that holds no secret."""
    return {
        # An upgrade rewrites this file, and looking at it is far quicker than looking up the version.
        "installed": str(Path(becausal.__file__).stat().st_mtime_ns),
        "token": fingerprint({}, token),
        "settings": fingerprint(settings(), token),
        "stores": " ".join(local_stores()),
    }


def python_command(module: str, *arguments: str) -> list[str]:
    """Unbuffered, so that its log is current, and with no import from the folder that it runs in."""
    return [sys.executable, "-u", "-P", "-m", module, *arguments]


def for_application(connections: Mapping[str, str]) -> dict[str, str]:
    # By default torch's idle threads spin, which starves Neo4j on a small machine.
    inherited = {"OMP_WAIT_POLICY": "PASSIVE", **os.environ, **connections}
    inherited |= {"PYTHONUTF8": "1", "HF_HUB_DISABLE_TELEMETRY": "1"}
    # Container images often set this, and every start would then compile torch anew.
    inherited.pop("PYTHONDONTWRITEBYTECODE", None)
    exempt = inherited.get("no_proxy") or inherited.get("NO_PROXY") or ""
    if exempt != "*":
        exempt = ",".join(filter(None, [exempt, "127.0.0.1", "localhost"]))
    return {**inherited, "no_proxy": exempt, "NO_PROXY": exempt}
