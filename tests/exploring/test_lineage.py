import json
from datetime import date

import pytest
from prov.model import ProvActivity, ProvDerivation, ProvDocument, ProvEntity, ProvGeneration

from becausal.ingest.forgetting import forget
from becausal.reasoning.exploring import lineage
from becausal.reasoning.exploring.lineage import trace
from becausal.schema.errors import InvalidInput, NotFound
from becausal.schema.exploring import LineageDirection
from becausal.schema.ingest import document_id
from benchmarks import lineage as benchmark
from tests.exploring.graphs import add_later_events, chain, write
from tests.support import ADMIN, READER

DOWN, BOTH = LineageDirection.DOWNSTREAM, LineageDirection.BOTH


def captions(found, label):
    return {node.caption for node in found.nodes if node.label == label}


def labels_of(found):
    return {node.label for node in found.nodes}


def test_lineage_follows_provenance_and_nothing_else(ws, story):
    add_later_events(ws, story)

    nudge = trace(ws, READER, "nudge")
    assert "Higher prices increased churn." in captions(nudge, "Evidence")
    assert "review.md" in captions(nudge, "Document") and "board.md" not in captions(nudge, "Document")
    assert (nudge.unexplored, nudge.truncated) == ([], False)

    decision = trace(ws, READER, story.decision)
    assert {"Answer", "WorldModel", "CausalEdge", "Run", "Source"} <= labels_of(decision)
    assert not {"Entity", "Actor", "Variable", "AuditEntry"} & labels_of(decision)
    assert not any("outage" in edge for edge in captions(decision, "CausalEdge"))
    assert any("outage" in edge for edge in captions(trace(ws, READER, "pricing-v1"), "CausalEdge"))

    leaning = trace(ws, READER, story.document, DOWN)
    depths = {node.id: node.depth for node in leaning.nodes}
    assert (depths[story.answer], depths[story.decision], depths["exception"], depths["nudge"]) == (
        3,
        4,
        5,
        7,
    )
    assert all({link.dependent, link.basis} <= depths.keys() for link in leaning.links)
    assert story.answer in {node.id for node in trace(ws, READER, "pricing-v1", DOWN).nodes}

    by_day = [labels_of(trace(ws, READER, story.document, DOWN, 4, date(2026, 6, day))) for day in (1, 2, 3)]
    assert "Claim" in by_day[0] and "CausalEdge" not in by_day[0]
    assert "WorldModel" in by_day[1] and "Answer" not in by_day[1] and "Answer" in by_day[2]


def test_a_document_reaches_only_the_answers_that_used_its_edges(ws, story, becausal, tmp_path):
    unused = trace(ws, READER, document_id("shelf", "service.md"), DOWN)
    assert "WorldModel" in labels_of(unused) and "Answer" not in labels_of(unused)

    drawn = becausal("lineage", story.decision).out
    assert drawn.index("CausalEdge:") < drawn.index("Higher prices increased churn. (review.md")
    [listed] = becausal.json("lineage", "review.md", "--downstream", "--only", "answer")
    assert listed["id"] == story.answer
    assert becausal("lineage", "nothing.md").code == 2

    becausal.json("lineage", story.answer, "--both", "--prov", tmp_path / "prov.json")
    whole = trace(ws, READER, story.answer, BOTH)
    read = ProvDocument.deserialize(content=(tmp_path / "prov.json").read_text())
    counts = [
        len(list(read.get_records(kind)))
        for kind in (ProvEntity, ProvActivity, ProvDerivation, ProvGeneration)
    ]
    assert counts == [len(whole.nodes) - 1, 1, len(whole.links) - 1, 1]

    forget(ws, ADMIN, "review.md", erase=True)
    [after] = becausal.json("lineage", story.decision)
    assert "Higher prices" not in json.dumps(after) and story.document in json.dumps(after)


@pytest.mark.parametrize("depth", [1, 5, 6, 12])
def test_it_stops_at_its_depth_and_says_where(ws, depth):
    chain(ws, 13)
    found = trace(ws, READER, "d13", depth=depth)
    assert [node.depth for node in found.nodes] == [-step for step in range(depth + 1)]
    assert (found.unexplored, found.truncated) == ([f"d{13 - depth}"], False)


def test_a_loop_ends_and_each_node_keeps_its_shortest_distance(ws):
    chain(ws, 8)
    write(ws, {}, [("d0", "FOLLOWED", "d8"), ("d8", "FOLLOWED", "d2")])
    found = trace(ws, READER, "d8", depth=25)
    assert (len(found.nodes), len(found.links), found.unexplored) == (9, 10, [])
    assert {node.id: node.depth for node in found.nodes}["d0"] == -3
    assert [node.depth for node in trace(ws, READER, "d5", BOTH, 1).nodes] == [0, -1, 1]


def test_a_lineage_that_is_too_large_keeps_the_nearest_and_says_so(ws, monkeypatch):
    monkeypatch.setattr(lineage, "LARGEST_LINEAGE", 6)
    chain(ws, 2)
    write(
        ws, {f"f{n}": ("Decision", {}) for n in range(20)}, [(f"f{n}", "FOLLOWED", "d2") for n in range(20)]
    )
    found = trace(ws, READER, "d0", DOWN)
    assert (found.truncated, len(found.links), len(found.nodes)) == (True, 6, 7)
    assert [node.id for node in found.nodes[:3]] == ["d0", "d1", "d2"] and "d2" in found.unexplored


def test_it_agrees_with_cypher_written_by_hand_for_a_generated_graph(ws, client_as):
    benchmark.generate(ws, 3)
    client = client_as("reader")
    for direction, start in (("upstream", "decision_2_8"), ("downstream", "document_1_0")):
        ways = benchmark.contenders(ws, client, direction).values()
        first, *others = (benchmark.comparable(*way(start)) for way in ways)
        assert len(first[1]) > 100 and others == [first] * 3


def test_an_unknown_id_or_an_impossible_depth_is_refused(ws):
    with pytest.raises(NotFound):
        trace(ws, READER, "nothing")
    with pytest.raises(InvalidInput, match="from 1 to 25"):
        trace(ws, READER, "nothing", depth=26)
