import dataclasses
import json
import random
from collections import Counter
from zipfile import ZipFile

import pytest

from becausal.graph import backups as graph
from becausal.runtime.files import FileStore
from becausal.schema.backups import Manifest
from becausal.schema.errors import Conflict, Forbidden, InvalidInput, Unavailable
from becausal.workspace import access, audit, backups
from becausal.workspace.backups import archive
from tests.support import ADMIN, REVIEWER, cypher, empty_store, token_for

ODD_VALUES = """CREATE (:Note {
  id: 'n', zoned: datetime('2026-03-29T01:30:00.123456789[Europe/London]'),
  offset: datetime('2026-01-01T00:00+05:30'), local: localdatetime('2026-01-01T08:00'),
  day: date('1999-12-31'), time: time('08:00+01:00'), days: [date('2026-01-01')],
  length: duration('P1M2DT3.000000004S'), place: point({longitude: 1.5, latitude: 2.5}),
  far: 1.0 / 0.0, none: [], whole: 2.0, big: 9007199254740993, doubles: [x IN range(1, 40) | x / 7.0],
  bytes: $bytes, text: 'a\\n"\\u2028é😀'
})-[:`ODD ``TYPE` {at: date('2026-01-02')}]->(:`Odd label`:Other {id: 'o'})"""


def everything(ws):
    def shown(properties):
        return repr(sorted(properties.items()))

    nodes = cypher(ws, "MATCH (n) WHERE NOT n:Store RETURN labels(n) AS labels, properties(n) AS p")
    links = cypher(ws, "MATCH (a)-[r]->(b) RETURN a.id AS a, type(r) AS type, b.id AS b, properties(r) AS p")
    return Counter(
        [(*sorted(node["labels"]), shown(node["p"])) for node in nodes]
        + [(link["a"], link["type"], link["b"], shown(link["p"])) for link in links]
    )


def emptied(ws, folder):
    empty_store(ws)
    return dataclasses.replace(ws, files=FileStore(str(folder / "new-files")))


@pytest.fixture
def backup(ws, corpus, tmp_path):
    corpus.add({"memo.md": "Higher prices increased churn."})
    backups.back_up(ws, ADMIN, tmp_path / "backup.zip")
    return tmp_path / "backup.zip"


def rewritten(path, *, manifest=(), nodes=lambda lines: lines):
    """A backup that matches its checksum, with other content."""
    with archive.opened(path) as (zipped, old):
        parts = {name: zipped.read(name) for name in zipped.namelist() if name != "manifest.json"}
    lines = nodes(parts[archive.NODES].splitlines())
    with ZipFile(path, "w") as zipped:
        for name, data in (parts | {archive.NODES: b"\n".join(lines)}).items():
            zipped.writestr(name, data)
    archive.seal(path, Manifest(**old.model_dump() | {"nodes": len(lines)} | dict(manifest)))


def test_the_graph_and_the_originals_come_back_with_the_same_audit_head(ws, corpus, tmp_path):
    from becausal.reasoning.retrieval.search import search
    from becausal.schema.retrieval import SearchRequest

    old_token = token_for(ws, "reader")
    corpus.add({"memo.md": "Higher prices increased churn.", "é b.txt": "Outages reduce trust."})
    cypher(ws, ODD_VALUES, bytes=b"\x00\xff")
    before, originals, report = everything(ws), set(ws.files.every()), audit.verify(ws, ADMIN)
    made = backups.back_up(ws, ADMIN, tmp_path / "backup.zip")
    target = emptied(ws, tmp_path)

    assert backups.restore(target, ADMIN, tmp_path / "backup.zip") == made

    assert everything(target) == before
    assert set(target.files.every()) == originals and len(originals) == 2
    assert audit.verify(target, ADMIN) == report and report.intact and report.head == made.head
    assert access.authenticate(target, old_token).name == "the reader"
    assert search(target, ADMIN, SearchRequest(text="customers leave")).evidence[0].document == "memo.md"


def test_the_commands_round_trip_and_whoever_restores_keeps_their_token(ws, backup, becausal, tmp_path):
    [made] = becausal.json("backup", backup)
    assert backup.stat().st_mode & 0o077 == 0
    used = becausal("restore", backup)
    assert (used.code, "already holds data" in used.err) == (2, True)

    cypher(ws, "MATCH (node) WHERE NOT node:Store AND NOT node:Token DETACH DELETE node")
    newcomer = token_for(ws, "reviewer")
    assert becausal.json("restore", backup) == [made]

    [report] = becausal.json("audit", "verify")
    assert (report["intact"], report["head"]) == (True, made["head"])
    assert access.authenticate(ws, newcomer).role == "reviewer"
    (tmp_path / "thesis.txt").write_text("years of work")
    assert becausal("backup", tmp_path / "thesis.txt").code == 2
    assert becausal("backup", tmp_path / "no" / "folder.zip").code == 2
    assert becausal("restore", tmp_path / "thesis.txt").code == 2


def test_any_damage_is_refused_before_anything_changes(ws, backup, tmp_path):
    target, whole = emptied(ws, tmp_path), backup.read_bytes()
    token_for(target, "admin")
    before = everything(target)
    places = [0, len(whole) - 1, len(whole) - 70, *random.Random(1).sample(range(len(whole)), 20)]
    flipped = [whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :] for at in places]

    for damaged in [*flipped, b"", whole[:100], whole[:-1], whole + b"\n"]:
        backup.write_bytes(damaged)
        with pytest.raises(InvalidInput, match=r"damaged|not a whole"):
            backups.restore(target, ADMIN, backup)

    assert everything(target) == before and not list(target.files.every())


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"manifest": {"format": 2}}, "newer Becausal"),
        ({"manifest": {"migrations": ["9999_later"]}}, "newer Becausal"),
        ({"manifest": {"embedder": "another"}}, "BECAUSAL_EMBEDDER=another"),
        ({"manifest": {"files": 7}}, "manifest lists"),
        ({"nodes": lambda lines: [*lines, b'["k", ["A"], {"x": {"what": 1}}]']}, "malformed"),
    ],
)
def test_a_backup_that_does_not_fit_is_refused_with_the_remedy(ws, backup, tmp_path, change, why):
    rewritten(backup, **change)
    target = emptied(ws, tmp_path)

    with pytest.raises(InvalidInput, match=why):
        backups.restore(target, ADMIN, backup)
    assert not everything(target)


def test_a_restore_that_fails_part_way_leaves_an_empty_working_store(ws, backup, tmp_path):
    rewritten(backup, nodes=lambda lines: [*lines, json.dumps(["twin", *json.loads(lines[0])[1:]]).encode()])
    target = emptied(ws, tmp_path)
    token = token_for(target, "admin")

    with pytest.raises(Exception, match="already exists"):
        backups.restore(target, ADMIN, backup)

    assert [labels for *labels, _ in everything(target)] == [["Token"]]
    assert not list(target.files.every())
    assert audit.verify(target, access.authenticate(target, token)).intact


def test_a_restore_that_was_killed_closes_the_store_until_it_is_run_again(ws, backup, tmp_path):
    before, target = everything(ws), emptied(ws, tmp_path)
    token = token_for(target, "admin")
    killed = graph.Restoration(target.db, "killed")
    killed.begin()
    killed.add_nodes([["1", ["Document"], {"id": "half"}]])

    with pytest.raises(Unavailable, match="being restored"):
        access.authenticate(target, token)
    with pytest.raises(Unavailable, match="being restored"):
        token_for(target, "reader")
    with pytest.raises(Conflict, match="under way"):
        backups.restore(target, ADMIN, backup)

    cypher(target, "MATCH (store:Store) SET store.restore_until = datetime() - duration('PT1S')")
    backups.restore(target, access.authenticate(target, token, to_restore=True), backup)

    assert [labels for *labels, _ in everything(target) - before] == [["Token"]]
    assert not before - everything(target)
    with pytest.raises(Conflict, match="taken over"):
        killed.clear()


def test_only_an_admin_backs_up_or_restores(ws, tmp_path):
    for service in (backups.back_up, backups.restore):
        with pytest.raises(Forbidden):
            service(ws, REVIEWER, tmp_path / "backup.zip")
