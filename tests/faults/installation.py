"""Two API processes and two workers on stores of their own, any of which can be killed and started again."""

import importlib
import multiprocessing
import os
import signal
import sys
from contextlib import suppress

import neo4j
import pytest

from becausal import stack
from becausal.stack import health, ports, processes
from becausal.stack.home import Home, ensure_secret
from tests.support import NO_REPLANNING, SHORT_LIVED_JAVA, eventually

APIS, WORKERS, STORES = ("api-1", "api-2"), ("worker-1", "worker-2"), ("neo4j", "valkey")

# Importing takes far longer than starting, so each process is forked from one that has done it.
_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["tests.faults.imports"])


def _become(name, environment, arguments, log):
    os.environ.update(environment)
    output = os.open(log, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)
    for stream in (1, 2):
        os.dup2(output, stream)
    sys.argv[1:] = arguments
    importlib.import_module(f"becausal.server.{name.partition('-')[0]}").main()


class Installation:
    def __init__(self, folder):
        self.home, self._running = Home(folder), {}
        self._stores = self._start_stores()
        self.token = ensure_secret(self.home.token_file)
        self._ports = {name: ports.claim(self.home, name) for name in APIS}
        self.urls = [f"http://127.0.0.1:{port}" for port in self._ports.values()]
        signed_in = ("neo4j", self._stores["NEO4J_PASSWORD"])
        self._driver = neo4j.GraphDatabase.driver(self._stores["NEO4J_URI"], auth=signed_in)

    def start(self, *names):
        for name in names:
            if name in STORES:
                assert self._start_stores() == self._stores
            else:
                self._fork(name)
        for name in set(names) & set(APIS):
            eventually(lambda name=name: health.api_is_ready(self._ports[name]), 600)

    def kill(self, name):
        if name in STORES:
            pid = processes.running(self.home, name).pid
            os.kill(pid, signal.SIGKILL)
            with suppress(ChildProcessError):
                os.waitpid(pid, 0)
        else:
            process = self._running.pop(name)
            assert process.is_alive(), f"{name} ended by itself"
            process.kill()
            process.join()

    def stop(self):
        for process in self._running.values():
            process.kill()
        self._driver.close()
        stack.stop(self.home)

    def cypher(self, query, **parameters):
        return [record.data() for record in self._driver.execute_query(query, parameters).records]

    def logs(self, *names):
        return "".join((self.home.logs / f"{name}.log").read_text() for name in names)

    def _start_stores(self):
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("BECAUSAL_JAVA_OPTIONS", SHORT_LIVED_JAVA)
            patch.setenv("BECAUSAL_NEO4J_SETTINGS", NO_REPLANNING)
            return stack.start_stores(self.home)

    def _fork(self, name):
        environment = self._stores | {
            # As on a cluster: routed, with shared bookmarks, to a database that is named.
            "NEO4J_URI": self._stores["NEO4J_URI"].replace("bolt://", "neo4j://"),
            "NEO4J_DATABASE": "neo4j",
            "BECAUSAL_LEASE_SECONDS": "8",
        }
        arguments = ["--port", str(self._ports[name])] if name in APIS else []
        log = self.home.logs / f"{name}.log"
        self._running[name] = _FORKS.Process(target=_become, args=(name, environment, arguments, log))
        self._running[name].start()
