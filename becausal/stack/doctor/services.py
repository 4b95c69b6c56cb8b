"""Checks of the settings and of the four services. Each store is signed in to, as the API would."""

import os
from collections.abc import Iterator
from pathlib import Path

import redis
from neo4j import GraphDatabase
from neo4j.exceptions import AuthError, DriverError, Neo4jError

from becausal.schema.errors import BecausalError
from becausal.stack import environment, neo4j, processes, readiness, valkey
from becausal.stack.doctor.finding import Finding
from becausal.stack.home import Home, read_secret
from becausal.stack.settings import require_valid_settings
from becausal.stack.status import Service, status

_RESTART = "Run `becausal down`, then `becausal up`."


def examine(home: Home) -> Iterator[Finding]:
    yield _settings(home)
    for service in status(home).services:
        try:
            yield _service(home, service)
        except BecausalError as error:
            yield Finding(service.name, "failed", "cannot sign in", str(error))


def _settings(home: Home) -> Finding:
    try:
        require_valid_settings()
    except BecausalError as error:
        return Finding("settings", "failed", "a setting is wrong", str(error))
    api, token = processes.running(home, "api"), read_secret(home.token_file)
    if api and token and api.started_with["settings"] != environment.started_with(token)["settings"]:
        detail = "the server was started with other settings than this terminal's"
        return Finding("settings", "warning", detail, "Run `becausal up` to apply these.")
    return Finding("settings", "ok", ", ".join(sorted(environment.settings())) or "all are defaults")


def _service(home: Home, service: Service) -> Finding:
    name, see_log = service.name, f"See `becausal logs {service.name}`."
    if name in environment.STORE_SETTINGS and name not in environment.local_stores():
        given = dict(os.environ)
        return _neo4j(given) if name == "neo4j" else _valkey(given)
    match service.state:
        case "running" if name == "neo4j":
            return _neo4j(neo4j.connection(home, service.port))
        case "running" if name == "valkey":
            return _valkey(valkey.connection(home, service.port))
        case "running":
            return Finding(name, "ok", f"running as process {service.pid}")
        case "died":
            return Finding(name, "failed", str(readiness.failure(home, name)), "Run `becausal up`.")
        case "unhealthy":
            return Finding(name, "failed", "running, but /health does not say ready", f"{see_log} {_RESTART}")
        case "starting":
            return Finding(name, "warning", "still starting", see_log)
        case "external":
            return Finding(
                name, "warning", "the server uses one that this terminal's settings do not name", None
            )
    return Finding(name, "warning", "not running", "Run `becausal up`.")


def _neo4j(connection: dict[str, str]) -> Finding:
    sign_in = (connection.get("NEO4J_USERNAME") or neo4j.USERNAME, connection.get("NEO4J_PASSWORD", ""))
    query = Path(__file__).with_name("has_gds.cypher").read_text(encoding="utf-8")
    try:
        with GraphDatabase.driver(
            connection["NEO4J_URI"], auth=sign_in, connection_timeout=5, telemetry_disabled=True
        ) as driver:
            agent = driver.get_server_info().agent
            has_gds = driver.execute_query(query, database_=connection.get("NEO4J_DATABASE") or None).records
    except AuthError:
        remedy = "Check NEO4J_USERNAME and NEO4J_PASSWORD, or for a local Neo4j the home's secrets folder."
        return Finding("neo4j", "failed", "it refuses the password", remedy)
    except (DriverError, Neo4jError, ValueError, OSError) as error:
        return _silent("neo4j", error)
    if not has_gds:
        remedy = "Install the Graph Data Science plugin on that server."
        return Finding("neo4j", "warning", f"{agent}, without Graph Data Science", remedy)
    return Finding("neo4j", "ok", f"{agent}, with Graph Data Science")


def _valkey(connection: dict[str, str]) -> Finding:
    try:
        with redis.Redis.from_url(
            connection["REDIS_URL"], socket_connect_timeout=5, socket_timeout=5
        ) as client:
            client.ping()
    except redis.AuthenticationError:
        return Finding("valkey", "failed", "it refuses the password", f"Check REDIS_URL, if set. {_RESTART}")
    except (redis.RedisError, ValueError) as error:
        return _silent("valkey", error)
    return Finding("valkey", "ok", "answers")


def _silent(store: str, error: Exception) -> Finding:
    # Only the error's kind: its text may repeat an address that holds a password.
    setting = environment.STORE_SETTINGS[store]
    remedy = _RESTART if store in environment.local_stores() else f"Start that server, or correct {setting}."
    return Finding(store, "failed", f"does not answer ({type(error).__name__})", remedy)
