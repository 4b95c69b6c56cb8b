"""The commands on a home that is not running."""

import socket

import pytest


def test_looking_and_stopping_create_nothing(home, command):
    (status,) = command.json("status")
    assert (status["state"], status["url"]) == ("stopped", None)
    assert command.json("down") == [{"stopped": []}]
    assert command.json("logs") == []
    assert command("down").out == "Nothing was running.\n"
    assert "becausal up" in command("status").out
    assert {"home", "neo4j", "valkey", "api", "worker"} <= {line["check"] for line in command.json("doctor")}
    assert not home.path.exists()


def test_a_home_that_is_a_file_is_the_callers_mistake(home, command):
    home.path.write_text("not a folder")
    ran = command("up")
    assert ran.code == 2
    assert "Set BECAUSAL_HOME" in ran.err
    assert command.json("status")[0]["state"] == "stopped"
    assert command("doctor").code == 1


@pytest.mark.parametrize(
    ("setting", "value"),
    [("BECAUSAL_LEASE_SECONDS", "soon"), ("NEO4J_URI", "localhost"), ("REDIS_URL", "redis://:s3cret@h:port")],
)
def test_a_wrong_setting_is_named_before_anything_starts(home, command, monkeypatch, setting, value):
    monkeypatch.setenv(setting, value)
    ran = command("up")
    assert ran.code == 2
    assert setting in ran.err
    assert "s3cret" not in ran.err
    assert list(home.logs.glob("*")) == []


def test_a_given_store_that_is_down_is_named_without_its_password(command, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("REDIS_URL", f"redis://:s3cret@127.0.0.1:{closed.getsockname()[1]}")
        up, doctor = command("up"), command("doctor")
    assert (up.code, doctor.code) == (1, 1)
    assert "which REDIS_URL names" in up.err
    assert "correct REDIS_URL" in doctor.out
    assert "s3cret" not in up.err + doctor.out


def test_doctor_tells_a_wrong_password_from_a_server_that_is_down(command, shared_neo4j, monkeypatch):
    monkeypatch.setenv("NEO4J_PASSWORD", "not this one")
    (finding,) = [line for line in command("doctor", "--json").lines if line["check"] == "neo4j"]
    assert (finding["result"], finding["detail"]) == ("failed", "it refuses the password")


def test_doctor_finds_a_secret_that_others_can_read(home, command):
    home.create()
    home.token_file.touch()
    home.token_file.chmod(0o644)
    ran = command("doctor")
    assert ran.code == 1
    assert "chmod" in ran.out


def test_a_store_whose_password_is_lost_is_not_given_one_that_cannot_work(home, command, stores):
    (home.neo4j / "data/databases/system").mkdir(parents=True)
    ran = command("up")
    assert ran.code == 1
    assert "password is missing" in ran.err
    assert not (home.secrets / "neo4j-password").exists()


def test_logs_show_the_last_lines_as_plain_text(home, command):
    home.create()
    (home.logs / "api.log").write_bytes(b"one\ntwo\n[red]three\x1b[2J\xff\n")
    (home.logs / "worker.log").write_text("four\n")
    assert command("logs", "api", "-n", "2").out == "two\n[red]three [2J\ufffd\n"
    assert command("logs", "--lines", "0").out == ""
    assert [line["service"] for line in command.json("logs", "-n", "1")] == ["api", "worker"]
    assert command("logs", "postgres").code == 2
