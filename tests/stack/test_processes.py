import json
import socket
import subprocess
import sys

import pytest

from becausal import stack
from becausal.schema.errors import Unavailable
from becausal.stack import logs, ports, processes
from becausal.stack.processes import Launch
from tests.support import eventually


@pytest.fixture(autouse=True)
def _created(home):
    home.create()


def launch(home, code):
    processes.launch(home, Launch("worker", [sys.executable, "-u", "-c", code], {}))
    log = logs.log_file(home, "worker")
    eventually(lambda: logs.last_words(log))
    return log


def test_a_process_number_that_passed_to_another_program_is_never_signalled(home):
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, start_new_session=True) as bystander:
        record = {"pid": bystander.pid, "port": None, "started_with": {}, "ready": True}
        (home.run / "worker.json").write_text(json.dumps(record))
        (home.run / "worker.lock").touch()

        assert processes.running(home, "worker") is None
        assert stack.stop(home) == []
    assert bystander.returncode == 0


def test_a_service_that_ignores_the_request_to_end_is_forced(home):
    launch(
        home, "import signal, time; signal.signal(signal.SIGTERM, signal.SIG_IGN); print(1); time.sleep(600)"
    )
    assert processes.terminate(home, ["worker"], grace=0.1) == ["worker"]
    assert processes.running(home, "worker") is None
    assert not processes.has_died(home, "worker")


def test_a_service_that_ends_unasked_has_died(home):
    launch(home, "print('goodbye')")
    assert eventually(lambda: processes.has_died(home, "worker"))
    assert processes.running(home, "worker") is None


def test_each_start_begins_a_new_log_and_three_earlier_ones_are_kept(home):
    for run in range(6):
        launch(home, f"print({run})")
        eventually(lambda: processes.has_died(home, "worker"))
    kept = {path.name: path.read_text() for path in home.logs.iterdir()}
    assert kept == {"worker.log": "5\n", "worker.log.1": "4\n", "worker.log.2": "3\n", "worker.log.3": "2\n"}


def test_a_running_service_goes_on_writing_to_its_rotated_log(home):
    log = launch(
        home,
        "import os, time\nprint('before')\nwhile not os.path.exists('go'): time.sleep(0.02)\nprint('after')",
    )
    lines = logs.tail(home, ["worker"], 10, follow=True)
    assert next(lines) == ("worker", "before")

    logs.rotate(log)
    (home.path / "go").touch()

    assert next(lines) == ("worker", "after")
    assert log.with_suffix(".log.1").read_text() == "before\n"


def test_a_home_keeps_its_port_until_another_program_takes_it(home):
    usual = ports.claim(home, "api")
    assert ports.claim(home, "api") == usual != ports.claim(home, "neo4j")
    with socket.create_server(("127.0.0.1", usual)):
        moved = ports.claim(home, "api")
    assert ports.claim(home, "api") == moved != usual


@pytest.mark.parametrize("damaged", ["", "[]", '{"api": "high"}', '{"api": 99999}'])
def test_a_damaged_list_of_ports_is_begun_again(home, damaged):
    (home.run / "ports.json").write_text(damaged)
    assert 20_000 <= ports.claim(home, "api") < 32_000


def test_a_service_whose_starter_is_interrupted_before_recording_it_never_begins(home, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(processes, "write_private", interrupt)
        launch(home, "import time; print('unrecorded'); time.sleep(30)")

    assert logs.last_words(launch(home, "print('recorded')")) == ["recorded"]
    assert "unrecorded" not in "".join(log.read_text() for log in home.path.rglob("worker.log*"))


def test_a_missing_program_is_named(home):
    with pytest.raises(Unavailable, match="Could not run /nowhere/java"):
        processes.launch(home, Launch("neo4j", ["/nowhere/java"], {}))
