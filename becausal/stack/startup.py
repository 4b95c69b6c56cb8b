"""Brings a home from whatever state it is in to running. The caller holds the home's lock."""

import os
from collections.abc import Callable
from typing import TypeVar

from becausal.schema.errors import BecausalError, Unavailable
from becausal.stack import environment, health, neo4j, ports, processes, readiness, valkey
from becausal.stack.home import Home, cache_folder, ensure_secret
from becausal.stack.installation import Installation
from becausal.stack.processes import APPLICATION, Launch, Process
from becausal.stack.progress import say
from becausal.stack.settings import require_valid_settings

_Result = TypeVar("_Result")

_PREPARE = {"neo4j": neo4j.prepare, "valkey": valkey.prepare}
_CONNECTION = {"neo4j": neo4j.connection, "valkey": valkey.connection}
_NEO4J_SIGN_IN = ("NEO4J_USERNAME", "NEO4J_PASSWORD", "NEO4J_DATABASE")


def run_stores(home: Home) -> dict[str, str]:
    def attempt() -> dict[str, str]:
        connections = _launch_stores(home)
        readiness.wait_for(home, environment.local_stores())
        return connections

    return _on_free_ports(attempt)


def run_everything(home: Home) -> Process:
    """Returns the API. It and the worker start beside Neo4j, since their imports take as long as its boot."""
    require_valid_settings()

    def attempt() -> Process:
        api = _launch_application(home, _launch_stores(home))
        try:
            readiness.wait_for(home, [*environment.local_stores(), *APPLICATION])
        except BecausalError:
            _abandon_application(home)
            raise
        return api

    return _on_free_ports(attempt)


def _on_free_ports(attempt: Callable[[], _Result]) -> _Result:
    for _ in range(2):
        try:
            return attempt()
        except readiness.PortTaken:
            say("Another program took a port; choosing a new one.")
    return attempt()


def _launch_stores(home: Home) -> dict[str, str]:
    connections = _given_connections(home)
    local = environment.local_stores()
    found = {store: processes.running(home, store) for store in local}
    installation = Installation(cache_folder())
    if not all(found.values()):
        installation.complete(with_neo4j="neo4j" in local and not found["neo4j"])
    for store in local:
        process = found[store] or _launch(home, _PREPARE[store](home, installation))
        connections |= _CONNECTION[store](home, process.port)
    return connections


def _given_connections(home: Home) -> dict[str, str]:
    ensure_secret(home.token_file)
    connections = {
        "BECAUSAL_FILES_URL": os.environ.get("BECAUSAL_FILES_URL") or str(home.files),
        "BECAUSAL_ADMIN_TOKEN_FILE": str(home.token_file),
    }
    for setting in environment.STORE_SETTINGS.values():
        if url := os.environ.get(setting):
            _require_reachable(setting, url)
            connections[setting] = url
    if "NEO4J_URI" in connections:
        connections |= {name: os.environ[name] for name in _NEO4J_SIGN_IN if os.environ.get(name)}
    return connections


def _require_reachable(setting: str, url: str) -> None:
    address = health.address_in(setting, url)
    if address and not health.accepts_connections(address):
        raise Unavailable(
            f"Nothing answers at {address[0]}:{address[1]}, which {setting} names. "
            f"Start that server, or unset {setting} to use a local one."
        )


def _launch_application(home: Home, connections: dict[str, str]) -> Process:
    token = ensure_secret(home.token_file)
    wanted = {**environment.started_with(token), "connections": environment.fingerprint(connections, token)}
    found = {service: process for service in APPLICATION if (process := processes.running(home, service))}
    if outdated := [service for service, process in found.items() if process.started_with != wanted]:
        say("Restarting the API and the worker, as their settings have changed.")
        processes.terminate(home, outdated, grace=15)
    inherited = environment.for_application(connections)
    if not processes.running(home, "worker"):
        command = environment.python_command("becausal.server.worker")
        _launch(home, Launch("worker", command, inherited, None, wanted))
    if api := processes.running(home, "api"):
        return api
    port = ports.claim(home, "api")
    command = environment.python_command("becausal.server.api", "--port", str(port))
    return _launch(home, Launch("api", command, inherited, port, wanted))


def _abandon_application(home: Home) -> None:
    """Half a start would wait for ever. The stores stay up, so that the next try is quick."""
    starting = [name for name in APPLICATION if (one := processes.running(home, name)) and not one.ready]
    processes.terminate(home, starting, grace=2)


def _launch(home: Home, plan: Launch) -> Process:
    if processes.has_died(home, plan.service):
        say(f"Starting {processes.TITLES[plan.service]} again; its last log becomes {plan.service}.log.1.")
    return processes.launch(home, plan)
