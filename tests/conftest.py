"""Real Neo4j, Valkey and models, started once. Each test that asks for `ws` finds the store empty.

Set BECAUSAL_TEST_HOME to keep the servers running between test runs.
"""

import dataclasses
import os
from pathlib import Path

import httpx
import pytest

from tests.support import (
    NO_REPLANNING,
    SHORT_LIVED_JAVA,
    Clock,
    Command,
    Corpus,
    api_server,
    empty_store,
    worker_thread,
)


@pytest.fixture(scope="session")
def stores(tmp_path_factory):
    """The environment that points at the running Neo4j and Valkey."""
    from becausal import stack
    from becausal.stack.home import Home

    kept = os.environ.get("BECAUSAL_TEST_HOME")
    with pytest.MonkeyPatch.context() as patch:
        # A developer's own store must never be the one that the tests empty.
        for name in [name for name in os.environ if name.startswith(("NEO4J_", "REDIS_"))]:
            patch.delenv(name)
        patch.setenv("BECAUSAL_JAVA_OPTIONS", SHORT_LIVED_JAVA)
        patch.setenv("BECAUSAL_NEO4J_SETTINGS", NO_REPLANNING)
        home = Home(Path(kept) if kept else tmp_path_factory.mktemp("home"))
        environment = stack.start_stores(home)
    yield environment
    if not kept:
        stack.stop(home)


@pytest.fixture(scope="session", autouse=True)
def _no_settings_from_outside():
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            ours = name.startswith(("BECAUSAL_", "NEO4J_", "REDIS_")) or name.endswith("_API_KEY")
            if ours and not name.endswith(("_TEST_HOME", "_CACHE", "_MIRROR")):
                patch.delenv(name)
        yield


@pytest.fixture(scope="session", autouse=True)
def _patient_requests():
    """httpx gives up after five seconds, and a first query on a busy machine can take longer."""
    with pytest.MonkeyPatch.context() as patch:
        patient = httpx.Timeout(120)
        for call in (httpx.get, httpx.post, httpx.request, httpx.Client.__init__):
            patch.setitem(call.__kwdefaults__, "timeout", patient)
        yield


@pytest.fixture(scope="session", autouse=True)
def _the_same_examples_in_any_order():
    """Hypothesis would also draw from the constants of whichever modules earlier tests have imported."""
    from hypothesis.internal.conjecture import providers

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(providers, "_get_local_constants", lambda: providers._local_constants)
        yield


@pytest.fixture(scope="session")
def _workspace(stores):
    from becausal.schema.settings import Settings
    from becausal.server.wiring import open_workspace, prepare_store

    with pytest.MonkeyPatch.context() as patch:
        for name, value in stores.items():
            patch.setenv(name, value)
        workspace = open_workspace(Settings())
    workspace.db.driver.execute_query("MATCH (store:Store) DETACH DELETE store")
    prepare_store(workspace)
    yield workspace
    workspace.db.driver.close()


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def ws(_workspace, clock, tmp_path):
    """To give it another part, override this fixture with `dataclasses.replace(ws, ...)`."""
    from becausal.runtime.files import FileStore

    empty_store(_workspace)
    return dataclasses.replace(_workspace, clock=clock, files=FileStore(str(tmp_path / "stored-files")))


@pytest.fixture
def corpus(ws):
    return Corpus(ws)


@pytest.fixture
def worker(ws):
    with worker_thread(ws):
        yield


@pytest.fixture
def api(ws):
    """The address of a real HTTP server on `ws`."""
    with api_server(ws) as url:
        yield url


@pytest.fixture
def client_as(ws, api):
    """`client_as("reader").graphql(...)`"""
    from becausal.client import Client
    from tests.support import token_for

    return lambda role: Client(api, token_for(ws, role))


@pytest.fixture
def becausal(ws, api, worker, monkeypatch, capsys):
    """The command, as an admin: `becausal("ingest", path).out`, or `becausal.json("ingest", path)`."""
    from tests.support import token_for

    monkeypatch.setenv("BECAUSAL_URL", api)
    monkeypatch.setenv("BECAUSAL_TOKEN", token_for(ws, "admin"))
    return Command(capsys)
