"""The command, against a real server."""

import pytest

from tests.worldmodel.examples import MEMOS, TABLE


@pytest.fixture
def table(tmp_path):
    (tmp_path / "edges.csv").write_text(TABLE)
    return tmp_path / "edges.csv"


def test_documents_become_an_approved_model_with_cited_paths(becausal, corpus):
    corpus.add(MEMOS)
    [draft] = becausal.json("model", "build", "pricing", "--outcome", "revenue", "--outcome", "staff parking")
    assert [flag["message"] for flag in draft["flags"]] == ["staff parking: no document gives a cause of it"]
    assert becausal.json("model", "approve", draft["version"])[0]["status"] == "active"

    shown = becausal("model", "show", "pricing").out
    assert "churn ─(−)→ revenue  moderate" in shown
    assert "share of paying" in shown
    drawn = becausal("model", "paths", "pricing", "--from", "Price", "--to", "revenue").out
    assert "prices ─(+)→ churn ─(−)→ revenue" in drawn
    assert "“Higher prices" in drawn
    assert becausal.json("audit", "verify")[0]["intact"]


def test_an_imported_model_gives_its_paths_and_adjustment_set(becausal, table):
    becausal.json("model", "approve", becausal.json("model", "import", "pricing", table)[0]["version"])
    [report] = becausal.json("model", "paths", "pricing", "--from", "price", "--to", "revenue")
    assert (report["path_count"], report["adjustment_set"], report["mediators"]) == (2, ["season"], ["churn"])
    assert [path["sign"] for path in report["paths"]] == ["+", "-"]

    misspelt = becausal("model", "paths", "pricing", "--from", "prise", "--to", "revenue")
    assert (misspelt.code, "did you mean 'price'" in misspelt.err) == (2, True)


def test_a_trillion_paths_cross_the_api_exactly(becausal, tmp_path):
    rows = [f"{a}{n},{b}{n + 1},+" for n in range(41) for a in "ab" for b in "ab"]
    (tmp_path / "layers.csv").write_text("\n".join(["cause,effect,sign", *rows]))
    becausal.json("model", "import", "layers", tmp_path / "layers.csv")
    assert becausal.json("model", "paths", "layers", "--from", "a0", "--to", "a41")[0]["path_count"] == 2**40


def test_a_review_from_the_command_line_shows_in_diff_and_history(becausal, table):
    becausal.json("model", "import", "pricing", table)
    becausal.json("model", "approve", "pricing")
    sized = (
        "--elasticity",
        "-1.5",
        "--interval",
        "-2",
        "-1",
        "--delay",
        "2 weeks",
        "--assume",
        "no [bold]rival",
    )
    assert (
        becausal.json("model", "edge", "set", "pricing", "churn", "revenue", *sized)[0]["version"]
        == "pricing-v2"
    )
    becausal.json("model", "variable", "set", "pricing", "season", "--measurement", "latent")
    becausal.json(
        "model", "edge", "add", "pricing", "revenue", "price", "--sign", "-", "--note", "cash cover"
    )

    assert [change["details"] for change in becausal.json("model", "diff", "pricing")] == [
        ["measurement: measured → latent"],
        [
            "assumptions: none → no [bold]rival",
            "delay days: none → 14.0",
            "accepted: no → yes",
            "size: none → elasticity -1.5 (-2 to -1)",
        ],
        ["sign: -", "strength: hypothesis"],
    ]
    assert "Assumes: no [bold]rival" in becausal("model", "show", "pricing-v2", "--variable", "chu").out
    assert "cash cover" in becausal("model", "history", "pricing").out
    drawn = becausal("model", "paths", "pricing-v2", "--from", "revenue", "--to", "churn").out
    assert "through a delayed edge" in drawn
    drawn = becausal("model", "paths", "pricing-v2", "--from", "price", "--to", "revenue").out
    assert "consider an experiment" in drawn
    assert becausal("model", "edge", "set", "pricing", "price", "churn", "--slope", "nan").code == 2
    assert becausal("model", "request-changes", "pricing").code == 2
    assert [model["status"] for model in becausal.json("model", "list")] == ["draft", "active"]


def test_a_scope_read_from_a_sentence_is_built_only_once_confirmed(becausal):
    sentence = "Build a model for our pricing decisions over the next 6 months, focus on revenue"
    unconfirmed = becausal("model", "build", "--describe", sentence)
    assert unconfirmed.code == 2
    assert "model build pricing --outcome revenue --horizon 'next 6 months'" in unconfirmed.err
    assert becausal.json("model", "list") == []
    assert becausal.json("model", "build", "--describe", sentence, "--yes")[0]["scope"]["outcomes"] == [
        "revenue"
    ]


def test_the_review_package_and_the_views_of_levers_and_clusters(becausal, table, tmp_path):
    table.write_text(TABLE + "rain,mud,+\n")
    becausal.json("model", "import", "pricing", table)
    becausal.json("model", "variable", "set", "pricing", "revenue", "--outcome")
    becausal.json("model", "package", "pricing", tmp_path / "review")
    assert (tmp_path / "review/graph.png").read_bytes().startswith(b"\x89PNG")
    assert "## Next steps" in (tmp_path / "review/review.md").read_text()

    assert [lever["name"] for lever in becausal.json("model", "levers", "pricing")] == [
        "season",
        "price",
        "churn",
    ]
    clusters = [set(cluster["variables"]) for cluster in becausal.json("model", "clusters", "pricing")]
    assert clusters == [{"price", "churn", "revenue", "season"}, {"rain", "mud"}]
