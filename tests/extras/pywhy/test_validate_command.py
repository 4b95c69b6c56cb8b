"""`model validate`, against a real server."""

import pytest

from tests.extras.pywhy.tables import csv_of, noises, shop

pytest.importorskip("dowhy")

MODEL = "cause,effect,sign\nseason,price,+\nseason,demand,-\nprice,demand,-\nrain,demand,-\n"


@pytest.fixture
def data(becausal, tmp_path):
    (tmp_path / "model.csv").write_text(MODEL)
    becausal.json("model", "import", "pricing", tmp_path / "model.csv")
    columns = dict(zip(("Season", "Stückpreis", "demand"), shop().values(), strict=True))
    columns["rain"] = noises(1, seed=5)[0]
    (tmp_path / "sales.csv").write_text(
        csv_of(columns, ";").replace(".", ",") + "\nTotal;;;", encoding="cp1252"
    )
    return tmp_path / "sales.csv", "--column", "price=Stückpreis", "--decimal", ",", "--encoding", "cp1252"


def price_edge(becausal, version):
    [model] = becausal.json("model", "show", version)
    return next(edge for edge in model["edges"] if (edge["cause"], edge["effect"]) == ("price", "demand"))


def test_sizes_from_data_reach_an_answer_once_approved_despite_a_disagreement(becausal, data, tmp_path):
    becausal.json("model", "approve", "pricing")
    ran = becausal("model", "validate", *data)
    assert ran.code == 0, ran.err
    assert "price = Stückpreis" in ran.out
    assert "season ─(−)→ demand  disagrees" in ran.out
    assert "rain ─(−)→ demand  cannot tell" in ran.out
    assert "is not data and was left out" in ran.out
    assert price_edge(becausal, "pricing-v1")["size"] is None

    becausal.json("model", "approve", "pricing-v2")
    [answer] = becausal.json("ask", "What happens to demand if we raise the price by 10%?")
    assert answer["effects"][0]["estimate"]["value"] == pytest.approx(-15, abs=1)
    assert becausal.json("audit", "verify")[0]["intact"]
    assert not [file for file in (tmp_path / "stored-files").rglob("*") if file.is_file()]


def test_a_reviewers_size_is_never_overwritten(becausal, data):
    becausal.json("model", "edge", "set", "pricing", "price", "demand", "--elasticity", "-0.4")
    [report] = becausal.json("model", "validate", "pricing", *data, "--slopes")
    assert {estimate["size"]["kind"] for estimate in report["estimates"]} == {"slope"}
    edge = price_edge(becausal, report["version"])
    assert (edge["size"]["value"], [check["agrees"] for check in edge["checks"]]) == (-0.4, [True])


def test_a_mistake_is_named_and_changes_nothing(becausal, data, tmp_path):
    (tmp_path / "typo.csv").write_text("price,demand\n" + "1,2\n3,4\n" * 20 + "5,si\n")
    mistakes = {
        "did you mean 'price'": (data[0], "--column", "prise=demand"),
        "has no column": (data[0], "--column", "price=cost"),
        "has no '='": (data[0], "--column", "price"),
        "cell B42": (tmp_path / "typo.csv",),
    }
    for said, arguments in mistakes.items():
        ran = becausal("model", "validate", *arguments)
        assert (ran.code, said in ran.err) == (2, True), ran.err
    assert price_edge(becausal, "pricing")["checks"] == []

    becausal.json("model", "import", "other", tmp_path / "model.csv")
    assert "the domains are other, pricing" in becausal("model", "validate", *data).err
