"""The two shipped cases, replayed through the public API from their inputs and signals alone."""

import csv
import datetime as dt
from pathlib import Path
from statistics import fmean

import pytest
import yaml

from examples.warehouse.replay import Replay
from tests.support import cypher

WAREHOUSE = Path(__file__).parents[2] / "examples" / "warehouse"
CLINIC = WAREHOUSE.with_name("clinic")
ROLLOUT = dt.date(2026, 2, 17)
NUDGES = """{ nudges { nodes {
  id type urgency title message projectedImpact { outcome current projected } evidenceChain { kind text }
  constraints { standing } rejectedAlternatives { option reason }
} } }"""
LOOP = """
MATCH (engagement:Engagement {id: $id})-[:GENERATED_BELIEF]->(belief:Belief),
  (engagement)-[:GENERATED_NUDGE]->(nudge:Nudge),
  (implementation:Implementation)-[:TRACKS]->(:Decision)-[:IMPLEMENTS]->(chosen:Hypothesis),
  (reassessment:Reassessment)-[:ASSESSES]->(implementation),
  (belief)-[:DERIVED_FROM]->(reassessment),
  (belief)-[:APPLIES_TO]->(:Entity {name: 'Pick and pack'}),
  (nudge)-[:TRIGGERED_BY]->(reassessment),
  (nudge)-[:RECOMMENDS]->(recommended:Hypothesis),
  (nudge)-[:INFORMED_BY]->(belief),
  (chosen)-[harm:CAUSED_SIDE_EFFECT]->(harmed:Outcome)
RETURN chosen.name AS chosen, recommended.name AS recommended, harmed.name AS harmed, harm.effect AS effect,
  round(harm.change, 1) AS change, COUNT { (:AccuracyRecord)-[:EVALUATES_ACCURACY_OF]->(chosen) } AS records
"""


def scores(engagement):
    return {each["hypothesis"]["name"]: each for each in engagement["scores"]}


def rated(engagement):
    [made] = engagement["implementation"]["reassessments"]
    return made, {each["prediction"]["outcome"]: each for each in made["records"]}


def test_the_warehouse_signals_have_the_weekly_means_of_the_case():
    plan = yaml.safe_load((WAREHOUSE / "weekly_means.yaml").read_text())
    with (WAREHOUSE / "synthetic_signals.csv").open() as file:
        days = [row for row in csv.DictReader(file) if row["date"] >= str(ROLLOUT)]

    for name, metric in plan["metrics"].items():
        means = [fmean(float(row[name]) for row in days[start : start + 7]) for start in range(0, 56, 7)]
        assert means == pytest.approx(metric["weeks"], abs=0.01)


def test_the_warehouse_case_closes_the_loop(ws, becausal, client_as):
    client = client_as("reviewer")
    [unaware] = becausal.json("engagement", "start", "--file", WAREHOUSE / "second_site.yaml")

    first, second = Replay(client, WAREHOUSE).run()

    [engagement] = becausal.json("engagement", "show", first)
    made, records = rated(engagement)
    assert [each["reply"]["yes"] for each in engagement["questions"]] == [True, True, True]
    assert scores(engagement)["path optimisation"]["complexity"] == "medium"
    assert (made["assessed_on"], made["interim"], made["conclusion"]) == (
        "2026-04-11",
        False,
        "partly_validated",
    )
    assert {
        name: (r["prediction"]["points"], r["points"], r["rating"])
        for name, r in records.items()
        if r["rating"]
    } == {
        "item location time": (3, 2, "close"),
        "idle time": (5, 6, "close"),
        "throughput": (3, 2, "close"),
        "error rate": (0, -2, "miss"),
    }
    assert [name for name, record in records.items() if record["side_effect"]] == ["error rate"]
    assert [name for name, record in records.items() if record["prediction"]["stale"]] == ["idle time"]
    assert [each["opportunity"] for each in engagement["outcomes"]] == [16, 13, 12, 12, 10, 8, 1]
    assert engagement["outcomes"][0]["name"] == "error rate"

    [alert] = client.graphql("{ alerts(openOnly: false) { nodes { metric firedAt } } }")["alerts"]["nodes"]
    week = (dt.date.fromisoformat(alert["firedAt"][:10]) - ROLLOUT).days // 7 + 1
    assert (alert["metric"], week) == ("error rate", 3)

    [belief] = becausal.json("beliefs")
    assert (belief["kind"], belief["outcome"], belief["points"]) == ("side_effect", "error rate", -2)
    assert "scan verification" in belief["bundle"]

    [nudge] = client.graphql(NUDGES)["nudges"]["nodes"]
    assert (nudge["type"], nudge["urgency"]) == ("implementation_recommendation", "high")
    assert nudge["message"].index("Throughput rose") < nudge["message"].index("error rate rose")
    assert [(each["current"], each["projected"]) for each in nudge["projectedImpact"]] == [
        (2, 7),
        (6, 7),
        (4, 7),
    ]
    assert {
        "observed_data",
        "causal_analysis",
        "prior_analysis",
        "belief",
        "user_profile",
        "observation",
    } == {each["kind"] for each in nudge["evidenceChain"]}
    assert [each["standing"] for each in nudge["constraints"]] == ["safe", "safe"]
    assert any(
        "pick paths" in a["option"] and "error rate" in a["reason"] for a in nudge["rejectedAlternatives"]
    )

    assert cypher(ws, LOOP, id=first) == [
        {
            "chosen": "batch picking",
            "recommended": "scan verification",
            "harmed": "error rate",
            "effect": "degradation",
            "change": 1.2,
            "records": 7,
        }
    ]

    [aware] = becausal.json("engagement", "show", second)
    before, after = scores(unaware), scores(aware)
    assert (next(iter(before)), next(iter(after))) == ("continuous batches", "slotting")
    assert [name for name in before if before[name]["score"] != after[name]["score"]] == [
        "continuous batches"
    ]
    [effect] = after["continuous batches"]["beliefs"]
    assert (effect["belief"]["id"], effect["bundle"]) == (belief["id"], "Scan each item as it is packed")

    [context] = becausal.json("engagement", "context", second)
    assert (context["precedents"][0]["node_id"], context["precedents"][0]["turned_out"]) == (
        engagement["implementation"]["decision"],
        "mixed",
    )
    assert context["beliefs"][0]["id"] == belief["id"]
    assert any("error rate" in each["gist"] for each in context["experiences"])

    suggested = cypher(
        ws, "MATCH (e:CausalEdge {origin: 'suggestion'}) RETURN e.version, e.cause, e.sign, e.effect"
    )
    assert [list(row.values()) for row in suggested] == [
        [made["draft"], "continuous release", "+", "error rate"]
    ]
    assert {each["agrees"] for each in becausal.json("model", "results", "warehouse operations")} == {True}
    assert becausal.json("calibration")[0]["overall"]["count"] == 3

    accepted = client.graphql(
        "mutation ($id: ID!) { respondToNudge(id: $id, response: accept) { opened } }", id=nudge["id"]
    )
    [opened] = becausal.json("engagement", "show", accepted["respondToNudge"]["opened"])
    assert (opened["status"], opened["offered"]) == ("open", "scan verification")
    assert list(scores(opened)) == ["scan verification", "path optimisation"]
    assert opened["outcomes"] == engagement["outcomes"]
    assert "Bundle it with" in becausal("engagement", "show", opened["id"]).out
    assert becausal.json("audit", "verify")[0]["intact"]


def test_a_case_from_another_field_needs_no_other_code(becausal, client_as):
    client = client_as("contributor")

    [only] = Replay(client, CLINIC).run()

    [engagement] = becausal.json("engagement", "show", only)
    made, records = rated(engagement)
    missed = records["missed appointments"]
    assert scores(engagement)["fee"]["status"] == "ruled_out"
    assert engagement["implementation"]["hypothesis"] == "reminders"
    assert {name: record["rating"] for name, record in records.items()} == {
        "missed appointments": "partial",
        "phone wait": "exact",
        "patient rating": "exact",
    }
    # The rate was rising, so the effect is larger than the fall from the baseline.
    assert missed["high"] < missed["observed"] - missed["prediction"]["baseline"] < 0
    assert "missed appointments" in becausal("engagement", "show", only).out
    [belief] = becausal.json("beliefs")
    assert (belief["kind"], belief["id"]) == ("shortfall", made["beliefs"][0])
    [nudge] = client.graphql(NUDGES)["nudges"]["nodes"]
    assert (nudge["type"], nudge["urgency"]) == ("course_correction", "medium")
    assert nudge["title"].endswith("Let patients rebook online")
