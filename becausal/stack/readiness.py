"""Waits for services that were launched, and explains one that ends before it is ready."""

import time
from collections.abc import Sequence

from becausal.schema.errors import BecausalError, Unavailable
from becausal.schema.wording import joined
from becausal.stack import health, logs, processes
from becausal.stack.home import Home
from becausal.stack.processes import TITLES, Process
from becausal.stack.progress import spinner

# A line in its own log proves that it is our server that listens, which an open port does not.
_READY_LINES = {"neo4j": "INFO  Started.", "valkey": "Ready to accept connections", "worker": "Worker ready"}
_SLOW_SECONDS = 60
_EXPLAINED = "becausal: "
# A first start downloads models, so there is no limit on the whole wait: only on one with no sign of life.
_SILENT_SECONDS = 20 * 60


class PortTaken(Unavailable):
    """Another program took a port between our choosing it and the service's opening it."""


def wait_for(home: Home, services: Sequence[str]) -> None:
    pending = _still_starting(home, services)
    if not pending:
        return
    began = heard_at = time.monotonic()
    heard = ""
    with spinner(f"Starting {_listed(pending)}…") as show:
        while pending := _still_starting(home, services):
            if (latest := _latest(home, pending)) != heard:
                heard, heard_at = latest, time.monotonic()
            if time.monotonic() - heard_at > _SILENT_SECONDS:
                raise Unavailable(
                    f"Gave up waiting for {_listed(pending)}. See `becausal logs {pending[0]}`."
                )
            show(_progress(pending, time.monotonic() - began, heard))
            time.sleep(0.2)


def failure(home: Home, service: str) -> BecausalError:
    """Why a service ended, in its own words."""
    lines = [logs.printable(line) for line in logs.last_words(logs.log_file(home, service))]
    if explained := [line for line in lines[-20:] if line.startswith(_EXPLAINED)]:
        return BecausalError(explained[-1].removeprefix(_EXPLAINED))
    causes = [line for line in lines if line.startswith("Caused by: ")] or lines or ["it left no message"]
    message = f"Could not run {TITLES[service]}: {causes[-1][:300]}. See `becausal logs {service}`."
    taken = any("already in use" in line.lower() for line in lines)
    return PortTaken(message) if taken else BecausalError(message)


def _still_starting(home: Home, services: Sequence[str]) -> list[str]:
    pending = []
    for service in services:
        process = processes.running(home, service)
        if process is None:
            raise failure(home, service)
        if process.ready:
            continue
        if is_ready(home, service, process):
            processes.mark_ready(home, service, process)
        else:
            pending.append(service)
    return pending


def is_ready(home: Home, service: str, process: Process) -> bool:
    if service == "api":
        return health.api_is_ready(process.port)
    return any(_READY_LINES[service] in line for line in logs.last_words(logs.log_file(home, service)))


def _latest(home: Home, pending: Sequence[str]) -> str:
    lines = logs.last_words(logs.log_file(home, pending[0]), size=2000)
    return logs.printable(lines[-1]) if lines else ""


def _progress(pending: Sequence[str], seconds: float, heard: str) -> str:
    """The log is noise in an ordinary start, and news in a slow one."""
    line = f"Starting {_listed(pending)} ({seconds:.0f} s)"
    return f"{line}: {heard[:120]}" if heard and seconds > _SLOW_SECONDS else line


def _listed(services: Sequence[str]) -> str:
    return joined(TITLES[service] for service in services)
