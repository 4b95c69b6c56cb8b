"""The one place where the parts are put together."""

import importlib
import os
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, NoReturn

from pydantic import ValidationError
from redis import Redis, RedisError

import becausal
from becausal.graph import prompts, setups
from becausal.graph.database import Database
from becausal.graph.migrations import migrate
from becausal.ingest.claims.keyless import load_reader
from becausal.ingest.claims.llm import LlmReader
from becausal.language.embedder import load_embedder
from becausal.language.llm import Llm
from becausal.language.llm.line import Line
from becausal.mcp.server import build_server
from becausal.runtime import logs, presence, tracing
from becausal.runtime.bookmarks import SharedBookmarks
from becausal.runtime.clock import SystemClock
from becausal.runtime.files import FileStore
from becausal.runtime.queue import Queue
from becausal.runtime.turns import taking_turns
from becausal.schema.errors import BecausalError, Unavailable
from becausal.schema.settings import Settings, explained
from becausal.workspace import Workspace
from becausal.workspace.job import Duty, JobKind

_SECONDS_TO_WAIT_FOR_STORES = 300
_EXPLAINED_EXIT = 3

Step = Callable[[Workspace], None]


def open_workspace(settings: Settings) -> Workspace:
    redis_url = settings.redis_url.get_secret_value()
    redis = Redis.from_url(redis_url, socket_connect_timeout=5, socket_timeout=30)
    keyless = Workspace(
        settings=settings,
        clock=SystemClock(),
        db=Database.connect(settings, SharedBookmarks(redis)),
        redis=redis,
        queue=Queue(redis_url),
        files=FileStore(settings.files_url),
        embedder=load_embedder(settings.retrieval.embedder),
        reader=load_reader(),
        mcp_server=build_server,
    )
    return with_llm(keyless) if settings.llm.provider else keyless


def with_llm(ws: Workspace, sleep: Callable[[float], None] = time.sleep) -> Workspace:
    """`sleep` goes with the clock: whoever replays time replaces both."""
    line = Line(ws.settings.llm, ws.redis, ws.clock, sleep)
    llm = Llm(
        ws.settings.llm,
        ws.redis,
        line,
        record=lambda prompt: prompts.record(ws.db, prompt, ws.clock.now()),
        tuned=lambda prompt: setups.instructions(ws.db, prompt.name, prompt.label),
    )
    return replace(ws, llm=llm, reader=LlmReader(llm, keyless=load_reader()))


def prepare_store(ws: Workspace, then: Step | None = None) -> None:
    """Wait for Neo4j and Redis, which may be starting beside us, and migrate."""
    deadline = time.monotonic() + _SECONDS_TO_WAIT_FOR_STORES
    while (down := service_down(ws)) and time.monotonic() < deadline:
        time.sleep(0.25)
    if down:
        raise Unavailable(f"{down} is not answering; run `becausal doctor`.")
    with taking_turns(ws.redis, "migration"):
        migrate(ws.db, ws.embedder)
        if then:
            then(ws)


def service_down(ws: Workspace) -> str | None:
    if not ws.db.is_answering():
        return "Neo4j"
    try:
        ws.redis.ping()
    except RedisError:
        return "Redis"
    return None


def job_kinds() -> dict[str, JobKind[Any]]:
    return {kind.name: kind for kind in _declared() if isinstance(kind, JobKind)}


def duties() -> dict[str, Duty]:
    return {duty.name: duty for duty in _declared() if isinstance(duty, Duty)}


@cache
def _declared() -> list[object]:
    """Each capability declares its kinds of run in a module named `jobs`, and its duties in `duties`."""
    root = Path(becausal.__file__).parent
    patterns = [f"{layer}/**/{name}.py" for layer in ("ingest", "reasoning") for name in ("jobs", "duties")]
    files = [file for pattern in patterns for file in sorted(root.glob(pattern))]
    names = (".".join(file.relative_to(root.parent).with_suffix("").parts) for file in files)
    return [value for name in names for value in vars(importlib.import_module(name)).values()]


def serve(service: str, process: Step, prepare: Step | None = None) -> None:
    """Start a server process. What stops it from starting is told in one last line, for `becausal up`."""
    logs.configure(service)
    tracing.configure(f"becausal-{service}")
    try:
        ws = open_workspace(Settings())
        prepare_store(ws, prepare)
    except ValidationError as error:
        _refuse(explained(error, (name for name in os.environ if name.startswith("BECAUSAL_"))))
    except BecausalError as error:
        _refuse(str(error))
    presence.announce(ws.redis, service)
    process(ws)


def _refuse(message: str) -> NoReturn:
    print(f"becausal: {message}", file=sys.stderr)
    sys.exit(_EXPLAINED_EXIT)
