"""The demo's documents through the whole product, and what that leaves in the graph."""

import importlib
import json
import pkgutil
from pathlib import Path

import pytest
from neomodel.util import RelationshipDirection

import becausal.cli
from becausal.graph import nodes
from becausal.graph.nodes.base import ANY_NODE, Node
from tests.support import cypher

COMPANY = Path(becausal.cli.__file__).parent / "demo_company"
ANY = ANY_NODE.rpartition(".")[2]


def node_classes():
    modules = [
        importlib.import_module(f"{nodes.__name__}.{m.name}") for m in pkgutil.iter_modules(nodes.__path__)
    ]
    found = (value for module in modules for value in vars(module).values() if isinstance(value, type))
    return {kind.__name__: kind for kind in found if issubclass(kind, Node) and kind is not Node}


def undeclared(ws):
    """Labels, properties and relationships that are stored, but that no node class describes."""
    classes, problems, links = node_classes(), set(), set()
    for name, kind in classes.items():
        for link in kind.defined_properties(aliases=False, properties=False).values():
            ends = (name, link._raw_class.rpartition(".")[2])
            start, end = (
                ends if link.definition["direction"] == RelationshipDirection.OUTGOING else reversed(ends)
            )
            links.add((start, link.definition["relation_type"], end))
    for row in cypher(ws, "MATCH (n) RETURN DISTINCT labels(n) AS labels, keys(n) AS keys"):
        [kind] = [classes[label] for label in row["labels"] if label in classes]
        known = {
            "id",
            kind.__name__,
            *getattr(kind, "__optional_labels__", ()),
            *kind.defined_properties(rels=False),
        }
        problems |= {f"{kind.__name__}.{name}" for name in {*row["labels"], *row["keys"]} - known}
    query = """MATCH (a)-[r]->(b) WHERE type(r) <> 'SEALS'
               RETURN DISTINCT labels(a) AS a, type(r) AS r, labels(b) AS b"""
    for row in cypher(ws, query):
        if not any((a, row["r"], b) in links for a in [*row["a"], ANY] for b in [*row["b"], ANY]):
            problems.add(f"{row['a']} {row['r']} {row['b']}")
    return problems


@pytest.fixture
def demo(becausal, clock, monkeypatch, tmp_path):
    clock.advance(days=210)  # To just after the demo's last document.
    monkeypatch.setenv("BECAUSAL_HOME", str(tmp_path / "unused"))
    monkeypatch.setattr("becausal.cli.commands.demo._forget_other_stores", lambda: None)
    [answer] = becausal.json("demo")
    return answer


def test_the_demo_tours_the_loop_with_exact_quotes_that_an_erasure_then_reaches(becausal, ws, demo):
    """One test, since the tour is the slowest thing in the suite."""
    assert demo["direction"] == "mixed" and demo["recommendation"] and demo["paths"]
    texts = {
        row["hash"]: row["text"]
        for row in cypher(ws, "MATCH (v:DocumentVersion) RETURN v.hash AS hash, v.text AS text")
    }
    assert len(texts) >= 25
    assert all(texts[e["version"]][e["start"] : e["end"]] == e["quote"] for e in demo["evidence"])
    assert any("shiftlark-cuts-prices" in e["document"] for e in demo["evidence"])
    sources = {line["document"]: line["independent_source"] for line in becausal.json("documents", "list")}
    assert sources["mail/fwd-small-accounts.eml"] == sources["mail/small-accounts.eml"]

    again = becausal("demo")
    assert again.code == 0 and "─(+)→ churn ─(−)→ revenue" in again.out
    assert "becausal ingest PATH" in again.out and "/sign-in?code=" in again.out.splitlines()[-1]
    assert "april-price-rise" in json.dumps(demo["precedents"])
    assert cypher(ws, "MATCH (record:AccuracyRecord) RETURN record.verdict AS verdict") == [
        {"verdict": "right"}
    ]
    assert [inquiry["state"] for inquiry in becausal.json("research", "list")] == ["awaiting_review"]
    assert undeclared(ws) == set()

    quotes = [e for e in demo["evidence"] if e["document"] == "postmortems/2026-05-18-april-price-rise.md"]
    [forgotten] = becausal.json("forget", quotes[0]["document"], "--erase")
    assert any("churn" in flagged["edge"] for flagged in forgotten["flagged_edges"])
    stored = cypher(
        ws, "MATCH (n) RETURN properties(n) AS p UNION ALL MATCH ()-[r]->() RETURN properties(r) AS p"
    )
    everything = json.dumps(
        [stored, becausal.json("answer", "show", demo["id"])], default=str, ensure_ascii=False
    )
    assert not [quote["quote"] for quote in quotes if quote["quote"][:40] in everything]
    assert becausal.json("audit", "verify")[0]["intact"]


def test_every_demo_document_says_that_it_is_fictional():
    files = [file for file in COMPANY.rglob("*") if file.is_file() and file.name != "questions.jsonl"]
    assert files and all("fictional" in file.read_text(encoding="utf-8") for file in files)


def test_every_unique_property_has_its_constraint(ws):
    query = """SHOW CONSTRAINTS YIELD labelsOrTypes, properties
               RETURN labelsOrTypes[0] AS label, properties[0] AS key"""
    constrained = {(row["label"], row["key"]) for row in cypher(ws, query)}
    wanted = {
        (name, definition.get_db_property_name(key))
        for name, kind in node_classes().items()
        for key, definition in kind.defined_properties(aliases=False, rels=False).items()
        if definition.unique_index
    }
    assert wanted - constrained == set()
