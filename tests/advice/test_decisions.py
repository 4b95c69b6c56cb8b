"""Ways in which advice could be confidently wrong."""

import datetime as dt

import pytest

from becausal.reasoning.advice.findings import CauseOnRecord, Gathered, Sighting
from becausal.reasoning.worldmodel.scope import constraint_from
from becausal.schema.claims import Movement
from becausal.schema.worldmodel import Size
from tests.advice.cases import ask, cited, model, said

RISE = "What happens to revenue if prices rise?"
CHURN = (cited("price", "+", "churn"), cited("coaching", "-", "churn", 2))


def pricing(elasticity, **options):
    demand = cited("price", "-", "demand", elasticity=elasticity)
    return model(demand, identities=["revenue = price * demand"], **options)


@pytest.mark.parametrize(
    "text",
    [
        "What can we do about rising churn?",
        "What can we do about churn?",
        "How can we tackle high churn?",
        "How do we stop rising churn?",
        "How can we reduce rising churn?",
    ],
)
def test_a_problem_is_not_taken_for_the_aim(text):
    assert ask(text, model(*CHURN, outcomes=("churn",))).recommendation.startswith(
        "To lower churn, lower price"
    )


def test_offsetting_a_rise_aims_at_a_fall():
    world = model(cited("automation", "-", "costs"), outcomes=("costs",))

    assert ask("Should we automate to offset rising costs?", world).recommendation.startswith("Yes")


def test_a_way_to_act_is_weighed_over_all_of_its_paths():
    ours = {"price": {"controllable": True}}

    assert (
        ask("How can we raise revenue?", pricing(-1.5, **ours)).recommendation
        == "To raise revenue, lower price."
    )
    unsized = ask("How can we raise revenue?", pricing(None, **ours))
    assert "price" not in unsized.recommendation
    assert "either way" in unsized.risks[0].text


def test_a_way_that_the_question_rules_out_is_not_advised():
    answer = ask("How can we reduce churn without lowering prices?", model(*CHURN, outcomes=("churn",)))

    assert answer.recommendation.startswith("To lower churn, increase coaching.")
    assert "would break the limit" in answer.risks[0].text


def test_a_decision_with_one_aim_is_still_judged_on_the_other_outcomes():
    world = model(*CHURN, cited("price", "+", "margin"), outcomes=("churn", "margin"))

    answer = ask("Should we cut prices to reduce churn?", world)

    assert (answer.direction, "trade-off" in answer.recommendation) == ("down", True)


def test_an_outcome_given_by_flag_does_not_inherit_anothers_aim():
    answer = ask(
        "Should we raise prices to grow revenue?", model(*CHURN, outcomes=("churn",)), outcomes=("churn",)
    )

    assert answer.recommendation.startswith("Do not")


def test_a_flag_sets_the_kind_of_question():
    answer = ask("Churn, please", model(*CHURN), kind="what_causes", outcomes=("churn",))

    assert [cause.kind for cause in answer.causes] == ["price", "coaching"]


@pytest.mark.parametrize(
    "text",
    [
        "What happens to revenue if prices rise 8% and demand falls 12%?",
        "Should we raise prices 8%, with demand falling 1.5% for each 1%?",
        "What happens to revenue if we raise prices 8% at an elasticity of -1.5?",
    ],
)
def test_sizes_in_the_question_are_used(text):
    answer = ask(text, pricing(None))

    assert (answer.direction, answer.effects[0].estimate.value) == ("down", pytest.approx(-4.96))


def test_forgetting_an_edges_support_does_not_hand_it_to_its_dissent():
    edge = cited("price", "+", "revenue", 3, against=1)
    gone = tuple(claim.model_copy(update={"current": False}) for claim in edge.supporting)

    answer = ask(RISE, model(edge.model_copy(update={"supporting": gone})))

    assert (answer.direction, answer.conflicts[0].kind) == ("unknown", "withdrawn")


def test_a_sign_that_differs_from_the_approved_one_is_flagged():
    later = [said(name, "price", "-", "revenue", day=20) for name in "abc"]

    answer = ask(RISE, model(cited("price", "+", "revenue", 9, more=later)), since=dt.date(2025, 1, 10))

    assert (answer.direction, answer.confidence) == ("down", "low")
    assert "The approved edge is price ─(+)→ revenue" in answer.risks[0].text


@pytest.mark.parametrize(
    ("text", "variable", "must_not"),
    [
        ("without hurting churn", "churn", "up"),
        ("without hurting margin", "margin", "down"),
        ("margin no less than 60%", "margin", "down"),
        ("churn no more than 5%", "churn", "up"),
        ("churn must not be above 5%", "churn", "up"),
    ],
)
def test_a_limit_is_read_the_right_way_up(text, variable, must_not):
    limit = constraint_from(text)

    assert (limit.variable, limit.must_not) == (variable, must_not)


@pytest.mark.parametrize(
    ("limit", "opening"),
    [
        ("price must not rise by more than 5%", "Do not"),
        ("price must not rise by more than 10%", "Yes"),
        ("keep the regulator happy", "Try it"),
    ],
)
def test_a_limit_on_the_lever_or_one_that_cannot_be_checked_holds_back_a_yes(limit, opening):
    world = model(cited("price", "+", "revenue"), constraints=(constraint_from(limit),))

    assert ask("Should we raise prices 8%?", world).recommendation.startswith(opening)


def test_a_number_is_not_given_under_the_name_of_its_opposite():
    world = model(cited("price", "+", "churn", elasticity=0.5), outcomes=("churn",))

    [effect] = ask("What happens to retention if prices rise 8%?", world).effects

    assert (effect.direction, effect.estimate, effect.scenarios) == ("down", None, ())
    assert "churn +4%" in effect.method


def test_a_slope_takes_only_a_change_in_its_own_unit():
    slope = Size(kind="slope", value=-100, unit="orders per dollar")
    world = model(cited("price", "-", "demand", size=slope), outcomes=("demand",))

    assert "by about 50 orders." in ask("What if prices rise by 50 cents?", world).recommendation
    assert "100 orders for each 1 unit" in ask("What if prices rise by €3?", world).recommendation


@pytest.mark.parametrize(("day", "likeliest"), [(dt.date(2025, 2, 20), True), (dt.date(2019, 1, 1), False)])
def test_only_a_recent_move_is_called_the_likeliest_reason(day, likeliest):
    quote = said("news", "a", "+", "b", "We raised prices.").evidence.model_copy(update={"date": day})

    answer = ask(
        "Why did churn rise?", model(*CHURN), Gathered(sightings=(Sighting("price", Movement.UP, quote),))
    )

    assert ("likeliest" in answer.recommendation) is likeliest


def test_an_unreviewed_cause_is_marked_beside_approved_ones():
    rumour = CauseOnRecord("outages", cited("outages", "+", "churn", 9), 9, "document")

    answer = ask("What causes churn?", model(*CHURN), Gathered(causes=(rumour,)))

    assert "outages (9 documents, unreviewed), price (3 documents)" in answer.recommendation


def test_one_fresh_edge_does_not_hide_an_old_one_on_the_path():
    old = cited("price", "+", "churn").model_copy(update={"last_evidence": dt.date(2019, 1, 1)})

    assert ask(RISE, model(old, cited("churn", "-", "revenue"))).escalation.reasons == ("stale",)


def test_what_was_left_unanswered_is_said():
    either = ask("Should we raise prices or cut coaching?", model(*CHURN, outcomes=("churn",)))
    both = ask("What causes churn and outages?", model(*CHURN))

    assert "“cut coaching”) was not weighed" in either.question.notes[0]
    assert "Only churn is explained" in both.question.notes[0]


def test_one_source_is_too_little_for_a_flat_no():
    answer = ask("Should we raise prices?", model(cited("price", "-", "revenue", 1)))

    assert answer.recommendation.startswith("Be cautious")
