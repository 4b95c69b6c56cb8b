import datetime as dt

import pytest

from becausal.reasoning.advice.findings import Gathered, Sighting
from becausal.reasoning.advice.sightings import sightings_in
from becausal.schema.claims import Movement
from tests.advice.cases import TODAY, ask, cited, model, said

RISE = "What happens to revenue if prices rise?"


def news(text, title=None):
    evidence = said("news", "a", "+", "b", text, day=31).evidence
    return evidence.model_copy(update={"title": title})


def contradicted(sources, **fields):
    fresh = {("price", "revenue"): [said("fresh", "price", "-", "revenue", "It fell.", **fields)]}
    return ask(RISE, model(cited("price", "+", "revenue", sources)), Gathered(fresh))


def test_a_fresh_contradiction_escalates_and_the_answer_still_stands():
    answer = contradicted(3)

    assert (answer.direction, answer.confidence) == ("up", "low")
    assert [(each.kind, each.critical) for each in answer.conflicts] == [("contradiction", True)]
    assert answer.evidence[answer.conflicts[0].citations[0] - 1].quote == "It fell."
    assert answer.escalation.reasons == ("conflict",)


def test_one_dissent_from_a_dozen_sources_is_shown_but_does_not_escalate():
    answer = contradicted(12)

    assert ([each.critical for each in answer.conflicts], answer.escalation) == ([False], None)


def test_a_model_is_stale_by_its_evidence_though_it_was_approved_today():
    later = TODAY + dt.timedelta(days=400)
    world = model(cited("price", "+", "revenue")).model_copy(update={"approved_at": later})

    answer = ask(RISE, world, now=later)

    assert (answer.direction, answer.confidence, answer.escalation.reasons) == ("up", "medium", ("stale",))
    assert "January 2025" in answer.escalation.message


def test_a_move_in_a_confounder_holds_back_a_decision_that_was_otherwise_sound():
    edges = (cited("price", "+", "revenue"), cited("fuel", "+", "price"), cited("fuel", "-", "revenue"))
    seen = Gathered(sightings=(Sighting("fuel", Movement.DOWN, news("Fuel fell.")),))

    assert ask("Should we raise prices?", model(*edges)).recommendation.startswith("Yes")
    answer = ask("Should we raise prices?", model(*edges), seen)
    assert answer.recommendation.startswith("Do not raise prices yet")
    assert [(each.kind, each.critical) for each in answer.conflicts] == [("confounder_moved", True)]


@pytest.mark.parametrize(
    ("text", "ways"),
    [
        ("Our main competitor cut prices by 15% this morning.", ["down"]),
        ("A major rival announced a 5% price cut starting in March.", ["down"]),
        ("Competitor prices have risen sharply.", ["up"]),
        ("Acme is our closest competitor. Acme lowered its list price on Monday.", ["down"]),
        ("If a competitor cuts prices, we will follow.", []),
        ("No competitor has cut prices.", []),
        ("We raised our prices, and competitors did nothing.", []),
        ("Competitor prices are listed in the appendix.", []),
        ("Competitor prices increased churn in this segment.", []),
        ("Lower competitor prices reduced our sales.", []),
        ("Competitor prices rise in summer.", []),
        ("Competitor prices are down 4%.", ["down"]),
        ("Rents fell while competitor prices held.", []),
    ],
)
def test_only_a_sentence_that_reports_a_move_is_a_sighting(text, ways):
    found = list(sightings_in(news(text), "competitor prices", "competitor prices"))

    assert [each.movement for each in found] == ways
    assert all(text[each.evidence.start : each.evidence.end] == each.evidence.quote for each in found)
