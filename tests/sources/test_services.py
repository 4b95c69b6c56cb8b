"""Sources behind a protocol, each against a local server."""

import sqlite3
from contextlib import closing

import boto3
import pytest
from mcp.server import MCPServer
from moto.server import ThreadedMotoServer
from starlette.responses import Response

from becausal.graph import documents
from becausal.schema.errors import InvalidInput
from tests.support import cypher, serving


@pytest.fixture
def s3(monkeypatch, tmp_path):
    settings = {
        "AWS_ACCESS_KEY_ID": "test",
        "AWS_SECRET_ACCESS_KEY": "bucket-secret",
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_CONFIG_FILE": str(tmp_path / "none"),
        "NO_PROXY": "127.0.0.1",
    }
    monkeypatch.delenv("AWS_PROFILE", raising=False)
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    yield boto3.client("s3", endpoint_url=f"http://127.0.0.1:{server.get_host_and_port()[1]}")
    server.stop()


def test_a_bucket_is_kept_current(ws, shelf, s3):
    s3.create_bucket(Bucket="papers")
    for key in ("team/a b.md", "team/deep/é.txt", "team/photo.png", "teammate/c.md"):
        s3.put_object(Bucket="papers", Key=key, Body=f"Notes filed under {key}.".encode())
    shelf.add("s3", "s3://papers/team", endpoint=s3.meta.endpoint_url)
    assert shelf.counts() == {"added": 2} and set(shelf.current()) == {"a b.md", "deep/é.txt"}
    s3.put_object(Bucket="papers", Key="team/a b.md", Body=b"Other notes.")
    s3.delete_object(Bucket="papers", Key="team/deep/é.txt")
    assert shelf.counts() == {"updated": 1, "removed": 1}
    assert "bucket-secret" not in str(cypher(ws, "MATCH (n) RETURN properties(n)"))


def test_a_missing_bucket_is_a_failure_and_not_an_empty_source(shelf, s3):
    shelf.add("s3", "s3://nowhere", endpoint=s3.meta.endpoint_url)
    assert "cannot be listed" in shelf.sync().error


@pytest.fixture
def sql(tmp_path):
    def execute(statement):
        with closing(sqlite3.connect(tmp_path / "desk.db")) as db, db:
            return db.execute(statement).fetchall()

    execute("CREATE TABLE tickets (number INTEGER, subject TEXT, opened TEXT, body TEXT)")
    execute(
        "INSERT INTO tickets VALUES (1, 'Jam', '2026-03-04', 'The printer jams; 100%'), "
        "(2, 'Ink', NULL, 'No ink.')"
    )
    execute.url = f"sqlite:///{tmp_path / 'desk.db'}"
    return execute


def test_each_row_of_a_query_is_a_document(ws, shelf, sql):
    query = """SELECT number AS id, subject AS title, opened AS date, body AS text
               FROM tickets WHERE body <> ':x;%';"""
    shelf.add("sql", sql.url, query=query)
    assert shelf.counts() == {"added": 2}
    first = shelf.current()["1"]
    assert (first.title, str(first.date)) == ("Jam", "2026-03-04")
    assert documents.version(ws.db, first.version_id).content.text == "The printer jams; 100%"
    sql("DELETE FROM tickets WHERE number = 2")
    assert shelf.counts() == {"unchanged": 1, "removed": 1}
    sql("DROP TABLE tickets")
    assert "no such table" in shelf.sync().error and set(shelf.current()) == {"1"}


def test_a_query_cannot_write(shelf, sql):
    for query in ("DELETE FROM tickets", "SELECT 1 AS id; DELETE FROM tickets"):
        with pytest.raises(InvalidInput, match="one SELECT"):
            shelf.add("sql", sql.url, query=query)
    shelf.add("sql", sql.url, query="WITH x AS (SELECT 1) DELETE FROM tickets RETURNING number AS id")
    assert "readonly" in shelf.sync().error
    assert len(sql("SELECT * FROM tickets")) == 2


@pytest.mark.parametrize(
    ("kind", "location", "settings"),
    [
        ("sql", "postgresql://app:hunter2@db.example/desk", {"query": "SELECT 1 AS id"}),
        ("sql", "postgresql://app@db.example/desk?password=hunter2", {"query": "SELECT 1 AS id"}),
        ("sql", "postgresql://app:a/hunter2@db.example/desk", {"query": "SELECT 1 AS id"}),
        ("mcp", "https://wiki.example/mcp?api_key=hunter2", {}),
        ("mcp", "https://wiki.example/mcp", {"secret_env": "NEO4J_PASSWORD"}),
    ],
)
def test_a_credential_is_never_stored_or_borrowed(ws, shelf, kind, location, settings):
    with pytest.raises(InvalidInput, match="BECAUSAL_SOURCE_") as refused:
        shelf.add(kind, location, **settings)
    assert "hunter2" not in str(refused.value) and not cypher(ws, "MATCH (s:Source) RETURN s")


def wiki(pages):
    server = MCPServer("wiki")

    def publish(name):
        server.resource(f"wiki://pages/{name}", name=name, mime_type="text/markdown")(lambda: pages[name])

    for name in pages:
        publish(name)
    app = server.streamable_http_app()

    async def guarded(scope, receive, send):
        refused = scope["type"] == "http" and (b"authorization", b"Bearer sesame") not in scope["headers"]
        await (Response(status_code=401) if refused else app)(scope, receive, send)

    return guarded


def test_an_mcp_servers_resources_are_kept_current(shelf, monkeypatch):
    pages = {"leave": "# Leave\n\nAsk two weeks ahead.", "travel": "# Travel\n\nTake the train."}
    with serving(wiki(pages)) as url:
        shelf.add("mcp", f"{url}/mcp", secret_env="BECAUSAL_SOURCE_WIKI")
        assert "BECAUSAL_SOURCE_WIKI is not set" in shelf.sync().error
        monkeypatch.setenv("BECAUSAL_SOURCE_WIKI", "wrong")
        assert "cannot be listed" in shelf.sync().error
        monkeypatch.setenv("BECAUSAL_SOURCE_WIKI", "sesame")
        assert shelf.counts() == {"added": 2}
        assert shelf.current()["wiki://pages/leave.md"].title == "Leave"
        pages["leave"] += " Or three."
        del pages["travel"]
        assert shelf.counts() == {"updated": 1, "failed": 1}
    assert "nothing was withdrawn" in shelf.sync().error and len(shelf.current()) == 2
