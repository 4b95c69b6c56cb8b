"""From documents to a stored answer, through the command."""

import json
import shlex

import pytest

from becausal.reasoning.advice import service
from becausal.schema.advice import AskRequest
from becausal.schema.errors import Forbidden
from becausal.workspace import runs
from tests.support import ADMIN, READER, carry_out, cypher

RISE = "What happens to revenue if we raise prices?"
NOTES = {
    "2026-02-02-review.md": "Higher prices increased churn. The café in Leeds was repainted.",
    "2026-03-03-survey.md": "We spoke to forty owners. Rising prices led to higher churn.",
    "2026-03-20-finance.md": "Higher churn reduced revenue. We offered annual contracts to reduce churn.",
    "2026-04-04-board.md": "The board met on Tuesday. Increased churn lowered revenue.",
    "2026-04-08-office.md": "Longer commutes reduced staff morale.",
}


def approve(becausal, domain="pricing", outcome="revenue"):
    [built] = becausal.json("model", "build", domain, "--outcome", outcome)
    becausal.json("model", "approve", built["version"])


@pytest.fixture
def pricing(becausal, corpus):
    corpus.add(NOTES)
    approve(becausal)


def test_an_answer_is_cited_stored_sealed_and_exported(ws, becausal, pricing, tmp_path):
    [answer] = becausal.json("ask", RISE)

    assert (answer["direction"], answer["model"], answer["escalation"]) == ("down", "pricing-v1", None)
    assert all(
        NOTES[each["document"]][each["start"] : each["end"]] == each["quote"] for each in answer["evidence"]
    )
    assert "annual contracts" in answer["actions"][0]["text"]
    shown = becausal("answer", "show", answer["id"]).out
    assert shown.index("prices ─(+)→ churn ─(−)→ revenue") < shown.index("[1] “")
    used = cypher(
        ws, "MATCH (:Question)<-[:ANSWERS]-(:Answer)-[:USED]->(e:CausalEdge) RETURN count(e) AS edges"
    )
    assert used == [{"edges": 2}]
    steps = {span.name for span in runs.list_spans(ws, ADMIN, answer["run_id"])}
    assert {"read the question", "trace paths", "gather evidence", "check the model"} <= steps
    for name in ("brief.md", "brief.html"):
        becausal.json("answer", "export", answer["id"], tmp_path / name)
        assert "Higher churn reduced revenue." in (tmp_path / name).read_text()

    assert becausal.json("audit", "verify")[0]["intact"]
    cypher(ws, "MATCH (answer:Answer) SET answer.findings = replace(answer.findings, 'down', 'up')")
    assert not becausal("audit", "verify", "--json").lines[0]["intact"]


def test_an_answer_outlives_a_new_model_but_not_the_erasure_of_its_quotes(ws, becausal, corpus, pricing):
    [answer] = becausal.json("ask", RISE)
    corpus.add({"2026-05-01-more.md": "Lower prices reduced churn."})
    approve(becausal)
    assert becausal.json("answer", "show", answer["id"]) == [answer]

    becausal.json("forget", "2026-03-20-finance.md", "--erase")

    [later] = becausal.json("answer", "show", answer["id"])
    assert later["direction"] == "down"
    assert "annual contracts" not in json.dumps(
        [later, cypher(ws, "MATCH (n) RETURN n {.findings, .text, .quote}")]
    )
    assert becausal.json("audit", "verify")[0]["intact"]

    becausal.json("forget", "2026-04-04-board.md")
    [again] = becausal.json("ask", RISE)
    assert (again["direction"], again["conflicts"][0]["kind"]) == ("unknown", "withdrawn")


def test_news_since_the_model_escalates_without_replacing_the_answer(becausal, corpus, pricing):
    corpus.add(
        {
            "2026-05-30-pilot.md": "Higher prices reduced churn.",
            "flash.md": "Our main rival cut prices by 5%.",
        }
    )

    [answer] = becausal.json("ask", "Should we raise prices 8%?")

    assert (answer["direction"], answer["confidence"]) == ("down", "low")
    found = {
        each["kind"]: answer["evidence"][each["citations"][0] - 1]["document"] for each in answer["conflicts"]
    }
    assert found == {"contradiction": "2026-05-30-pilot.md", "confounder_moved": "flash.md"}
    assert answer["escalation"]["reasons"] == ["conflict", "missing_variable"]


def test_unreviewed_claims_are_shown_but_answer_only_once_approved(ws, becausal, pricing):
    question = "What happens to staff morale if commutes get longer?"
    [answer] = becausal.json("ask", question)

    assert answer["direction"] == "unknown"
    assert (
        answer["evidence"][answer["unreviewed"][0]["citations"][0] - 1]["document"] == "2026-04-08-office.md"
    )
    [draft] = becausal.json("answer", "escalate", answer["id"])
    assert becausal.json("ask", question)[0]["direction"] == "unknown"
    becausal.json("model", "approve", draft["version"])
    assert becausal.json("ask", question)[0]["direction"] == "down"
    assert cypher(ws, "MATCH (:Answer)-[:ESCALATED_TO]->(run) RETURN run.kind AS kind") == [
        {"kind": "model.build"}
    ]


def test_each_question_of_a_batch_goes_to_its_own_domain_or_mode(becausal, pricing, tmp_path):
    approve(becausal, "people", "staff morale")
    texts = [
        RISE,
        "Do longer commutes hurt staff morale?",
        "Build a model of support, focusing on backlog",
        "Hello",
    ]
    (tmp_path / "asks.jsonl").write_text("\n".join(json.dumps({"text": text}) for text in texts))

    answers = becausal.json("ask", "--batch", tmp_path / "asks.jsonl")

    assert [(each["model"], each["direction"]) for each in answers[:2]] == [
        ("pricing-v1", "down"),
        ("people-v1", "down"),
    ]
    assert answers[2]["escalation"]["command"] == "becausal model build support --outcome backlog"
    assert (answers[3]["direction"], answers[3]["evidence"]) == ("unknown", [])
    assert becausal.json("ask", RISE, "--domain", "people")[0]["direction"] == "unknown"
    assert becausal("ask", RISE, "--domain", "nowhere").code == 2
    assert len(becausal.json("answer", "list")) == 5

    lines = [{"text": RISE, "domain": "nowhere"}, {"text": RISE}]
    (tmp_path / "asks.jsonl").write_text("\n".join(map(json.dumps, lines)))
    ran = becausal("ask", "--batch", tmp_path / "asks.jsonl", "--json")
    refused, answered = ran.lines
    assert (ran.code, set(refused), answered["direction"]) == (2, {"text", "error"}, "down")


def test_a_reader_can_ask_in_the_background_of_an_empty_store_but_cannot_start_the_build(ws):
    run = carry_out(ws, service.start_ask(ws, READER, AskRequest(text=RISE)))

    answer = service.get_answer(ws, READER, run.result_or_raise()["answer"])

    assert (answer.direction, answer.escalation.reasons, answer.asked_by) == (
        "unknown",
        ("no_model",),
        READER.name,
    )
    with pytest.raises(Forbidden):
        service.escalate(ws, READER, answer.id)


def test_a_cancelled_question_stores_no_answer(ws):
    run = service.start_ask(ws, READER, AskRequest(text=RISE))
    runs.cancel_run(ws, READER, run.id)

    carry_out(ws, run)

    assert service.list_answers(ws, READER) == []


def test_an_approved_edge_without_a_sign_is_not_called_unreviewed(becausal, corpus):
    corpus.add({"note.md": "The weather affected revenue."})
    approve(becausal)

    [answer] = becausal.json("ask", "How does the weather affect revenue?")

    assert (answer["direction"], answer["unreviewed"], answer["escalation"]) == ("unknown", [], None)


def test_the_command_for_a_lever_that_the_model_lacks_drafts_its_claims(becausal, corpus, pricing):
    corpus.add({"later.md": "Slower deliveries increased churn."})
    [answer] = becausal.json("ask", "What happens to revenue if deliveries fall?")
    assert (answer["direction"], len(answer["unreviewed"])) == ("unknown", 1)

    [draft] = becausal.json(*shlex.split(answer["escalation"]["command"])[1:])
    becausal.json("model", "approve", draft["version"])

    assert becausal.json("ask", "What happens to revenue if deliveries fall?")[0]["direction"] == "down"


def test_causes_of_outages_are_grouped_by_kind_and_counted_by_incident(becausal, corpus):
    causes = ["a database upgrade", "an upgrade of the mail server", "an expired certificate"]
    report = "# Incident on 2026-03-0{day}: site outage\n\n## Impact\n\nThe site was down for {day} hours."
    report += "\n\n## Root cause\n\nThe outage was caused by {cause}.\n"
    corpus.add({f"{day}.md": report.format(day=day, cause=cause) for day, cause in enumerate(causes, 2)})

    [answer] = becausal.json("ask", "What causes outages?")

    tallies = [(each["kind"], each["count"], each["counted"]) for each in answer["causes"]]
    assert tallies == [("upgrades", 2, "incident"), ("certificate expiry", 1, "incident")]
    assert (answer["direction"], len(answer["incidents"])) == ("unknown", 3)


def test_fewer_outages_calls_for_the_reports_follow_ups_and_not_for_fewer_upgrades(becausal, corpus):
    report = (
        "# Incident on 2026-03-0{day}: site outage\n\n## Impact\n\nThe site was down for {day} hours.\n\n"
        "## Root cause\n\nThe outage was caused by a {part} upgrade.\n\n"
        "## Resolution\n\nWe restarted the {part} by hand.\n\n"
        "## Review actions\n\n- Tidy the rota\n- Rehearse each {part} upgrade in staging\n"
    )
    corpus.add(
        {f"{day}.md": report.format(day=day, part=part) for day, part in ((2, "database"), (3, "proxy"))}
    )

    [answer] = becausal.json("ask", "What should we do to reduce outages?")

    assert (
        "guard against what has most often set them off: upgrades (2 incidents)" in answer["recommendation"]
    )
    assert [action["text"] for action in answer["actions"]][:2] == [
        f"Proposed, after an incident set off by upgrades: “Rehearse each {part} upgrade in staging”."
        for part in ("proxy", "database")
    ]
    assert "restarted" not in str(answer["actions"])
