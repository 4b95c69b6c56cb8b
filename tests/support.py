"""What the fixtures are made of, and the callers that tests act as."""

import asyncio
import json
import socket
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from becausal.schema.access import Caller, Role

READER = Caller(name="rhea", role=Role.READER)
CONTRIBUTOR = Caller(name="cora", role=Role.CONTRIBUTOR)
REVIEWER = Caller(name="ravi", role=Role.REVIEWER)
ADMIN = Caller(name="ada", role=Role.ADMIN)

SHORT_LIVED_JAVA = "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=240m"
"""A test's Neo4j would spend more time in the optimising compiler than it gains from it."""
NO_REPLANNING = "dbms.cypher.min_replan_interval=1d"
"""Each test empties the graph, and Neo4j would plan every query anew for the changed counts."""


class Clock:
    """Starts on 1 June 2026, and moves a millisecond each time that it is read, to keep events in order."""

    def __init__(self):
        self.at = datetime(2026, 6, 1, 9, tzinfo=UTC)

    def now(self):
        self.advance(milliseconds=1)
        return self.at

    def advance(self, **length):
        self.at += timedelta(**length)


def cypher(ws, query, **parameters):
    """Look at, or tamper with, the graph directly."""
    return [record.data() for record in ws.db.driver.execute_query(query, parameters).records]


def empty_store(ws):
    cypher(ws, "MATCH (node) WHERE NOT node:Store DETACH DELETE node")
    ws.redis.flushdb()


def token_for(ws, role):
    from becausal.workspace import access

    return access.create_token(ws, ADMIN, f"the {role}", Role(role))[1]


def carry_out(ws, run):
    """Do a submitted run here and now, as a worker would, and return it ended."""
    from becausal.server.wiring import job_kinds
    from becausal.workspace import execution, runs

    execution.execute(ws, job_kinds(), run.id, run.attempt)
    # The `worker` fixture, if the test has it, may have got there first.
    eventually(lambda: runs.get_run(ws, ADMIN, run.id).state.is_final, 300)
    return runs.get_run(ws, ADMIN, run.id)


def eventually(check, seconds=60):
    """Wait for another thread or process. The limit is a guard against hanging, not a measure of speed."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


class Corpus:
    """Puts documents in through the ordinary ingest."""

    def __init__(self, ws):
        self.ws = ws

    def submit(self, files, source="shelf", **request):
        from becausal.ingest import service
        from becausal.schema.ingest import IngestRequest, StoredFile

        contents = [text.encode() if isinstance(text, str) else text for text in files.values()]
        hashes = service.store_files(self.ws, ADMIN, contents)
        stored = [
            StoredFile(name=name, hash=file_hash) for name, file_hash in zip(files, hashes, strict=True)
        ]
        return service.start_ingest(self.ws, ADMIN, IngestRequest(source=source, files=stored, **request))

    def add(self, files, source="shelf", **request):
        """`add({"memo.md": "..."})` gives each document's `IngestResult`, by name."""
        run = carry_out(self.ws, self.submit(files, source, **request))
        run.result_or_raise()
        return self.results(run)

    def results(self, run):
        from becausal.schema.ingest import IngestResult
        from becausal.workspace import runs

        return {item["document"]: IngestResult(**item) for item in runs.list_items(self.ws, ADMIN, run.id)}


@dataclass
class Ran:
    code: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


class Command:
    def __init__(self, capsys):
        self._capsys = capsys

    def __call__(self, *arguments):
        from becausal.cli.main import run

        self._capsys.readouterr()
        code = run([str(argument) for argument in arguments])
        return Ran(code, *self._capsys.readouterr())

    def json(self, *arguments):
        ran = self(*arguments, "--json")
        assert ran.code == 0, ran.err
        return ran.lines


@contextmanager
def serving(app):
    """Serve an ASGI application on a free loopback port, and give its address."""
    import uvicorn

    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = uvicorn.Server(uvicorn.Config(app, log_config=None, timeout_graceful_shutdown=1))
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        eventually(lambda: server.started)
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()


def api_server(ws):
    from becausal.server.api import create_app

    return serving(create_app(ws))


@contextmanager
def worker_thread(ws):
    from becausal.server.wiring import job_kinds
    from becausal.server.worker import work

    job_kinds()  # Here a broken import fails the test; in the thread it would hang it.
    stop = threading.Event()

    async def until_stopped():
        # The real minute has nothing to do with a test's clock, so a test calls `tick` itself.
        task = asyncio.create_task(work(ws, each_minute=lambda _: None))
        await asyncio.to_thread(stop.wait)
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task

    thread = threading.Thread(target=lambda: asyncio.run(until_stopped()), daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
