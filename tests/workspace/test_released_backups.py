"""What a release stored, every later one opens. A release that changes what is stored adds a backup here."""

from pathlib import Path

import pytest

from becausal.workspace import backups
from tests.support import ADMIN, cypher

RELEASED = sorted(Path(__file__).with_name("released").glob("*.zip"))


@pytest.mark.parametrize("backup", RELEASED, ids=lambda path: path.stem)
def test_a_released_backup_opens_whole(ws, backup, becausal):
    manifest = backups.restore(ws, ADMIN, backup)

    [report] = becausal.json("audit", "verify", "--head", manifest.head)
    assert report["intact"]
    assert cypher(ws, "MATCH ()-[link]->() RETURN count(link) AS links")[0]["links"] >= manifest.relationships
    assert len(list(ws.files.every())) == manifest.files

    def ids(label):
        return [row["id"] for row in cypher(ws, f"MATCH (node:{label}) RETURN node.id AS id")]

    shown = {"Answer": "answer", "Decision": "decision", "Inquiry": "research", "WorldModel": "model"}
    for label, command in shown.items():
        assert [becausal.json(command, "show", one) for one in ids(label)], label
    assert "churn" in becausal.json("search", "why do customers leave")[0]["evidence"][0]["quote"].lower()
    assert becausal.json("precedents", "raising prices")[0]["precedents"][0]["id"] == "april-price-rise"
    assert becausal.json("ask", "What happens to churn if we raise prices?")[0]["direction"] == "up"
