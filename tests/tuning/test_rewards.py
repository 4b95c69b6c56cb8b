"""Rewards of real runs, the feedback that completes them, and evaluation."""

import json

import pytest

from becausal.ingest.forgetting import forget
from becausal.reasoning.advice.service import ask
from becausal.reasoning.debate import gate
from becausal.reasoning.debate.service import start_research
from becausal.reasoning.tuning.ratings import rate
from becausal.reasoning.tuning.rewards.service import catch_up, rewards_of_runs
from becausal.reasoning.worldmodel.review import decide
from becausal.schema.advice import AskRequest
from becausal.schema.review import Verdict
from becausal.schema.rewards import RatingDraft
from becausal.workspace.runs import get_run
from tests.support import ADMIN, READER, REVIEWER, carry_out, cypher
from tests.tuning.railway import build, open_railway

QUESTION = "What happens to complaints if we raise fares?"
UNANSWERABLE = "What happens to complaints if we repaint the depot?"


def reward_of(ws, run_id):
    return rewards_of_runs(ws, READER, [run_id])[run_id]


def asked(ws, text=QUESTION):
    return ask(ws, READER, AskRequest(text=text))


def test_builds_answers_and_dossiers_are_scored_and_feedback_completes_the_score(ws):
    built = open_railway(ws)
    assert cypher(ws, "MATCH (r:Reward) RETURN r.kind AS kind") == [{"kind": "build"}]
    model = reward_of(ws, built.id)
    assert (model.evidence, model.provenance, model.protocol, model.outcome) == (1, 1, 1, 1)
    rejected = build(ws)
    decide(ws, REVIEWER, rejected.result["version"], Verdict.REJECT)
    assert reward_of(ws, rejected.id).outcome == -1

    answer, declined = asked(ws), asked(ws, UNANSWERABLE)
    before = reward_of(ws, answer.run_id)
    assert (before.evidence, before.provenance, before.protocol, before.outcome) == (1, 1, 1, None)
    assert reward_of(ws, declined.run_id).total < before.total / 2

    rate(ws, READER, [RatingDraft(subject=answer.id, good=False)])
    rate(ws, READER, [RatingDraft(subject=answer.run_id, good=True)])
    catch_up(ws)
    [stored] = cypher(ws, "MATCH (r:Reward {id: $id}) RETURN r.total AS total", id=before.id)
    assert stored["total"] == pytest.approx(before.total + 0.1)

    cypher(
        ws,
        """MATCH (answer:Answer {id: $id}) CREATE (p:Prediction)-[:MADE_BY]->(answer),
           (:AccuracyRecord {verdict: 'right', assessed_on: date('2026-07-01')})-[:RATES]->(p),
           (:AccuracyRecord {verdict: 'wrong', assessed_on: date('2026-08-01')})-[:RATES]->(p)""",
        id=answer.id,
    )
    assert reward_of(ws, answer.run_id).outcome == 0

    thesis, antithesis = start_research(ws, ADMIN, "Do higher fares increase complaints?").dossiers
    for dossier in (thesis, antithesis):
        carry_out(ws, get_run(ws, ADMIN, dossier.run_id)).result_or_raise()
    argued, empty = reward_of(ws, thesis.run_id), reward_of(ws, antithesis.run_id)
    assert (argued.kind, argued.evidence, argued.protocol, empty.evidence) == ("dossier", 1, 1, 0)
    gate.send_back(ws, REVIEWER, thesis.id, "Look at delays too.")
    assert reward_of(ws, thesis.run_id).outcome == -0.5


def test_a_quote_that_its_document_does_not_hold_earns_nothing(ws):
    open_railway(ws)
    answer = asked(ws)
    cypher(ws, "MATCH (e:Evidence) SET e.quote = 'Higher fares increased complaints, nobody wrote.'")
    reward = reward_of(ws, answer.run_id)
    assert (reward.evidence, reward.provenance) == (0, 0)


def test_the_commands_show_rate_evaluate_and_export(ws, becausal, service, tmp_path):
    open_railway(ws)
    summary = {"direction": "up", "sentences": [{"text": "Fares drove up complaints.", "citations": [1]}]}
    service.otherwise = summary
    answer = asked(service.attach(ws))
    assert becausal.json("rate", answer.id, "good", "--note", "Clear.")[0]["subject"] == answer.id
    assert becausal("rate", "answer_none", "good").code == becausal("rate", answer.id).code == 2
    listed = {run["kind"]: run for run in becausal.json("runs", "list")}
    assert listed["ingest"]["reward"] is None and listed["ask"]["breakdown"]["outcome"] == 1
    shown = becausal("runs", "show", answer.run_id).out
    assert "trace paths" in shown and "the LLM left required steps to code (4)" in shown

    questions = tmp_path / "questions.csv"
    questions.write_text(
        f"text,direction,documents\n{QUESTION},up,board.md\n{UNANSWERABLE},up,\n"
        "What happens to complaints if delays grow?,down,canteen.md\n"
    )
    [first] = becausal.json("eval", questions)
    marks = [(each["answer"]["mark"], each["answer"]["cited"]) for each in first["results"]]
    assert marks == [("right", True), ("missed", None), ("wrong", False)]
    assert cypher(ws, "MATCH (a:Answer) RETURN count(a) AS answers") == [{"answers": 1}]
    assert becausal("eval", questions, "--domain", "buses").code == 2
    assert becausal("eval", questions, "--against", answer.run_id).code == 2

    def exported(*flags):
        becausal.json("runs", "export", tmp_path / "rollouts.jsonl", *flags)
        return (tmp_path / "rollouts.jsonl").read_text()

    [line] = map(json.loads, exported("--kind", "ask").splitlines())
    assert line["rollout"]["input"]["text"] == QUESTION
    assert line["spans"][-1]["attributes"]["agentlightning.reward.0.value"] == listed["ask"]["reward"]
    assert exported("--least-reward", "1.1") == exported("--since", "2026-06-02") == ""
    assert "among commuters" in exported()
    forget(ws, ADMIN, "board.md", erase=True)
    assert "among commuters" not in exported()
    later = becausal("eval", questions, "--against", first["run"]).out
    assert "up (miscited)" in later and "No clear difference" in later
