"""DoWhy's estimates, on data whose causes are known."""

import datetime as dt

import numpy as np
import pytest

from becausal.reasoning.validation.attaching import attach
from becausal.reasoning.validation.regression import Regression
from becausal.reasoning.validation.sample import Kind, Measure, Sample
from becausal.schema.errors import InvalidInput
from becausal.schema.worldmodel import Edge, Size
from tests.extras.pywhy.tables import SHOP, estimate_of, examined, noises, reasons, shop
from tests.worldmodel.examples import edges, model_of

pytest.importorskip("dowhy")

PRICE = ("price", "demand")


def days(count):
    return [str(dt.date(2024, 1, 1) + dt.timedelta(days=day)) for day in range(count)]


@pytest.fixture(scope="module")
def report():
    return examined(SHOP, shop())


def test_the_models_adjustment_set_undoes_a_confounder_that_hides_the_sign(report):
    data, found = shop(), estimate_of(report, *PRICE)
    assert np.corrcoef(data["price"], data["demand"])[0, 1] > 0
    assert (found.adjusted_for, found.agrees) == (("season",), True)
    assert found.slope.low < -15 < found.slope.high
    assert [refutation.passed for refutation in found.refutations] == [True] * 3


def test_amounts_get_an_elasticity_and_the_rest_a_slope(report):
    size = estimate_of(report, *PRICE).size
    assert (size.kind, size.value) == ("elasticity", pytest.approx(-1.5, abs=0.1))
    assert estimate_of(report, "season", "price").size.kind == "slope"


def test_an_edge_gets_its_direct_effect_so_that_no_path_counts_twice(report):
    found = estimate_of(report, "season", "demand")
    assert (found.adjusted_for, found.slope.value) == (("price",), pytest.approx(50, abs=1.5))


def test_a_trial_gives_the_difference_of_its_means_in_the_tables_unit():
    lot, luck = noises(2)
    pay = 5000 + 1800 * (lot > 0) + 2000 * luck
    report = examined(["training + pay"], {"Training": np.where(lot > 0, "yes", "no"), "Pay (EUR)": pay})
    [found] = report.estimates
    assert found.size.value == pytest.approx(pay[lot > 0].mean() - pay[lot <= 0].mean(), abs=1)
    assert (found.size.kind, found.size.unit) == ("slope", "EUR per unit")


def test_the_other_sign_disagrees_and_noise_cannot_tell_and_neither_gives_a_size():
    a, b, luck = noises(3)
    model = model_of(edges("a - c", "b + c"))
    model, report = attach(model, examined(model, {"a": a, "b": b, "c": a + luck}), set())
    assert [estimate.agrees for estimate in report.estimates] == [False, None]
    assert [(edge.size, len(edge.checks)) for edge in model.edges] == [(None, 1)] * 2


def test_an_edge_whose_confounder_has_no_column_is_not_estimated():
    data = shop()
    del data["season"]
    report = examined(SHOP, data)
    assert (report.estimates, report.unmatched_variables) == ((), ("season",))
    assert reasons(report)[PRICE] == "it is confounded, with no data for season"


def test_an_estimate_that_a_missing_edge_would_overturn_gives_no_verdict():
    found = estimate_of(examined(["season + price", "price + demand"], shop()), *PRICE)
    assert (found.slope.low > 0, found.agrees) == (True, None)
    assert "does not survive holding season fixed too" in found.finding


def test_a_category_is_held_fixed_and_gaps_and_constants_are_named():
    place, own, luck = noises(3)
    lift = np.digitize(place, [-0.5, 0.5])
    price = np.array([0, 4, 1])[lift] + own
    demand = np.array([0, 20, 3])[lift] - 2 * price + luck
    demand[:50] = np.nan
    columns = {"region": np.array(["north", "east", "west"])[lift], "price": price, "demand": demand}
    model = ["region ? price", "region ? demand", "price - demand", "tax + price", "tax - demand"]
    report = examined(model, columns | {"tax": np.full(600, 20.0)})
    [found] = report.estimates
    assert (found.rows, found.slope.value) == (550, pytest.approx(-2, abs=0.15))
    assert "is a category" in reasons(report)["region", "price"]
    assert "never varies" in reasons(report)["tax", "price"]
    assert any("'demand' is missing in 50" in note for note in report.notes)


def test_too_few_rows_are_refused_and_too_few_complete_ones_named():
    with pytest.raises(InvalidInput, match="too few rows"):
        examined(SHOP, shop(12))
    data = shop(40)
    data["season"][10:] = np.nan
    assert reasons(examined(SHOP, data))[PRICE] == "it needs 20 complete rows, and there are 10"


def test_a_cause_that_its_confounder_fixes_is_not_estimated():
    season, luck = noises(2).round(2)
    report = examined(SHOP, {"season": season, "price": 2 * season, "demand": luck})
    assert reasons(report)[PRICE] == "price follows exactly from season"


def test_two_series_that_only_wander_seldom_seem_linked():
    walks = [noises(2, 150, seed).cumsum(axis=1) for seed in range(40)]
    assert sum(abs(np.corrcoef(*pair)[0, 1]) > 0.2 for pair in walks) >= 24
    dates = np.arange(150.0)[:, None]
    pairs = ({"a": Measure(a[:, None], Kind.NUMBER), "b": Measure(b[:, None], Kind.NUMBER)} for a, b in walks)
    fits = (Regression(Sample(pair, dates, is_series=True).compare("a", "b", [])) for pair in pairs)
    assert sum(low < 0 < high for low, high in map(Regression.interval, fits)) >= 34


def test_wandering_series_without_dates_give_no_verdict():
    a, b = noises(2, 300, seed=3).cumsum(axis=1) + np.arange(300) / 10
    [found] = examined(["a + b"], {"a": a, "b": b}).estimates
    assert (found.slope.low > 0, found.agrees, "time series" in found.finding) == (True, None, True)


def test_a_loop_is_estimated_from_the_row_before_whatever_the_order_of_the_file():
    spend, sales = noises(2, 500)
    for day in range(1, 500):
        spend[day] += 0.4 * sales[day - 1]
        sales[day] += 1.5 * spend[day]
    model = model_of([*edges("spend + sales"), Edge(cause="sales", effect="spend", sign="+", delayed=True)])
    report = examined(model, {"day": days(500)[::-1], "spend": spend[::-1], "sales": sales[::-1]})
    assert [each.slope.value for each in report.estimates] == pytest.approx([1.5, 0.4], abs=0.1)
    undated = examined(model, {"spend": spend, "sales": sales})
    assert "one row for each date" in reasons(undated)["sales", "spend"]


def test_a_persons_size_stays_and_a_tables_is_replaced(report):
    model, _ = attach(model_of(edges(*SHOP)), report, set())
    assert attach(model, report, set())[0] == model

    newer = estimate_of(report, *PRICE).model_copy(update={"size": Size(value=-1.2)})
    later = report.model_copy(update={"table": "later.csv", "estimates": (newer,)})
    assert attach(model, later, set())[0].edge(*PRICE).size == Size(value=-1.2)
    assert attach(model, later, {PRICE})[0].edge(*PRICE).size == model.edge(*PRICE).size

    given = model.with_edges(edge.model_copy(update={"size": Size(value=-0.3)}) for edge in model.edges)
    kept = attach(given, report, set())[0].edge(*PRICE)
    assert (kept.size, [check.agrees for check in kept.checks]) == (Size(value=-0.3), [True, False])
