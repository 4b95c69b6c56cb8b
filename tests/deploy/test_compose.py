import json
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FILES = ["-f", "docker-compose.yml", "-f", "deploy/compose.s3.yml", "-f", "deploy/compose.monitoring.yml"]
PASSWORDS = ["NEO4J_PASSWORD", "VALKEY_PASSWORD", "GRAFANA_PASSWORD", "S3_SECRET_KEY"]
GIVEN = {name: f"given-{name}" for name in PASSWORDS} | {"BECAUSAL_PUBLIC_URL": "https://why.example.com"}


def config(tool, **environment):
    example = ["--env-file", "deploy/example.env"]
    return tool("docker-compose", *example, *FILES, "config", "--format", "json", **environment)


@pytest.fixture(scope="module")
def services(tool):
    done = config(tool, **GIVEN)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)["services"]


def test_every_service_is_checked_and_only_the_proxy_is_open_to_other_machines(services):
    exposed = {
        name for name, one in services.items() for port in one.get("ports", []) if "host_ip" not in port
    }
    mounted = [
        mount for one in services.values() for mount in one.get("volumes", []) if mount["type"] == "bind"
    ]

    assert all("healthcheck" in one for one in services.values())
    assert exposed == {"proxy"}
    assert [services[name]["deploy"]["replicas"] for name in ("api", "worker")] == [2, 2]
    assert all(Path(mount["source"]).is_file() for mount in mounted)


@pytest.mark.parametrize("name", PASSWORDS)
def test_no_password_has_a_default(tool, name):
    done = config(tool, **{other: value for other, value in GIVEN.items() if other != name})

    assert done.returncode and name in done.stderr


def test_the_server_accepts_the_settings_that_compose_gives_it(services, monkeypatch):
    from becausal.schema.settings import Settings

    for name, value in services["api"]["environment"].items():
        monkeypatch.setenv(name, value)
    settings = Settings()

    assert settings.http.host_names == {"localhost", "api", "why.example.com"}
    assert settings.files_url.startswith("s3://")


def test_the_proxys_configuration_is_valid(tool):
    done = tool("caddy", "adapt", "--config", "deploy/Caddyfile", **GIVEN)

    assert done.returncode == 0, done.stderr
    assert "why.example.com" in done.stdout


def test_the_image_copies_only_what_exists_and_does_not_run_as_root():
    recipe = (ROOT / "Dockerfile").read_text()
    copied = [name for line in re.findall(r"^COPY (?!--)(.*) \S+$", recipe, re.M) for name in line.split()]
    allowed = re.findall(r"^!(.*)$", (ROOT / ".dockerignore").read_text(), re.M)

    assert sorted(copied) == sorted(allowed) and all((ROOT / name).exists() for name in copied)
    assert re.findall(r"^USER (\S+)", recipe, re.M) == ["10001"]
