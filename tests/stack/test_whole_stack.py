"""All four real services, started once by the installed command."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import httpx
import neo4j
import psutil
import pytest
import redis

from becausal import stack
from becausal.stack import processes
from becausal.stack.home import Home
from becausal.stack.processes import SERVICES
from tests.support import eventually


def spawn(home, *arguments):
    command = [Path(sys.executable).with_name("becausal"), *arguments, "--json"]
    return subprocess.Popen(
        command, env={**os.environ, "BECAUSAL_HOME": str(home.path)}, stdout=subprocess.PIPE
    )


def lines(process):
    printed = process.communicate()[0]
    assert process.returncode == 0, printed
    return [json.loads(line) for line in printed.splitlines()]


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("stack") / "données d'été 100%")
    yield home
    stack.stop(home)


@pytest.fixture(scope="module")
def racers(home):
    """What two racing `up` commands print, after an earlier one was interrupted while Neo4j booted."""
    interrupted = spawn(home, "up")
    eventually(lambda: processes.running(home, "neo4j") or interrupted.poll() is not None, seconds=1800)
    interrupted.send_signal(signal.SIGINT)
    interrupted.communicate()
    return [lines(racer)[0] for racer in [spawn(home, "up"), spawn(home, "up")]]


@pytest.fixture(scope="module")
def connections(home, racers):
    return stack.start_stores(home)


@pytest.fixture
def driver(connections):
    sign_in = (connections["NEO4J_USERNAME"], connections["NEO4J_PASSWORD"])
    with neo4j.GraphDatabase.driver(connections["NEO4J_URI"], auth=sign_in) as driver:
        yield driver


def test_racing_commands_get_one_server_whose_token_works(racers):
    first, second = racers
    assert first == second
    with httpx.Client(base_url=first["url"], trust_env=False, timeout=60) as client:
        query = {"query": "{ __typename }"}
        assert client.post("/graphql", json=query).status_code == 401
        assert client.post(
            "/graphql", json=query, headers={"Authorization": f"Bearer {first['token']}"}
        ).is_success


def test_status_and_doctor_find_all_well(home, racers):
    (status,) = lines(spawn(home, "status"))
    assert (status["state"], status["url"]) == ("running", racers[0]["url"])
    results = {finding["check"]: finding["result"] for finding in lines(spawn(home, "doctor"))}
    assert {results[check] for check in (*SERVICES, "secrets", "programs", "jars", "settings")} == {"ok"}


def test_each_service_listens_on_its_one_loopback_port(home, racers):
    for process in (processes.running(home, service) for service in SERVICES):
        sockets = psutil.Process(process.pid).net_connections()
        listening = [tuple(one.laddr) for one in sockets if one.status == psutil.CONN_LISTEN]
        assert listening == ([("127.0.0.1", process.port)] if process.port else [])


def test_secrets_are_in_private_files_and_on_no_command_line_or_log(home, racers):
    assert {path.stat().st_mode & 0o777 for path in home.secrets.iterdir()} == {0o600}
    shown = [" ".join(psutil.Process(processes.running(home, name).pid).cmdline()) for name in SERVICES]
    shown += [log.read_text() for log in home.path.rglob("*.log")]
    for name in ("admin-token", "neo4j-password", "valkey-password"):
        assert (home.secrets / name).read_text().strip() not in "".join(shown)


def test_neither_store_admits_a_default_password(connections):
    with (
        neo4j.GraphDatabase.driver(connections["NEO4J_URI"], auth=("neo4j", "neo4j")) as driver,
        pytest.raises(neo4j.exceptions.AuthError),
    ):
        driver.verify_connectivity()
    with pytest.raises(redis.AuthenticationError):
        redis.from_url("redis://" + connections["REDIS_URL"].partition("@")[2]).ping()


def test_neo4j_reports_no_usage(driver):
    found = driver.execute_query(
        "SHOW SETTINGS YIELD name, value WHERE name =~ '.*(usage_report|telemetry|fleet).*' RETURN value"
    )
    assert [record["value"] for record in found.records] == ["false"] * 4


def test_graph_data_science_runs(driver):
    driver.execute_query(
        "UNWIND [[1, 2], [2, 3], [7, 8]] AS pair RETURN gds.graph.project('g', pair[0], pair[1])"
    )
    assert driver.execute_query("CALL gds.wcc.stats('g') YIELD componentCount").records[0][0] == 2


def test_down_stops_all_four_and_the_data_outlasts_it(home, driver):
    driver.execute_query("CREATE (:Keepsake)")
    assert lines(spawn(home, "down")) == [{"stopped": list(SERVICES)}]
    assert lines(spawn(home, "status"))[0]["state"] == "stopped"
    stack.start_stores(home)
    assert len(driver.execute_query("MATCH (found:Keepsake) RETURN found").records) == 1
