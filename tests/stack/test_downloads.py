import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from becausal.schema.errors import Unavailable
from becausal.stack import downloads, pins
from becausal.stack.downloads import Download, fetch
from becausal.stack.installation import Installation

CONTENT = bytes(range(256)) * 2000


class Repository(BaseHTTPRequestHandler):
    """Acts out the server's `script`, one word a request, and then behaves."""

    def do_GET(self):
        act = self.server.script.pop(0) if self.server.script else "behave"
        asked = self.headers.get("Range")
        self.server.requests.append(asked)
        start = int(asked[6:-1]) if asked and act != "ignore the range" else 0
        body = {"corrupt": CONTENT[::-1], "overlong": CONTENT * 2}.get(act, CONTENT)[start:]
        self.send_response({"busy": 503, "missing": 404}.get(act, 206 if start else 200))
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:100_000] if act == "hang up" else body)

    def log_message(self, *_):
        pass


@pytest.fixture
def repository(monkeypatch):
    monkeypatch.setattr(downloads, "_PAUSES", (0, 0, 0))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Repository) as server:
        server.script, server.requests, server.url = [], [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def jar(repository, tmp_path):
    return Download(
        f"{repository.url}/a.jar", tmp_path / "a.jar", hashlib.sha256(CONTENT).hexdigest(), len(CONTENT)
    )


def test_a_file_is_downloaded_once_and_reported_on_standard_error(repository, jar, capsys):
    fetch([jar], "Downloading")
    fetch([jar], "Downloading")
    assert jar.path.read_bytes() == CONTENT
    assert repository.requests == [None]
    assert capsys.readouterr() == ("", "Downloading (1 MB)…\n")


def test_a_broken_connection_resumes_where_it_broke(repository, jar):
    repository.script = ["hang up"]
    fetch([jar], "Downloading")
    assert repository.requests == [None, "bytes=100000-"]
    assert jar.path.read_bytes() == CONTENT


@pytest.mark.parametrize("left", [CONTENT[:999], b"something else", CONTENT, CONTENT + b"!"], ids=len)
@pytest.mark.parametrize("act", ["behave", "ignore the range"])
def test_whatever_an_interrupted_run_left_ends_as_the_right_file(repository, jar, left, act):
    repository.script = [act]
    jar.partial.write_bytes(left)
    fetch([jar], "Downloading")
    assert jar.path.read_bytes() == CONTENT
    assert not jar.partial.exists()


@pytest.mark.parametrize("fault", ["busy", "corrupt", "overlong"])
def test_a_passing_fault_is_retried(repository, jar, fault):
    repository.script = [fault]
    fetch([jar], "Downloading")
    assert jar.path.read_bytes() == CONTENT


@pytest.mark.parametrize(("fault", "cause"), [("corrupt", "checksum"), ("missing", "HTTP 404")])
def test_a_lasting_fault_is_named_and_leaves_no_file_to_run(repository, jar, fault, cause):
    repository.script = [fault] * 3
    with pytest.raises(Unavailable, match=f"a.jar.*{cause}"):
        fetch([jar], "Downloading")
    assert list(jar.path.parent.iterdir()) == []


def test_a_jar_damaged_in_the_cache_is_fetched_again_from_the_mirror(repository, jar, tmp_path, monkeypatch):
    pinned = pins.Jar(jar.sha256, jar.size, "org/example/a/1/a-1.jar")
    monkeypatch.setattr(pins, "jars", lambda: [pinned])
    monkeypatch.setattr(Installation, "has_programs", lambda _: True)
    monkeypatch.setenv("BECAUSAL_MAVEN_MIRROR", repository.url + "/")
    installation = Installation(tmp_path / "cache")
    installation.complete(with_neo4j=True)
    (installation.neo4j / pinned.place).write_bytes(CONTENT[::-1])
    installation.class_archive.touch()

    installation.complete(with_neo4j=True)

    assert (installation.neo4j / pinned.place).read_bytes() == CONTENT
    assert not installation.class_archive.exists()


def test_a_cache_that_cannot_be_written_names_its_setting(tmp_path):
    (tmp_path / "a file").touch()
    with pytest.raises(Unavailable, match="BECAUSAL_CACHE"):
        Installation(tmp_path / "a file").complete(with_neo4j=True)


def test_every_pin_has_a_checksum_and_a_place_of_its_own():
    jars, packages = pins.jars(), pins.packages("linux-64")
    assert {len(jar.sha256) for jar in jars} == {len(package["sha256"]) for package in packages} == {64}
    assert len({jar.place for jar in jars}) == len(jars)
    assert {f"lib/neo4j-{pins.NEO4J}.jar", f"plugins/gds-proc-{pins.OPEN_GDS}.jar"} <= {j.place for j in jars}
