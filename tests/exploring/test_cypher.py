"""The library, the command that runs it, and Bloom's perspective."""

import csv
import json
import re
from pathlib import Path

import neo4j
import pytest

from becausal.cypher.commented import shelf
from becausal.graph.catalogue import labels
from becausal.ingest.forgetting import forget
from tests.exploring.graphs import add_later_events
from tests.support import ADMIN, cypher


@pytest.fixture
def becausal(becausal, stores, monkeypatch):
    for name, value in stores.items():
        monkeypatch.setenv(name, value)
    return becausal


@pytest.fixture
def run(becausal, tmp_path):
    def run(text, *arguments, encoding="utf-8"):
        (tmp_path / "mine.cypher").write_text(text, encoding=encoding)
        return becausal("cypher", tmp_path / "mine.cypher", *arguments)

    return run


def test_every_query_of_the_library_finds_what_it_promises(ws, becausal, story):
    price = add_later_events(ws, story)
    forget(ws, ADMIN, "board.md")
    cases = {
        "belief-history": (["about=price"], {"side": "for", "result": "Churn did not move."}),
        "causal-paths": (
            [f"cause={price}", "effect=Revenue"],
            {"variables": [price, "churn", "revenue"], "sign": "-"},
        ),
        "change-history": (["id=pricing-v1"], {"action": "model.approve", "actor": "ada"}),
        "changed-answers": ([], {"was": "down", "became": "up"}),
        "claims-about": (
            ["variable=churn"],
            {"cause": "churn", "effect": "revenue", "document": "finance.md"},
        ),
        "contested-edges": ([], {"sources_for": 2, "sources_against": 1}),
        "decisions-about": (["entity=LEEDS"], {"title": "Hold prices", "decided_on": "2026-06-04"}),
        "document-dependents": (["document=review.md"], {"kind": "Decision", "id": "exception"}),
        "edge-evidence": (["cause=price", "effect=churn"], {"side": "for", "document": "survey.md"}),
        "edge-track-record": ([], {"effect": "churn", "confirmed": 0, "challenged": 1}),
        "exceptions-by-policy": (["since=2026-01-01"], {"policy": "discounts", "turned_out_bad": 1}),
        "followed-decisions": ([], {"id": story.decision, "followers_gone_bad": 1}),
        "overview": ([], {"label": "Document", "nodes": 5}),
        "precedents": (["text=Should we put prices up?"], {"title": "Hold prices"}),
        "similar-passages": (["text=downtime costs us sales", "top=1"], {"document": "service.md"}),
        "thin-edges": ([], {"sources": 1, "answers": 0}),
        "undermined-edges": ([], {"document": "board.md", "what_happened": "withdrawn", "current_quotes": 1}),
    }
    assert [line["name"] for line in becausal.json("cypher")] == list(shelf("library")) == list(cases)
    results = {name: becausal("cypher", name, *arguments, "--json") for name, (arguments, _) in cases.items()}
    assert {name: ran.err for name, ran in results.items() if ran.code} == {}
    for name, (_, wanted) in cases.items():
        rows = results[name].lines
        assert any(all(row.get(key) == value for key, value in wanted.items()) for row in rows), (name, rows)

    setting, query = becausal("cypher", "similar-passages", 'text=an "outage"', "top=1", "--print").out.split(
        "\n", 1
    )
    [pasted] = cypher(ws, f"RETURN {setting.removeprefix(':param ').removesuffix(';')} AS parameters")
    assert cypher(ws, query, **pasted["parameters"])[0]["document"] == "service.md"


def test_every_phrase_and_action_of_the_perspective_only_reads_and_fills_a_scene(
    ws, becausal, story, tmp_path
):
    price = add_later_events(ws, story)
    becausal.json("bloom", tmp_path / "bloom.json")
    perspective = json.loads((tmp_path / "bloom.json").read_text())
    categories = {each["id"]: each for each in perspective["categories"]}
    assert {each["name"] for each in categories.values()} == labels().keys()
    shown = {
        each["name"]
        for category in categories.values()
        for each in category["properties"]
        if not each["exclude"]
    }
    assert "quote" in shown and not shown & {"embedding", "salt"}

    def paths(query, **parameters):
        records, summary, _ = ws.db.driver.execute_query(query, parameters)
        assert summary.query_type == "r" and all(
            isinstance(record[0], neo4j.graph.Path) for record in records
        )
        return records

    words = {"domain": "pricing", "variable": "revenue", "cause": price, "effect": "churn"}
    words |= {"document": "review.md", "entity": "Leeds", "policy": "discounts"}
    for phrase in perspective["templates"]:
        assert {each["name"] for each in phrase["params"]} == set(re.findall(r"\$\w+", phrase["text"]))
        assert paths(phrase["cypher"], **words), phrase["text"]
    for action in perspective["sceneActions"]:
        wanted = [categories[each]["name"] for each in action["categories"]]
        [scene] = cypher(ws, "MATCH (n:$any($wanted)) RETURN collect(elementId(n)) AS nodes", wanted=wanted)
        assert paths(action["cypher"], **scene), action["name"]


def test_a_file_gets_its_parameters_and_prints_in_each_form(run):
    query = (
        "RETURN $word AS word, $n + 1 AS n, date('2026-01-02') AS day, size($vector) > 100 AS embedded;\r\n"
    )
    given = ("word==1+1 “café”", "n=2", "--embed", "vector=late deliveries")
    assert run(query, *given, "--json", encoding="utf-16").lines == [
        {"word": "=1+1 “café”", "n": 3, "day": "2026-01-02", "embedded": True}
    ]
    rows = list(csv.reader(run(query, *given, "--csv", encoding="utf-8-sig").out.splitlines()))
    assert rows == [["word", "n", "day", "embedded"], ["'=1+1 “café”", "3", "2026-01-02", "true"]]
    long = run("UNWIND range(1, 300) AS n RETURN n")
    assert "200" in long.out and "201" not in long.out and "--csv" in long.err


def test_every_example_in_the_docs_runs(run):
    pages = "".join(page.read_text(encoding="utf-8") for page in Path(__file__).parents[2].glob("docs/*.md"))
    ran = [run(example) for example in re.findall("```cypher\n(.*?)```", pages, re.DOTALL)]
    assert {(each.code, each.err) for each in ran} == {(0, "")}


def test_a_write_or_a_mistake_is_refused_in_a_line(ws, becausal, run, monkeypatch):
    refusals = [
        (run("CREATE (:Question {id: 'mine'})"), "only reads"),
        (run("CREATE INDEX mine FOR (n:Question) ON (n.text)"), "only reads"),
        (run("MATCH (n RETURN n"), "Neo4j refused"),
        (run("RETURN $missing"), "missing"),
        (run("RETURN 1; RETURN 2"), "one statement"),
        (run(" ;\n"), "is empty"),
        (run("// @int top = many\nRETURN $top"), "is unclear"),
        (becausal("cypher", "edge-evidense"), "did you mean edge-evidence"),
        (becausal("cypher", "edge-evidence", "cause=price"), "needs effect=VALUE"),
        (becausal("cypher", "followed-decisions", "top=ten"), "a whole number"),
        (becausal("cypher", "followed-decisions", "tpo=1"), "it takes: top"),
    ]
    monkeypatch.delenv("NEO4J_URI")
    refusals.append((becausal("cypher", "overview"), "set NEO4J_URI"))
    for ran, words in refusals:
        assert (ran.code, ran.err.count("\n"), words in ran.err) == (2, 1, True), ran.err
    assert cypher(ws, "MATCH (q:Question) RETURN q") == []
