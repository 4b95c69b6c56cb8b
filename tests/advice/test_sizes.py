import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from becausal.reasoning.worldmodel.scope import constraint_from
from becausal.schema.worldmodel import Size
from tests.advice.cases import ask, cited, model

EIGHT = "Should we raise prices 8% next quarter?"


def pricing(elasticity, *more, **options):
    demand = cited("price", "-", "demand", elasticity=elasticity)
    return model(demand, *more, identities=["revenue = price * demand"], **options)


def test_eight_per_cent_at_an_elasticity_of_one_and_a_half_loses_five_per_cent_of_revenue():
    answer = ask(EIGHT, pricing(-1.5))
    [effect] = answer.effects

    assert (answer.direction, effect.estimate.value) == ("down", pytest.approx(-4.96))
    assert answer.recommendation == "Do not raise prices by 8%: it is expected to lower revenue by about 5%."
    assert "linear form" in effect.method
    assert "−3.8%" in effect.method
    assert "7.4% fall in demand" in effect.break_even[0]
    assert "−0.93" in effect.break_even[0]


def test_an_interval_is_carried_through_and_one_that_spans_no_change_is_mixed():
    tight, loose = (ask(EIGHT, pricing(size)) for size in ((-1.5, -2, -1.2), (-1.5, -2, -0.5)))

    assert (tight.effects[0].estimate.low, tight.effects[0].estimate.high) == pytest.approx((-9.28, -2.368))
    assert (tight.direction, loose.direction) == ("down", "mixed")


def test_scenarios_are_compared_and_the_size_at_which_the_effect_turns_is_found():
    [effect] = ask("Should we raise prices 5%?", pricing(-0.8), compare=(40,)).effects

    assert [(each.change, round(each.estimate.value, 1)) for each in effect.scenarios] == [
        ("price +5%", 0.8),
        ("price +40%", -4.8),
    ]
    assert "changes direction at a 25% rise in price" in effect.break_even[1]


def test_an_identity_alone_gives_the_break_even_but_no_estimate():
    answer = ask(EIGHT, pricing(None))

    assert (answer.direction, answer.effects[0].estimate) == ("mixed", None)
    assert "7.4% fall in demand would leave revenue unchanged" in answer.recommendation


def test_arithmetic_alone_is_never_a_reason_to_go_ahead():
    answer = ask(EIGHT, model(identities=["revenue = price * demand"]))

    assert answer.recommendation.startswith("Try it on a small scale")
    assert "assumes no change in demand" in answer.risks[0].text


def test_a_credible_path_without_sizes_can_undo_an_estimate_only_by_opposing_it():
    churn = (cited("price", "+", "churn"), cited("churn", "-", "revenue"))

    assert ask(EIGHT, pricing(-0.3, *churn)).direction == "mixed"
    assert ask(EIGHT, pricing(-0.3, *churn)).effects[0].estimate is None
    assert "by at least 5%" in ask(EIGHT, pricing(-1.5, *churn)).recommendation


def test_with_no_size_in_the_question_a_small_change_shows_the_direction():
    answer = ask("What happens to revenue if prices fall?", pricing(-1.5))

    assert answer.direction == "up"
    assert "for each 1%" in answer.recommendation


def test_slopes_carry_units_and_a_sum_adds_them():
    cost = cited("staff", "+", "cost", size=Size(kind="slope", value=40, unit="$"))
    sales = cited("staff", "+", "sales", size=Size(kind="slope", value=55, unit="$"))
    world = model(cost, sales, outcomes=("profit",), identities=["profit = sales - cost"])

    estimate = ask("What happens to profit if staff rises by 10?", world).effects[0].estimate

    assert str(estimate) == "+$150"


@pytest.mark.parametrize(("limit", "standing"), [(10, "broken"), (15, "safe")])
def test_a_limit_on_a_change_is_checked_against_the_estimate(limit, standing):
    world = pricing(-1.5, constraints=(constraint_from(f"demand must not fall by more than {limit}%"),))

    assert ask(EIGHT, world).constraints[0].standing == standing


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.integers(1, 30), st.floats(0.1, 2), st.floats(0, 1), st.floats(0, 1))
def test_the_bounds_hold_every_elasticity_in_the_interval(rise, least, width, share):
    world = pricing((-least, -least - width, -least))

    estimate = ask(f"Should we raise prices {rise}%?", world).effects[0].estimate

    true = ((1 + rise / 100) * (1 - (least + share * width) * rise / 100) - 1) * 100
    assert estimate.low - 1e-9 <= true <= estimate.high + 1e-9
