"""The commands, with an LLM configured."""

import dataclasses

import pytest

from becausal.ingest.claims.keyless import load_reader
from tests.llm.examples import RATES, stated
from tests.llm.fake_service import BLOCKED
from tests.support import Corpus, cypher

WAGES = "Higher wages reduced staff turnover."
MEMO = f"# Housing\n\n{RATES}\n\n# Staff\n\n{WAGES}\n"


def read_well(request):
    return {"claims": [stated()] if RATES in request.data["passage"] else []}


@pytest.fixture
def ws(ws, service):
    service.otherwise = read_well
    return service.attach(ws, reads_claims=True, input_price=1, output_price=4)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/memo.md").write_text(MEMO)
    return tmp_path / "docs"


def readers(ws):
    query = "MATCH (p:CurrentPassage) RETURN p.reader AS reader ORDER BY p.start"
    return [row["reader"] for row in cypher(ws, query)]


def stored(ws):
    return cypher(ws, "MATCH (n) RETURN count(n) AS nodes"), ws.redis.keys("becausal:llm:*")


def test_a_dry_run_stores_nothing_and_foretells_the_calls(ws, becausal, service, folder, tmp_path):
    before = stored(ws)
    ran = becausal("ingest", folder, "--dry-run", "--json")
    [plan] = ran.lines
    assert (stored(ws), service.requests) == (before, [])
    assert not [path for path in (tmp_path / "stored-files").rglob("*") if path.is_file()]
    assert plan["cost"] == pytest.approx((plan["input_tokens"] + 4 * plan["output_tokens"]) / 1e6)
    assert "2 calls to openai/small" in ran.err
    [done] = becausal.json("ingest", folder)
    assert (plan["status"], plan["passages"], plan["calls"]) == (done["status"], 2, len(service.requests))
    [status] = becausal.json("llm", "status")
    assert (status["tokens_today"], status["cost_today"]) == (240, pytest.approx(360e-6))
    assert [prompt["name"] for prompt in becausal.json("llm", "prompts")] == ["claims"]


def test_a_dry_run_counts_only_what_is_new(ws, becausal, folder):
    def plan(*flags):
        return [
            (line["status"], line["calls"]) for line in becausal.json("ingest", folder, "--dry-run", *flags)
        ]

    assert plan("--no-claims") == [("added", 0)]
    becausal.json("ingest", folder, "--no-claims")
    assert plan() == [("updated", 2)]
    becausal.json("ingest", folder)
    assert plan() == [("unchanged", 0)]
    (folder / "copy.md").write_text(MEMO)
    (folder / "memo.md").write_text(MEMO.replace("Higher", "Better"))
    assert plan() == [("added", 0), ("updated", 1)]


def test_a_dry_run_reports_a_file_that_would_fail(becausal, folder):
    (folder / "broken.pdf").write_text("%PDF-1.7 and no more")
    ran = becausal("ingest", folder, "--dry-run", "--json")
    assert (ran.code, [line["status"] for line in ran.lines]) == (2, ["failed", "added"])


def test_reread_upgrades_keyless_claims(ws, becausal):
    Corpus(dataclasses.replace(ws, llm=None, reader=load_reader())).add({"memo.md": MEMO})
    [result] = becausal.json("reread")
    assert (result["status"], result["claims"]) == ("updated", 1)
    assert cypher(ws, "MATCH (c:CurrentClaim) RETURN c.reader AS reader") == [{"reader": ws.reader.name}]


def test_reread_asks_again_only_for_passages_that_fell_back(ws, becausal, service, folder):
    service.otherwise = lambda request: BLOCKED if WAGES in request.data["passage"] else read_well(request)
    [first] = becausal.json("ingest", folder)
    assert first["notices"][0].startswith("1 of 2 passages: The LLM's safety filter")
    assert readers(ws) == [ws.reader.name, load_reader().name]
    service.otherwise = read_well
    ws.redis.delete(*ws.redis.keys("becausal:cache:llm:*"))
    becausal.json("reread")
    assert (readers(ws), len(service.requests)) == ([ws.reader.name] * 2, 3)
    assert becausal.json("reread") == []


def test_a_runs_spans_hold_tokens_and_cost_but_no_text(ws, corpus):
    corpus.add({"memo.md": MEMO})
    spans = [row["held"] for row in cypher(ws, "MATCH (s:Span {name: 'llm'}) RETURN s.attributes AS held")]
    assert len(spans) == 2
    assert all('"input_tokens": 100' in held and '"cost": 0.00018' in held for held in spans)
    assert "mortgage" not in str(spans)


def test_erasing_a_document_leaves_none_of_its_words_in_redis(ws, becausal, folder):
    becausal.json("ingest", folder)
    assert ws.redis.keys("becausal:cache:llm:*")
    becausal.json("forget", "memo.md", "--erase")
    assert ws.redis.keys("becausal:cache:llm:*") == []
