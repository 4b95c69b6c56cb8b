"""Importing histories, and the commands, as a user meets them."""

import json

from becausal.graph import ledger_check
from tests.support import cypher

QUEUE = """# 1. Queue jobs in Beanstalk

Date: {date}

## Status

{status}

## Context

Exports block the website, as in the [incident](https://example.org/log#incident-on-2024-01-09-exports).

## Decision

We will use Beanstalk rather than Kafka.
"""
STREAM = """---
status: accepted
date: 25/06/2025
deciders: Mina
---
# Stream events

## Considered Options

* Kafka
* Pulsar

## Decision Outcome

Chosen option: "Kafka", because billing needs to replay events.
"""
INCIDENT = """# Incident on 2024-01-09: website down

Date: 2024-01-09

## Impact

The website was unavailable for 2 hours.

## Root cause

The outage was caused by a database upgrade.

## Resolution

We rolled back the upgrade.
"""


def statuses(lines):
    return {line["id"]: line["status"] for line in lines}


def test_a_folder_of_records_keeps_dates_status_links_and_is_erased_with_its_document(
    ws, corpus, becausal, tmp_path
):
    folder = tmp_path / "adr"
    folder.mkdir()
    files = {
        "0001-queue.md": QUEUE.format(date="03/02/2024", status="✅ Accepted"),
        "0002-stream.md": STREAM,
        "0003-cron.md": "# 3. Cron\n\nDate: 2023-01-01\n\n## Status\n\nSuperseded by [1](0001-queue.md)",
        "0004-mesh.md": "# Mesh\n\n* Status: rejected\n* Date: 2025-07-01\n\n## Decision\n\nSee ADR-2.",
        "README.md": "# Decisions\n\n## Status\n\nAccepted records bind us.\n\n## Decision\n\nWrite one.",
    }
    for name, text in files.items():
        (folder / name).write_text(text)
    corpus.add({"outage.md": INCIDENT})
    assert statuses(becausal.json("decision", "import", folder)) == {
        name.removesuffix(".md"): "added" for name in list(files)[:4]
    }
    assert statuses(becausal.json("decision", "list")) == {
        "0001-queue": "accepted",
        "0002-stream": "accepted",
        "0003-cron": "superseded",
        "0004-mesh": "rejected",
    }
    [queue] = becausal.json("decision", "show", "adr-1")
    assert (queue["title"], queue["decided_at"][:10]) == ("Queue jobs in Beanstalk", "2024-02-03")
    assert (queue["document"], queue["supersedes"][0]["id"]) == ("0001-queue.md", "0003-cron")
    assert ["website down" in each["summary"] for each in queue["incidents"]] == [True]
    assert "possibly superseded by 0002-stream" in becausal("precedents", "job queue").out
    assert "Kafka" in becausal("decision", "reversals").out
    [stream] = becausal.json("decision", "show", "0002-stream")
    assert (stream["actor"], stream["alternatives"]) == ("Mina", [{"option": "Pulsar", "why_not": None}])

    (folder / "0001-queue.md").write_text(
        QUEUE.format(date="03/02/2024", status="Deprecated") + "Beanstalk is old."
    )
    again = statuses(becausal.json("decision", "import", folder))
    assert (again["0001-queue"], again["0002-stream"]) == ("amended", "unchanged")
    assert "deprecated" in becausal("decision", "show", "adr-1").out
    [answer] = becausal.json("ask", "Should we queue more jobs in Beanstalk?")
    assert [each["title"] for each in answer["precedents"]] == ["Queue jobs in Beanstalk"]
    assert "Precedents" in becausal("answer", "show", answer["id"]).out

    becausal.json("forget", "0002-stream.md")
    becausal.json("forget", "0001-queue.md", "--erase")
    becausal.json("decision", "import", folder)
    [found] = becausal.json("precedents", "queue jobs or stream events")
    assert {each["id"] for each in found["precedents"]} == {"0003-cron", "0004-mesh"}
    assert "Queue jobs in" not in becausal("answer", "show", answer["id"]).out
    nodes = cypher(
        ws, "MATCH (n:Decision|Amendment|DecisionPassage|RunItem|AuditEntry) RETURN properties(n) AS n"
    )
    assert "beanstalk" not in str(nodes).lower()
    assert ledger_check.verify(ws.db).problems == []


def test_how_it_turned_out_is_stored_in_the_transaction_that_imports_it(becausal, ws, tmp_path):
    line = {"id": "a", "decided_at": "2025-03-01", "title": "First", "rationale": "Cheap."}
    for verdict in ("good", "good", "bad"):
        (tmp_path / "history.jsonl").write_text(json.dumps(line | {"turned_out": verdict}))
        becausal.json("decision", "import", tmp_path / "history.jsonl")

    actions = [entry["action"] for entry in becausal.json("audit", "list")]
    assert [action for action in actions if action.startswith("decision.")] == ["decision.import"] * 2
    assert becausal.json("decision", "show", "a")[0]["turned_out"] == "bad"
    assert ledger_check.verify(ws.db).problems == []


def test_a_bad_line_spares_the_others_and_a_table_reads_as_saved(becausal, tmp_path):
    lines = [
        {"id": 2, "decided_at": "25/03/2025", "title": "Later", "rationale": "As before.", "precedents": [1]},
        {"id": 1, "decided_at": "01/03/2025", "title": "First", "rationale": "Cheap.", "turned_out": "Good"},
        {"id": 3, "decided_at": "2025-03-01", "title": "Unreasoned"},
    ]
    (path := tmp_path / "history.jsonl").write_text("\n".join(map(json.dumps, lines)) + "\n{oops")
    ran = becausal("decision", "import", path, "--json")
    assert (ran.code, "history.jsonl, line 3: It has no rationale" in ran.err) == (2, True)
    assert statuses(ran.lines) == {
        "1": "added",
        "2": "added",
        "3": "failed",
        "history.jsonl, line 4": "failed",
    }
    [first] = becausal.json("decision", "show", "1")
    assert (first["decided_at"][:10], first["turned_out"], first["actor"]) == (
        "2025-03-01",
        "good",
        "unknown",
    )

    table = "Date;Reason;Entities;Seat count;Zip;outcome.discount\r\n"
    table += "31.01.2025;Café renewal;Acme;40;0123;12,5\r\n"
    (path := tmp_path / "deals.csv").write_bytes(table.encode("cp1252"))
    [added] = becausal.json("decision", "import", path)
    assert statuses(becausal.json("decision", "import", path)) == {added["id"]: "unchanged"}
    [deal] = becausal.json("decision", "show", added["id"])
    assert (deal["context"], deal["outcome"]) == ({"seat_count": 40, "zip": "0123"}, {"discount": 12.5})
    [found] = becausal.json("precedents", "renewal", "--range", "seat_count=30..", "--context", "zip=0123")
    assert [each["title"] for each in found["precedents"]] == ["Café renewal"]


def test_the_commands_record_amend_and_replay(becausal, tmp_path):
    becausal.json(
        "decision", "record", "A loyal account.", "--id", "d", "--context", "arrUsd=5", "--outcome", "yes"
    )
    becausal.json("decision", "amend", "d", "--reason", "A typo.", "--outcome", "freeMonths=2")
    assert "turned out mixed" in becausal("decision", "outcome", "d", "mixed", "--measure", "churn=0").out
    [shown] = becausal.json("decision", "show", "d")
    assert (shown["context"], shown["outcome"]) == ({"arrUsd": 5}, {"freeMonths": 2})
    assert becausal.json("decision", "journal", "d")[0]["data"]["outcome"] == "yes"
    for mistake in (
        ("decision", "record"),
        ("decision", "record", "Other.", "--id", "d"),
        ("decision", "record", "Why.", "--at", "soon"),
        ("decision", "show", "nothing"),
        ("decision", "import", tmp_path / "missing.csv"),
        ("precedents", "x", "--range", "seats=many"),
        ("precedents", "x", "--before", "yesterday"),
    ):
        assert becausal(*mistake).code == 2, mistake


def test_approving_a_model_leaves_a_trace_that_search_leaves_out(becausal, tmp_path):
    (path := tmp_path / "model.csv").write_text("cause,effect,sign\nprice,churn,+\n")
    version = becausal.json("model", "import", "pricing", path)[0]["version"]
    becausal.json("model", "approve", version, "--note", "Checked against the exit interviews.")
    assert becausal.json("precedents", "exit interviews")[0]["precedents"] == []
    [trace] = becausal.json("decision", "list", "--include-automatic", "--based-on", version)
    [found] = becausal.json("precedents", "exit interviews", "--include-automatic")
    assert [each["id"] for each in found["precedents"]] == [trace["id"]]
    assert becausal("decision", "amend", trace["id"], "--reason", "No.", "--status", "rejected").code == 2
