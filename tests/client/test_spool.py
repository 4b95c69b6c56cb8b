import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest

from becausal.client import Client, InvalidInput, Unauthenticated, Unavailable
from becausal.reasoning.decisions.reading import get_decision
from tests.support import READER, cypher

_CRASHING = """
import os, sys
from becausal.client import Client
client = Client(sys.argv[1], sys.argv[2], spool=sys.argv[3])
for number in range(3):
    print(client.record_decision(f"Reason {number}"), flush=True)
os._exit(9)
"""


@pytest.fixture
def spool(tmp_path):
    return tmp_path / "agent" / "spool.db"


def recorded(ws):
    return [row["id"] for row in cypher(ws, "MATCH (d:Decision) RETURN d.id AS id ORDER BY d.decided_at")]


def test_what_a_crashed_agent_spooled_while_the_server_hung_is_delivered_once(ws, relay, token, spool):
    relay.mode = "mute"
    agent = subprocess.run(
        [sys.executable, "-c", _CRASHING, relay.url, token, spool], capture_output=True, text=True
    )
    assert (agent.returncode, recorded(ws)) == (9, []), agent.stderr
    relay.mode, restarted = "up", datetime.now(UTC)
    with Client(relay.url, token, spool=spool) as client:
        assert client.flush(120) == client.undelivered() == []
    assert recorded(ws) == agent.stdout.split()
    assert get_decision(ws, READER, recorded(ws)[-1]).decided_at < restarted
    assert spool.stat().st_mode & 0o077 == 0


def test_a_lost_reply_repeats_neither_a_decision_nor_its_outcome(ws, relay, token, spool):
    relay.mode = "down"
    with Client(relay.url, token, spool=spool) as client:
        first = client.record_decision("First")
        client.record_outcome(first, "good")
        second = client.record_decision("Second", precedents=[first])
        with pytest.raises(Unavailable, match="safe in"):
            client.flush(0.2)
        relay.script.extend(["lost", "up", "lost", "up", "lost"])
        relay.mode = "up"
        assert client.flush(120) == []
    assert recorded(ws) == [first, second]
    assert len(get_decision(ws, READER, first).outcomes) == 1


def test_clients_may_share_a_spool(ws, api, token, spool):
    with Client(api, token, spool=spool) as one, Client(api, token, spool=spool) as other:
        with ThreadPoolExecutor(4) as pool:
            ids = list(pool.map(lambda number: (one, other)[number % 2].record_decision("Why"), range(12)))
        assert one.flush(120) == other.flush(120) == []
    assert sorted(recorded(ws)) == sorted(ids)


def test_a_refused_entry_is_kept_and_holds_up_no_other(ws, api, token, spool):
    with Client(api, token, spool=spool) as client:
        early = client.record_decision("Too early", precedents=["later"])
        client.record_outcome("unknown", "bad")
        client.record_decision("Fine", id="later")
        client.record_decision("Fine", id="later")
        assert [entry.kind for entry in client.flush(120)] == ["decision", "outcome"]
        [left] = client.flush(120, retry=True)
        client.discard(left)
        assert client.undelivered() == []
    assert early in recorded(ws)
    assert len(recorded(ws)) == 2


def test_a_bad_token_loses_nothing(ws, api, token, spool):
    with Client(api, "revoked", spool=spool) as client:
        decision = client.record_decision("Why")
        with pytest.raises(Unauthenticated):
            client.flush(120)
    with Client(api, token, spool=spool) as client:
        assert client.flush(120) == []
    assert recorded(ws) == [decision]


def test_a_file_that_is_not_a_spool_is_left_alone(tmp_path):
    notes, database = tmp_path / "notes.txt", tmp_path / "other.db"
    notes.write_text("Not a database. " * 20)
    sqlite3.connect(database).execute("CREATE TABLE theirs (x)").connection.close()
    for file in (notes, database):
        before = file.read_bytes()
        with pytest.raises(InvalidInput, match="cannot be a spool"):
            Client("http://becausal.invalid", "token", spool=file)
        assert file.read_bytes() == before
