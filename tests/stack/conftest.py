import sys
from pathlib import Path

import pytest

from becausal import stack
from becausal.stack import environment
from becausal.stack.home import Home
from tests.support import Command


@pytest.fixture
def home(tmp_path, monkeypatch):
    """A home that was never started, at a path that careless quoting would break."""
    home = Home(tmp_path / "Zoë's data $1")
    monkeypatch.setenv("BECAUSAL_HOME", str(home.path))
    yield home
    stack.stop(home)


@pytest.fixture
def shared_neo4j(stores, monkeypatch):
    """The test run's Neo4j stands as the user's own, so that a home boots only the quick Valkey."""
    for name in ("NEO4J_URI", "NEO4J_USERNAME", "NEO4J_PASSWORD"):
        monkeypatch.setenv(name, stores[name])


@pytest.fixture
def quick_application(shared_neo4j, monkeypatch):
    """The rules of starting and restarting are tried on an API and a worker that load no model."""
    script = str(Path(__file__).with_name("quick_service.py"))
    monkeypatch.setattr(environment, "python_command", lambda *words: [sys.executable, script, *words])


@pytest.fixture
def command(home, capsys):
    return Command(capsys)
