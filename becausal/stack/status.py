"""What a home's services are doing now. Looking starts nothing and creates nothing."""

from dataclasses import dataclass
from typing import Literal

from becausal.stack import environment, health, processes, readiness
from becausal.stack.control import url_of
from becausal.stack.home import Home
from becausal.stack.processes import SERVICES, STORES

ServiceState = Literal["running", "starting", "unhealthy", "died", "stopped", "external"]
StackState = Literal["running", "starting", "degraded", "stopped"]


@dataclass(frozen=True)
class Service:
    name: str
    state: ServiceState
    pid: int | None = None
    port: int | None = None


@dataclass(frozen=True)
class Status:
    state: StackState
    url: str | None
    home: str
    services: list[Service]


def status(home: Home) -> Status:
    api = processes.running(home, "api")
    # What the running API was given counts, whatever this terminal's settings say.
    local = api.started_with["stores"].split() if api else environment.local_stores()
    services = [_service(home, name, external=name in STORES and name not in local) for name in SERVICES]
    return Status(_overall(services), url_of(api) if api else None, str(home.path), services)


def _service(home: Home, name: str, *, external: bool) -> Service:
    process = processes.running(home, name)
    if process is None:
        if external:
            return Service(name, "external")
        return Service(name, "died" if processes.has_died(home, name) else "stopped")
    state: ServiceState = "running"
    if not process.ready and not readiness.is_ready(home, name, process):
        state = "starting"
    elif name == "api" and not health.api_is_ready(process.port, timeout=5):
        state = "unhealthy"
    return Service(name, state, process.pid, process.port)


def _overall(services: list[Service]) -> StackState:
    states = {service.state for service in services} - {"external"}
    if states <= {"stopped", "died"}:
        return "stopped"
    if states == {"running"}:
        return "running"
    return "starting" if states <= {"running", "starting"} else "degraded"
