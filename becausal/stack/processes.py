"""Background processes, known by the lock that each one holds and not by its number.

A service inherits a locked file, so it runs exactly while that file is locked. A record left by a crash or a
reboot is thus never believed, and a process number that has passed to another program is never signalled.
"""

import json
import os
import signal
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from becausal.schema.errors import BecausalError, Unavailable
from becausal.stack import locks, logs
from becausal.stack.home import Home, write_private

STORES = ("neo4j", "valkey")
APPLICATION = ("api", "worker")
SERVICES = STORES + APPLICATION
TITLES = {"neo4j": "Neo4j", "valkey": "Valkey", "api": "the API", "worker": "the worker"}

# A service waits to hear that it is recorded. If its starter is interrupted or killed first, it never begins.
_ONCE_RECORDED = ("/bin/sh", "-c", 'read -r _ && exec "$@" </dev/null', "sh")


@dataclass(frozen=True)
class Launch:
    """How to start a service. Any user can read a command line, so secrets never go in `command`."""

    service: str
    command: Sequence[str]
    environment: Mapping[str, str]
    port: int | None = None
    started_with: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Process:
    pid: int
    port: int | None
    started_with: dict[str, str]
    ready: bool = False


def running(home: Home, service: str) -> Process | None:
    if not locks.is_held(_lock(home, service)):
        return None
    try:
        return Process(**json.loads(_record(home, service).read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return None


def has_died(home: Home, service: str) -> bool:
    """It was started and never stopped, yet it is gone."""
    return _record(home, service).exists() and not locks.is_held(_lock(home, service))


def launch(home: Home, plan: Launch) -> Process:
    """Start a service in a session of its own, so that it outlives the command and its Ctrl-C."""
    import shutil
    import subprocess

    if not shutil.which(plan.command[0]):
        raise Unavailable(f"Could not run {plan.command[0]}. Run `becausal doctor`.")
    log = logs.log_file(home, plan.service)
    _record(home, plan.service).unlink(missing_ok=True)
    with _lock(home, plan.service).open("ab") as lock, log.open("ab") as output:
        if not _within(2, lambda: locks.try_lock(lock)):
            raise BecausalError(
                f"An unrecorded {plan.service} process still uses this home. "
                f"End the process that has {lock.name} open, then try again."
            )
        logs.rotate(log)
        child = subprocess.Popen(
            [*_ONCE_RECORDED, *plan.command],
            env=plan.environment,
            cwd=home.path,
            stdin=subprocess.PIPE,
            stdout=output,
            stderr=output,
            pass_fds=[lock.fileno()],
            start_new_session=True,
        )
        # It is meant to go on running, which Popen would otherwise warn about.
        child.returncode = 0
        assert child.stdin
        with child.stdin as word:
            process = Process(child.pid, plan.port, plan.started_with)
            _remember(home, plan.service, process)
            word.write(b"\n")
    return process


def mark_ready(home: Home, service: str, process: Process) -> None:
    _remember(home, service, replace(process, ready=True))


def terminate(home: Home, services: Sequence[str], grace: float) -> list[str]:
    """Ask services to end, all at once, and force those that will not. Returns those that were forced."""
    found = {service: process for service in services if (process := running(home, service))}
    forced = _signal(home, found, signal.SIGTERM, grace)
    if stuck := _signal(home, forced, signal.SIGKILL, 10):
        raise BecausalError(f"Could not stop {', '.join(stuck)}. See its process in `becausal status`.")
    for process in found.values():
        with suppress(ChildProcessError):
            os.waitpid(process.pid, os.WNOHANG)
    for service in services:
        _record(home, service).unlink(missing_ok=True)
    return list(forced)


def _signal(home: Home, targets: dict[str, Process], number: int, seconds: float) -> dict[str, Process]:
    """Signal each one's process group, and return those that outlast the wait."""

    def alive() -> dict[str, Process]:
        return {name: process for name, process in targets.items() if locks.is_held(_lock(home, name))}

    for process in alive().values():
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, number)
    _within(seconds, lambda: not alive())
    return alive()


def _within(seconds: float, happened: Callable[[], bool]) -> bool:
    deadline = time.monotonic() + seconds
    while not happened():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.05)
    return True


def _remember(home: Home, service: str, process: Process) -> None:
    write_private(_record(home, service), json.dumps(asdict(process)))


def _record(home: Home, service: str) -> Path:
    return home.run / f"{service}.json"


def _lock(home: Home, service: str) -> Path:
    return home.run / f"{service}.lock"
