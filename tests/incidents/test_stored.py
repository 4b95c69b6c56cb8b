from becausal.graph import incidents
from becausal.ingest.incidents import service
from becausal.ingest.service import start_reread
from becausal.schema.incidents import RemedyStatus
from tests.incidents import reports
from tests.support import ADMIN, READER, carry_out, cypher

MEMO = "Stores raised wages to reduce staff turnover. We should add a cache to lower latency."
FILES = {"a.md": reports.HEADINGS, "b.md": reports.BULLETS, "c.md": reports.PROSE, "d.md": reports.UNSOLVED}


def tally(ws, *about):
    return [(each.kind, each.count) for each in service.count_triggers(ws, READER, about)]


def test_triggers_are_counted_by_kind_and_a_copied_report_counts_once(ws, corpus):
    corpus.add(FILES | {"copy.md": reports.HEADINGS})
    assert tally(ws, "outages") == [("upgrades", 2), ("certificate expiry", 1), ("unknown", 1)]
    assert tally(ws, "Postgres") == [("upgrades", 1)]
    assert tally(ws, "parking") == []


def test_a_trigger_is_a_hedged_claim_and_a_remedy_is_no_claim(ws, corpus):
    corpus.add({"b.md": reports.BULLETS, "memo.md": MEMO})
    triggers = cypher(
        ws,
        "MATCH (:Incident)-[:SET_OFF_BY]->(c:CurrentClaim), (a)<-[:CAUSE]-(c)-[:EFFECT]->(b) "
        "RETURN a.name AS cause, b.name AS effect, c.modality AS modality",
    )
    assert triggers == [{"cause": "upgrades", "effect": "outages", "modality": "hedged"}]
    [remedy] = service.list_remedies(ws, READER, ["employee retention"])
    assert (remedy.action, remedy.status, remedy.evidence.document) == ("raised wages", "tried", "memo.md")
    assert [each.action for each in service.list_remedies(ws, READER, ["latency"], RemedyStatus.TRIED)] == []
    assert service.list_remedies(ws, READER, ["downtime"])[0].action == "Reverted the upgrade"


def test_only_the_current_version_counts_and_a_reread_doubles_nothing(ws, corpus):
    corpus.add({"a.md": reports.HEADINGS})
    corpus.add({"a.md": reports.PROSE})
    before = service.list_incidents(ws, READER), service.list_remedies(ws, READER)
    assert [incident.minutes for incident in before[0]] == [120]
    assert len(before[1]) == 2
    cypher(ws, "MATCH (version:CurrentVersion) SET version.reader = 'older'")
    carry_out(ws, start_reread(ws, ADMIN, ())).result_or_raise()
    assert (service.list_incidents(ws, READER), service.list_remedies(ws, READER)) == before


def test_erasing_a_version_leaves_nothing_that_was_read_from_it(ws, corpus):
    corpus.add({"a.md": f"{reports.PROSE}\n{MEMO} We watch the queue health index (QHI)."})
    kept = "MATCH (n) WHERE n:Incident OR n:Remedy OR n:Acronym RETURN DISTINCT labels(n)[0] AS label"
    assert len(cypher(ws, kept)) == 3
    versions = [row["id"] for row in cypher(ws, "MATCH (v:DocumentVersion) RETURN v.id AS id")]
    ws.change(ADMIN, "erase", lambda tx: incidents.erase(tx, versions))
    assert cypher(ws, kept) == []
    assert cypher(ws, "MATCH (v:Variable) WHERE NOT (v)--() RETURN v.name") == []


def test_the_commands_list_incidents_and_remedies_with_exact_quotes(becausal, corpus):
    assert "No incidents" in becausal("incidents").out
    corpus.add(FILES)
    [incident] = becausal.json("incidents", "checkout")
    quotes = [incident["duration"], incident["trigger"]["evidence"], *incident["impact"]]
    quotes += [remedy["evidence"] for remedy in incident["fixes"] + incident["follow_ups"]]
    assert [reports.HEADINGS[quote["start"] : quote["end"]] for quote in quotes] == [
        q["quote"] for q in quotes
    ]
    assert "1h 32m" in becausal("incidents", "--by-trigger").out
    assert "certificate expiry" in becausal("incidents").out
    assert "Follow-up, proposed" in becausal("incidents", "--full").out
    assert {remedy["status"] for remedy in becausal.json("remedies", "--status", "tried")} == {"tried"}
    assert "lower outages" in becausal("remedies", "outages").out
