"""Real Valkey, beside an API and a worker that start in an instant."""

import json
import os
import signal
import socket
import subprocess
import sys

import pytest
import redis

from becausal import stack
from becausal.stack import logs, ports, processes
from becausal.stack.processes import SERVICES
from tests.support import eventually

pytestmark = pytest.mark.usefixtures("quick_application")


def pids(home):
    return {name: process.pid for name in SERVICES if (process := processes.running(home, name))}


def restarted(home, before):
    return {name for name, pid in pids(home).items() if before.get(name) != pid}


def kill(home, service):
    os.kill(pids(home)[service], signal.SIGKILL)
    eventually(lambda: processes.has_died(home, service))


def test_starting_twice_starts_once_and_says_nothing(home, capsys):
    first, before = stack.start(home), pids(home)
    capsys.readouterr()
    assert stack.start(home) == stack.start(home, apply_settings=True) == first
    assert pids(home) == before
    assert capsys.readouterr() == ("", "")


def test_finding_a_running_stack_imports_nothing_heavy(home):
    stack.start(home)
    code = (
        "import sys; from becausal import stack; stack.start(stack.home.Home.from_environment());"
        "print([name for name in ('pydantic', 'httpx', 'rich', 'rattler') if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"


def test_commands_that_race_to_start_share_one_server(home):
    code = (
        "from becausal import stack;"
        "print(stack.start_stores(stack.home.Home.from_environment())['REDIS_URL'])"
    )
    racers = [
        subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, text=True) for _ in "abc"
    ]
    (url,) = {racer.communicate()[0].strip() for racer in racers}
    assert redis.from_url(url).ping()
    assert [log.name for log in home.logs.iterdir()] == ["valkey.log"]


def test_the_address_and_the_token_outlast_a_restart(home):
    first = stack.start(home)
    assert stack.stop(home) == ["valkey", "api", "worker"]
    assert pids(home) == {}
    assert stack.start(home) == first


def test_a_taken_port_is_given_up(home):
    home.create()
    with socket.create_server(("127.0.0.1", ports.claim(home, "valkey"))) as squatter:
        url = stack.start_stores(home)["REDIS_URL"]
        assert f":{squatter.getsockname()[1]}/" not in url
    assert redis.from_url(url).ping()


def test_a_port_lost_while_starting_is_tried_again(home, monkeypatch):
    monkeypatch.setenv("QUICK_FAULT", "api port")
    stack.start(home)
    assert (home.path / "lost-once").exists()
    assert set(pids(home)) == {"valkey", "api", "worker"}


@pytest.mark.parametrize("service", ["valkey", "api", "worker"])
def test_only_the_service_that_died_is_started_again(home, command, service):
    stack.start(home)
    before = pids(home)
    kill(home, service)
    (seen,) = command.json("status")
    assert seen["state"] == "degraded"
    assert [one["name"] for one in seen["services"] if one["state"] == "died"] == [service]

    stack.start(home)

    assert restarted(home, before) == {service}


def test_the_application_follows_a_store_to_its_new_port(home):
    stack.start(home)
    before, port = pids(home), processes.running(home, "valkey").port
    kill(home, "valkey")
    with socket.create_server(("127.0.0.1", port)):
        stack.start(home)
    assert restarted(home, before) == {"valkey", "api", "worker"}


@pytest.mark.parametrize("setting", ["GEMINI_API_KEY", "BECAUSAL_LEASE_SECONDS"])
def test_up_applies_a_changed_setting_and_other_commands_only_mention_it(
    home, command, monkeypatch, capsys, setting
):
    stack.start(home)
    before = pids(home)
    monkeypatch.setenv(setting, "987654321")

    stack.start(home)
    assert "`becausal up` applies" in capsys.readouterr().err
    assert restarted(home, before) == set()

    command.json("up")
    assert restarted(home, before) == {"api", "worker"}
    assert not any(b"987654321" in path.read_bytes() for path in home.path.rglob("*") if path.is_file())


def test_a_terminal_without_the_servers_settings_does_not_switch_its_store(home, command, monkeypatch):
    stack.start(home)
    before = pids(home)
    monkeypatch.delenv("NEO4J_URI")
    stack.start(home)
    assert pids(home) == before
    assert command.json("status")[0]["services"][0]["state"] == "external"


def test_a_deleted_token_is_replaced_and_registered_by_a_new_api(home):
    old, before = stack.start(home), pids(home)
    home.token_file.unlink()
    assert stack.start(home).token != old.token
    assert "api" in restarted(home, before)


@pytest.mark.parametrize("service", ["api", "worker"])
def test_a_refusal_to_start_reaches_the_user_in_its_own_words(command, monkeypatch, service):
    monkeypatch.setenv("QUICK_FAULT", f"{service} explained")
    ran = command("up", "--json")
    assert (ran.code, ran.out) == (1, "")
    assert ran.err.splitlines()[-1] == "becausal: The store is newer than this code; upgrade Becausal."


def test_a_crash_names_its_cause_and_its_log(command, monkeypatch):
    monkeypatch.setenv("QUICK_FAULT", "worker crash")
    assert "something unforeseen. See `becausal logs worker`." in command("up").err
    assert "Traceback" in command("logs", "worker").out
    findings = {line["check"]: line for line in command("doctor", "--json").lines}
    assert "something unforeseen" in findings["worker"]["detail"]


def test_a_proxy_catches_no_loopback_call(home, command, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as proxy:
        for name in ("http_proxy", "HTTP_PROXY", "ALL_PROXY"):
            monkeypatch.setenv(name, f"http://127.0.0.1:{proxy.getsockname()[1]}")
        monkeypatch.setenv("no_proxy", "intranet.test")
        command.json("up")
        assert command.json("status")[0]["state"] == "running"
    assert "no_proxy=intranet.test,127.0.0.1,localhost" in command("logs", "worker").out


def test_any_command_rotates_a_log_that_has_grown_too_long(home, monkeypatch):
    stack.start(home)
    monkeypatch.setattr(logs, "MAX_BYTES", 5)
    stack.start(home)
    assert (home.logs / "worker.log").read_text() == ""
    assert "Worker ready" in (home.logs / "worker.log.1").read_text()


def test_given_both_stores_it_runs_and_downloads_neither(home, stores, monkeypatch, tmp_path):
    monkeypatch.setenv("REDIS_URL", stores["REDIS_URL"])
    monkeypatch.setenv("BECAUSAL_CACHE", str(tmp_path / "cache"))
    connections = stack.start_stores(home)
    assert all(connections[name] == stores[name] for name in ("NEO4J_URI", "NEO4J_PASSWORD", "REDIS_URL"))
    assert pids(home) == {}
    assert not (tmp_path / "cache").exists()
    assert stores["NEO4J_PASSWORD"] not in json.dumps([path.read_text() for path in home.secrets.iterdir()])
