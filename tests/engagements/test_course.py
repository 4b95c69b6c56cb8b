"""An engagement's course on the store: choosing, phases, triggers, learning, and the world model."""

import datetime as dt
import json

import pytest

from becausal.reasoning.decisions.reading import get_decision
from becausal.reasoning.engagements import adjusting, beliefs, choosing, phases, replying, service
from becausal.reasoning.engagements.reassessing import reassess
from becausal.reasoning.engagements.triggering import reassess_due
from becausal.reasoning.nudges.service import list_nudges
from becausal.reasoning.signals.service import record_signals
from becausal.schema.engagement_scores import Adjustment, ChoiceRequest
from becausal.schema.engagements import Phase
from becausal.schema.errors import Conflict, Forbidden, InvalidInput
from becausal.schema.signals import Reading, in_utc
from tests.engagements.frames import FAULTS, OPENED, SPEED, START, definition, series
from tests.llm.fake_service import FakeService
from tests.support import CONTRIBUTOR, READER, cypher

DUE = START + dt.timedelta(days=28)
MODEL = "cause,effect,sign\nprice,churn,+\nchurn,revenue,-\nonboarding,churn,-\n"


def load(ws, **metrics):
    record_signals(
        ws, CONTRIBUTOR, [Reading(name, *point) for name, values in metrics.items() for point in values], None
    )


def begun(ws, site=""):
    outcomes = [each | {"metric": f"{each['metric']} {site}"} for each in (SPEED, FAULTS)]
    made = service.start_engagement(ws, CONTRIBUTOR, definition=definition(outcomes=outcomes), on=OPENED).id
    request = ChoiceRequest(hypothesis="hotter ovens", confirm=True, on=OPENED)
    choosing.choose(ws, CONTRIBUTOR, made, request)
    phases.advance(ws, CONTRIBUTOR, made, Phase.ACTIVE, START)
    return made


def test_nothing_is_frozen_until_a_choice_is_confirmed_and_then_all_is(ws, becausal, tmp_path):
    file = tmp_path / "bakery.yaml"
    question = {
        "name": "heat",
        "text": "Can the ovens take it?",
        "if_no": [{"hypothesis": "hotter ovens", "rules_out": True}],
    }
    file.write_text(definition(questions=[question]))
    made = becausal.json("engagement", "start", "--file", file, "--on", OPENED)[0]["id"]

    becausal.json("engagement", "reply", made, "They crack.", "--question", "heat", "--means", "no")
    file.write_text(becausal("engagement", "export", made).out.replace("importance: 9", "importance: 8"))
    [revised] = becausal.json("engagement", "revise", made, file)
    assert (revised["outcomes"][0]["opportunity"], revised["scores"][1]["status"]) == (13, "ruled_out")
    assert "needs a reason" in becausal("engagement", "choose", made, "hotter ovens", "--yes").err
    becausal.json("engagement", "reply", made, "The new ones can.", "--question", "heat", "--means", "yes")
    becausal.json("engagement", "defer", made, "second inspector", "--reason", "No budget yet.")

    assert "Nothing was recorded" in becausal("engagement", "choose", made, "hotter ovens").out
    assert not cypher(ws, "MATCH (n:Decision|Prediction) RETURN n")
    [choice] = becausal.json("engagement", "choose", made, "hotter ovens", "--yes", "--on", OPENED)
    [passed_over] = get_decision(ws, READER, choice["decision"]).alternatives
    assert passed_over.why_not.startswith("No budget yet.")

    for refused, said in [
        (("revise", made, file), "froze this engagement"),
        (("choose", made, "second inspector", "--yes"), "froze this engagement"),
        (("reassess", made), "has not begun"),
        (("advance", made, "complete"), "it can become pilot or active"),
        (("advance", made, "pilot", "--on", "2025-01-01"), "give a later date"),
        (("advance", made, "pilot", "--on", "2030-01-01"), "in the future"),
        (("show", "engagement_0"), "No engagement has the id"),
    ]:
        ran = becausal("engagement", *refused)
        assert (ran.code, said in ran.err) == (2, True), ran.err
    with pytest.raises(Forbidden):
        phases.advance(ws, READER, made, Phase.PILOT)

    becausal.json("engagement", "advance", made, "pilot")
    becausal.json("engagement", "advance", made, "rolled_back", "--note", "The bread burnt.")
    assert get_decision(ws, READER, choice["decision"]).turned_out.verdict == "bad"
    assert [each["status"] for each in becausal.json("engagement", "list")] == ["closed"]
    cypher(ws, "MATCH (p:Prediction {outcome: 'speed'}) SET p.points = 1")
    assert '"intact": false' in becausal("audit", "verify", "--json").out


def test_an_alert_and_then_the_timer_each_reassess_once_and_count_as_one_case(ws, clock):
    made = begun(ws)
    load(ws, speed=series(100, 130), faults=series(10, 10, days_after=7) + series(10, 14)[67:])
    clock.at = in_utc(START + dt.timedelta(days=10))
    cypher(ws, "MATCH (e:Engagement) SET e.changed_at = $now", now=clock.at)
    assert reassess_due(ws) == [], "an engagement that was just changed is left alone"

    clock.advance(hours=1)
    [early] = reassess_due(ws)
    assert (early.trigger, early.interim, early.assessed_on) == ("alert", True, START + dt.timedelta(days=7))
    assert [nudge.urgency for nudge in list_nudges(ws, READER)] == ["high"]
    clock.advance(hours=1)
    assert reassess_due(ws) == []

    clock.advance(days=20)
    [due] = reassess_due(ws)
    assert (due.trigger, due.assessed_on, due.conclusion) == ("timer", DUE, "partly_validated")
    assert reassess(ws, CONTRIBUTOR, made, DUE) == due
    reassess(ws, CONTRIBUTOR, made)
    clock.advance(hours=1)
    assert reassess_due(ws) == []
    [belief] = beliefs.list_beliefs(ws, READER)
    assert (len(belief.cases), belief.confidence) == (1, 0.75)


def test_later_cases_raise_and_lower_a_belief_that_acts_only_in_its_scope(ws):
    confidences = []
    for site, faults in (("north", 13), ("south", 13), ("east", 10)):
        load(ws, **{f"speed {site}": series(100, 130), f"faults {site}": series(10, faults)})
        reassess(ws, CONTRIBUTOR, begun(ws, site), DUE)
        [belief] = beliefs.list_beliefs(ws, READER)
        confidences.append(belief.confidence)

    assert confidences == [0.75, 0.833, 0.625]
    assert (len(belief.evidence_for), len(belief.evidence_against)) == (2, 1)
    assert beliefs.related_beliefs(ws, READER, "What if we run the ovens hotter?") == [belief]
    assert beliefs.related_beliefs(ws, READER, "Should we lease more vans?") == []
    near, far = (
        service.start_engagement(ws, CONTRIBUTOR, definition=definition(domain=d))
        for d in ("bakery", "pottery")
    )
    assert service.score_hypotheses(ws, READER, far.id)[0].penalty == 0
    feared = choosing.choose(ws, CONTRIBUTOR, near.id, ChoiceRequest(hypothesis="hotter ovens")).predictions[
        1
    ]
    assert (feared.outcome, feared.points, feared.confidence) == ("faults", -3, 0.625)


def test_too_little_data_is_said_and_a_person_may_only_move_scores_so_far(ws):
    made, other = begun(ws), begun(ws)
    load(ws, speed=series(100, 130, days_after=2))

    found = reassess(ws, CONTRIBUTOR, made, DUE)

    assert (found.conclusion, found.beliefs, found.lesson) == ("too_little_data", (), None)
    assert any("also changed things" in caution for caution in found.cautions)
    assert [nudge.type for nudge in list_nudges(ws, READER)] == ["information_gap"]
    assert service.get_engagement(ws, READER, made).implementation.reassess_on > DUE

    def adjust(outcome, on, **to):
        return adjusting.adjust(
            ws, CONTRIBUTOR, other, [Adjustment(outcome=outcome, reason="Seen.", **to)], on
        )

    assert adjust("faults", START, importance=8, satisfaction=6).outcome("faults").opportunity == 10
    with pytest.raises(InvalidInput, match="by 3 within 28 days"):
        adjust("faults", START + dt.timedelta(days=1), importance=9)
    with pytest.raises(InvalidInput, match="follows its metric"):
        adjust("speed", DUE, satisfaction=4)
    assert adjust("faults", DUE, importance=9).outcome("faults").importance == 9


def test_a_request_or_an_answer_starts_from_the_model_and_a_miss_opens_a_draft(
    ws, becausal, corpus, tmp_path
):
    corpus.add({"review.md": "We offered annual contracts to reduce churn."})
    (tmp_path / "model.csv").write_text(MODEL)
    becausal.json("model", "import", "pricing", tmp_path / "model.csv")
    becausal.json("model", "approve", "pricing")

    [asked] = becausal.json("engagement", "start", "Reduce churn without hurting revenue")
    found = {each["hypothesis"]["name"]: each for each in asked["scores"]}
    assert set(found) == {"lower price", "raise onboarding", "remedy 1"}
    assert found["lower price"]["constraints"][0]["standing"] == "safe"
    assert "annual contracts" in found["remedy 1"]["hypothesis"]["remedy"]["action"]
    assert "annual contracts" not in json.dumps(cypher(ws, "MATCH (h:Hypothesis) RETURN h"))
    assert len(becausal.json("engagement", "generate", asked["id"])[0]["scores"]) == 3

    [answer] = becausal.json("ask", "What happens to revenue if we cut the price?")
    made = becausal.json("engagement", "start", "--answer", answer["id"], "--on", OPENED)[0]["id"]
    load(ws, revenue=series(100, 80))
    becausal.json("engagement", "choose", made, "as asked", "--yes", "--on", OPENED)
    becausal.json("engagement", "advance", made, "active", "--on", START)
    [found] = becausal.json("engagement", "reassess", made, "--on", DUE)

    assert (found["conclusion"], found["draft"]) == ("not_validated", "pricing-v2")
    assert becausal.json("engagement", "reassess", made, "--on", DUE) == [found]
    checked = cypher(
        ws, "MATCH (e:CausalEdge)-[:CHECKED_BY]->({agrees: false}) RETURN e.version, e.cause ORDER BY e.cause"
    )
    assert [tuple(row.values()) for row in checked] == [("pricing-v2", "churn"), ("pricing-v2", "price")]
    assert becausal.json("audit", "verify")[0]["intact"]


def test_an_llm_reads_a_reply_but_what_it_does_not_quote_is_dropped(ws):
    questions = [{"name": name, "text": f"Is there {name}?"} for name in ("room", "money")]
    made = service.start_engagement(ws, CONTRIBUTOR, definition=definition(questions=questions)).id
    answers = [
        {"question": "room", "quote": "plenty of room", "yes": True},
        {"question": "money", "quote": "we are rich", "yes": True},
    ]
    with FakeService() as llm:
        llm.script({"answers": answers, "choice": "hotter ovens", "choice_quote": "Turn it up"})
        read = replying.reply(llm.attach(ws), CONTRIBUTOR, made, "We have plenty of room. Turn it up.")

    assert ([each.name for each in read.answered], read.offered) == (["room"], "hotter ovens")
    assert service.get_engagement(ws, READER, made).implementation is None
    with pytest.raises(Conflict, match="No hypothesis has been chosen"):
        reassess(ws, CONTRIBUTOR, made)
