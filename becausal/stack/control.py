"""Start and stop. Every command passes through here, so what only a real start needs is imported then."""

from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field

from becausal.stack import environment, locks, logs, processes
from becausal.stack.home import Home, cache_folder, ensure_secret, read_secret
from becausal.stack.processes import APPLICATION, SERVICES, STORES, Process
from becausal.stack.progress import say, spinner


@dataclass(frozen=True)
class Server:
    url: str
    token: str = field(repr=False)


def start(home: Home, *, apply_settings: bool = False) -> Server:
    """Start whichever of the four services is not running, and wait until all are ready.

    A running API and worker may be busy with another terminal's job, so they are restarted for
    a changed environment only when `apply_settings` asks for it.
    """
    _trim_logs(home)
    if not apply_settings and (server := _already_running(home)):
        return server
    from becausal.stack import startup

    home.create()
    with _turn(home):
        # Another command may have done it all while this one waited for its turn.
        if not apply_settings and (server := _already_running(home)):
            return server
        return Server(url_of(startup.run_everything(home)), ensure_secret(home.token_file))


def start_stores(home: Home) -> dict[str, str]:
    """Start Neo4j and Valkey alone. Returns the environment that the server's settings are read from."""
    from becausal.stack import startup

    home.create()
    with _turn(home):
        return startup.run_stores(home)


def stop(home: Home) -> list[str]:
    """Stop the home's services, and name those that were running. Its data stays."""
    if not home.run.is_dir():
        return []
    with _turn(home):
        stopped = [service for service in SERVICES if processes.running(home, service)]
        with spinner("Stopping…") if stopped else nullcontext():
            processes.terminate(home, APPLICATION, grace=15)
            # Neo4j writes a checkpoint as it ends, and on its first run also the archive of its classes.
            forced = processes.terminate(home, STORES, grace=120)
        if "neo4j" in stopped and "neo4j" not in forced:
            from becausal.stack import installation, neo4j

            neo4j.keep_class_archive(home, installation.Installation(cache_folder()))
    return stopped


def url_of(api: Process) -> str:
    return f"http://127.0.0.1:{api.port}"


def _already_running(home: Home) -> Server | None:
    if not (api := processes.running(home, "api")) or not (token := read_secret(home.token_file)):
        return None
    now, then = environment.started_with(token), api.started_with
    if any(then.get(part) != now[part] for part in ("installed", "token")):
        return None
    needed = [processes.running(home, service) for service in (*then["stores"].split(), *APPLICATION)]
    if not all(process and process.ready for process in needed):
        return None
    if then["settings"] != now["settings"]:
        say("The server was started with other settings than this terminal's. `becausal up` applies these.")
    return Server(url_of(api), token)


def _trim_logs(home: Home) -> None:
    for log in (logs.log_file(home, service) for service in SERVICES):
        if logs.is_oversized(log):
            with _turn(home):
                if logs.is_oversized(log):
                    logs.rotate(log)


def _turn(home: Home) -> AbstractContextManager[None]:
    return locks.taking_turns(
        home.run / "stack.lock", "another command that is starting or stopping this home"
    )
