"""The estimate of an effect, on series whose truth is known."""

import datetime as dt
import math
import random

import pytest

from becausal.reasoning.impact.estimator import TooLittleData, estimate
from becausal.reasoning.impact.tables import study_of
from becausal.schema.errors import InvalidInput
from becausal.schema.impact import ImpactRequest
from tests.signals.making import business, daily, on
from tests.tables.reading import table

CHANGE = on(70)


def month(number):
    return dt.datetime(2015 + number // 12, number % 12 + 1, 1, tzinfo=dt.UTC)


def test_a_rising_trend_does_not_hide_a_fall():
    series = business(-4, slope=0.15)
    before, after = ([value for at, value in series if (at >= CHANGE) == side] for side in (False, True))
    assert sum(after) / len(after) > sum(before) / len(before)

    found = estimate(series, CHANGE)

    assert found.low < -4 < found.high < 0
    assert found.relative == pytest.approx(found.change / found.expected)
    assert "trend, weekly season and autocorrelation" in found.method


def test_few_intervals_exclude_zero_without_an_effect_and_most_do_with_one():
    def found(step):
        return sum(
            estimate(business(step, seed=seed, before=120, after=56), on(120)).direction is not None
            for seed in range(30)
        )

    assert found(0) <= 3
    assert found(2) >= 24


def test_an_effect_that_builds_up_is_averaged_and_a_transition_can_be_left_out():
    series = [(at, value + 10 * min(max((at - CHANGE).days / 14, 0), 1)) for at, value in business()]
    whole, settled = estimate(series, CHANGE), estimate(series, CHANGE, settled=on(84))
    assert whole.low < 7.9 < whole.high
    assert any("builds up" in note for note in whole.notes)
    assert settled.low < 10 < settled.high
    assert settled.after == 21


def test_a_control_takes_out_a_shock_that_both_series_share():
    draw = random.Random(3)
    market = [100 + 8 * math.sin(day / 5) + draw.gauss(0, 2) - 15 * (day >= 70) for day in range(105)]
    own = daily([2 * value + draw.gauss(0, 1) for value in market])
    assert estimate(own, CHANGE).direction == "down"
    assert estimate(own, CHANGE, controls={"market": daily(market)}).direction is None


@pytest.mark.parametrize(("months_apart", "count", "change_at"), [(1, 48, 42), (3, 20, 16), (12, 12, 8)])
def test_monthly_quarterly_and_yearly_series_work(months_apart, count, change_at):
    draw = random.Random(5)
    months = [number * months_apart for number in range(count)]
    series = [
        (month(m), 100 + m / 6 + 20 * (m % 12 >= 9) - 12 * (n >= change_at) + draw.gauss(0, 1))
        for n, m in enumerate(months)
    ]
    found = estimate(series, month(months[change_at]))
    assert found.low < -12 < found.high < 0
    assert ("yearly season" in found.method) == (months_apart < 12)


def test_gaps_are_skipped_and_named_but_weekends_off_are_not_gaps():
    series = business(5)
    gappy = estimate([point for n, point in enumerate(series) if n % 5 and not 30 < n < 45], CHANGE)
    assert gappy.low < 5 < gappy.high
    assert any("have no value" in note for note in gappy.notes)
    assert not any(
        "have no value" in n for n in estimate([p for p in series if p[0].weekday() < 5], CHANGE).notes
    )


def test_a_wild_value_is_named_but_a_large_effect_is_not_one():
    series = business(40)
    assert not any("far from the rest" in note for note in estimate(series, CHANGE).notes)
    assert any("1 of the values" in note for note in estimate([*series, (on(105), 900)], CHANGE).notes)


def test_hourly_values_are_averaged_by_day():
    hourly = [
        (at + dt.timedelta(hours=h), value + 9 * (h == 12))
        for at, value in business(5)
        for h in (0, 6, 12, 18)
    ]
    assert estimate(hourly, CHANGE).change == pytest.approx(estimate(business(5), CHANGE).change)


def test_a_short_series_says_so_and_a_shorter_one_is_refused():
    found = estimate(daily([10, 11, 9, 10, 11, 12]), on(4))
    assert found.direction is None
    assert any("Only 4 values" in note for note in found.notes)
    with pytest.raises(TooLittleData, match="4 values before the change, and there are 3"):
        estimate(daily([10, 11, 9, 20, 21, 22]), on(3))
    with pytest.raises(TooLittleData, match="there are 0"):
        estimate(business(), on(500))


@pytest.mark.parametrize("values", [[7.3] * 40, [0] * 40, [1e9 + day / 10 for day in range(40)]])
def test_a_series_with_no_noise_shows_no_effect(values):
    assert estimate(daily(values), on(25)).direction is None


def study(text, time="when", **request):
    return study_of(table(text), ImpactRequest(table={"name": "t.csv", "time": time}, **request))


def test_the_other_groups_give_a_difference_in_differences():
    rows = (
        f"{site},{quarter},{base + 3 * n - 5 * (site == 'Leeds' and n >= 3)}"
        for site, base in (("Leeds", 40), ("York", 60), ("Hull", 75))
        for n, quarter in enumerate(("Q12024", "Q22024", "Q32024", "Q42024", "Q12025", "Q22025"))
    )
    found = study("site,when,rate\n" + "\n".join(rows), since="2024 Q4", group="site", treated="leeds")
    impact = estimate(found.metric.series, found.since, controls=found.controls, parallel=True)
    assert impact.change == pytest.approx(-5)
    assert "Difference in differences against the mean of 2 controls" in impact.method


def test_numbered_periods_need_no_dates_and_their_season_is_found():
    draw = random.Random(2)
    rows = (f"{n},{100 + 30 * (n % 12 == 0) - 6 * (n >= 50) + draw.gauss(0, 1):.2f}" for n in range(1, 61))
    found = study("when,sales\n" + "\n".join(rows), since="50")
    impact = estimate(found.metric.series, found.since, counted=True)
    assert impact.low < -6 < impact.high < 0
    assert "12-period season" in impact.method


@pytest.mark.parametrize(
    ("request_", "message"),
    [
        ({}, "has 'a', 'b'; say which with --metric"),
        ({"metric": "c"}, "no numbers for 'c'"),
        ({"metric": "a", "controls": ["A"]}, "its own control"),
        ({"metric": "a", "group": "b"}, "--group and --treated together"),
        ({"metric": "a", "since": "soon"}, "not a date"),
    ],
)
def test_a_request_that_does_not_fit_the_table_names_the_remedy(request_, message):
    with pytest.raises(InvalidInput, match=message):
        study("when,a,b\n2026-01-01,1,2\n2026-01-02,3,4", **{"since": "2026-01-02"} | request_)
