"""The shortest loop, and `impact`, through the command."""

import pytest

from tests.signals.making import business, csv_of, written
from tests.support import cypher

SINCE = ("--since", "2026-03-16")
NOTES = {
    "2026-02-02-review.md": "Higher prices increased churn.",
    "2026-03-03-survey.md": "We spoke to forty owners. Rising prices led to higher churn.",
    "2026-03-10-finance.md": "Higher churn reduced revenue.",
}


@pytest.fixture
def answer(becausal, corpus):
    corpus.add(NOTES)
    [built] = becausal.json("model", "build", "pricing", "--outcome", "revenue")
    becausal.json("model", "approve", built["version"])
    return becausal.json("ask", "What happens to revenue if we raise prices?")[0]


def test_impact_gives_an_interval_and_a_plot_and_stores_nothing(ws, becausal, tmp_path):
    file = written(tmp_path, csv_of(**{"cost $x$ (USD)": business(-5), "visits": business(seed=2)}))
    nodes = cypher(ws, "MATCH (node) RETURN count(node) AS count")
    asked = ("impact", file, "--time", "date", "--metric", "cost $x$", *SINCE)

    [found] = becausal.json(*asked, "--control", "visits", "--plot", tmp_path / "effect.png")

    assert found["low"] < found["change"] < found["high"] < 0
    assert found["relative"] == pytest.approx(-0.1, abs=0.03)
    assert (tmp_path / "effect.png").read_bytes().startswith(b"\x89PNG")
    assert cypher(ws, "MATCH (node) RETURN count(node) AS count") == nodes
    early = becausal(*asked[:-1], "2020-01-01")
    assert (early.code, early.err.count("\n"), "check the date" in early.err) == (2, 1, True)


def test_a_result_rates_the_answer_and_becomes_evidence_on_its_edges(ws, becausal, answer, tmp_path):
    def track(*flags, **columns):
        return becausal.json(
            "track", answer["id"], "--metric", written(tmp_path, csv_of(**columns)), *SINCE, *flags
        )[0]

    def reward():
        [run] = [each for each in becausal.json("runs", "list") if each["id"] == answer["run_id"]]
        return run["reward"]

    unclear = track(visits=business(9), Revenue=business(0))
    assert (unclear["verdict"], unclear["metric"], unclear["edges"]) == ("inconclusive", "Revenue", [])

    right = track(value=business(-5))
    assert (right["verdict"], right["draft"]) == ("right", None)
    assert right["edges"] == ["churn → revenue", "prices → churn"]
    assert track(value=business(-5))["id"] == right["id"]
    rewarded = reward()

    wrong = track(revenue=business(5))
    assert (wrong["verdict"], wrong["draft"], wrong["edges"]) == ("wrong", "pricing-v2", right["edges"])
    assert reward() < rewarded
    assert cypher(ws, "MATCH (:AccuracyRecord)-[:CHALLENGES]->(e:CausalEdge) RETURN count(e) AS n") == [
        {"n": 2}
    ]

    assert track("--inverse", shortfall=business(5))["verdict"] == "right"
    stored = becausal("track", answer["id"], "--metric", "revenue", *SINCE).out
    assert stored.startswith("Wrong. The answer said that revenue would go down.")
    assert "asked after the change" in stored

    [other] = becausal.json("ask", "What happens to revenue if we cut prices?")
    [later] = becausal.json("track", other["id"], "--metric", "revenue", "--since", "2026-04-01")
    assert f"Another change overlaps: {answer['id']} began on 2026-03-16" in later["notes"][1]
    assert becausal.json("audit", "verify")[0]["intact"]

    two = written(tmp_path, csv_of(a=business(), b=business()))
    for arguments, remedy in ((("--metric", two), "--column"), (("--metric", "gone.csv"), "no file")):
        refused = becausal("track", answer["id"], *arguments, *SINCE)
        assert (refused.code, remedy in refused.err) == (2, True)
