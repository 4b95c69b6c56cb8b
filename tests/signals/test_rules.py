"""Units, oddities, episodes and trends."""

import random

import pytest

from becausal.reasoning.signals import units
from becausal.reasoning.signals.episodes import episodes
from becausal.reasoning.signals.gathering import columns_of, grouped
from becausal.reasoning.signals.oddities import oddities
from becausal.reasoning.signals.payloads import readings_in_json
from becausal.reasoning.signals.trends import classify
from becausal.schema.claims import Movement
from becausal.schema.errors import InvalidInput
from becausal.schema.signals import Threshold
from tests.signals.making import daily, on, readings


@pytest.mark.parametrize(
    ("given", "wanted", "ratio"),
    [
        ("Percent", "%", 1),
        ("per cent", "%", 1),
        ("seconds", "min", 1 / 60),
        ("ms", "s", 0.001),
        ("fraction", "%", 100),
        ("orders per day", "orders/day", 1),
        ("orders/week", "orders/day", None),
        ("EUR", "$", None),
        ("kg", "min", None),
    ],
)
def test_only_units_with_a_fixed_ratio_convert(given, wanted, ratio):
    assert units.ratio(given, wanted) == ratio


def test_brackets_hold_a_unit_only_when_it_is_one():
    headers = ("Wait (min)", "Sales (North)", "Shift (D)", "Shipped [orders/day]")
    assert [units.name_and_unit(header)[1] for header in headers] == ["min", None, None, "orders/day"]


def test_spellings_of_one_metric_meet_in_one_unit():
    mixed = [
        *readings("Wait time", [2, 3], unit="min"),
        *readings("wait_time", [180, 240], first=1, unit="s"),
    ]
    [column] = columns_of(grouped(mixed), {})
    assert (column.unit, column.series, column.repeated) == ("min", daily([2, 3, 4]), 1)
    with pytest.raises(InvalidInput, match="two values for 2026-01-05"):
        columns_of(grouped([*mixed, *readings("WAIT-TIME", [9])]), {})


def test_an_accent_is_the_same_however_it_is_encoded():
    assert len(grouped([*readings("caf\u00e9", [1]), *readings("cafe\u0301", [2], first=1)])) == 1


def test_a_value_in_another_scale_and_a_gap_are_named():
    usual = daily([4.1, 4.3, 4.2, 4.4, 4.2, 4.3])
    assert list(oddities(usual, daily([4.9], 6), [])) == []
    scale, gap = oddities(usual, daily([0.043], 12), [])
    assert "another unit, such as 0.043 on 2026-01-17" in scale
    assert "between 2026-01-10 and 2026-01-17" in gap


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ({"metric": "a", "value": 1, "date": "2026-01-01"}, "'date' is not a field"),
        ([{"metric": "a", "value": 1}, {"metric": "a", "value": "lots"}], "Signal 2: 'lots' is not a number"),
        ({"metric": "a", "value": True}, "is not a number"),
        ({"metric": "a", "value": 1, "at": "03/04/2026"}, "may be 3 April or 4 March"),
        ("hello", "needs a metric and a value"),
    ],
)
def test_a_payload_is_never_guessed_at(body, message):
    with pytest.raises(InvalidInput, match=message):
        readings_in_json(body, on(0))


def test_values_that_hover_around_a_limit_are_one_episode_until_a_calm_week():
    values = [3, 5, 3, 5, 6, 3, 3, 5, *[3] * 7, 3, 7]
    first, second = episodes(daily(values), Threshold(above=4))
    assert (first.fired_at, first.breaches, first.worst, first.ended_at) == (on(1), 4, 6, on(14))
    assert (second.fired_at, second.ended_at) == (on(16), None)


def test_a_run_can_be_required_and_the_limit_itself_is_within():
    [episode] = episodes(daily([1, 9, 2, 1, 1, 0]), Threshold(below=2, in_a_row=2))
    assert (episode.began_at, episode.fired_at, episode.limit) == (on(3), on(4), 2)


def weekly(means, noise, seed=0):
    draw = random.Random(seed)
    return daily(
        [mean + noise * (draw.gauss(0, 1) + 2 * (day > 4) - 4 / 7) for mean in means for day in range(7)]
    )


@pytest.mark.parametrize(
    ("means", "better", "kind"),
    [
        ([18, 15, 13, 12.3, 12, 12, 11.9, 12], Movement.DOWN, "improved_and_stabilized"),
        ([22, 24, 26, 27, 27.5, 27, 27, 27], Movement.DOWN, "degraded_and_stabilized"),
        ([21, 22, 23, 24, 25, 26, 27, 28], Movement.UP, "improving"),
        ([20 - week / 3 for week in range(30)], None, "falling"),
        ([20, 20, 20, 20, 20, 20, 21, 25], Movement.DOWN, "degrading"),
        ([20] * 8, Movement.UP, "steady"),
        ([20, 26, 27, 24, 20, 20, 20], Movement.UP, "reverted"),
        ([25, 25], Movement.UP, "too_little_data"),
    ],
)
def test_a_trend_is_classified_whatever_the_noise(means, better, kind):
    found = [classify(weekly(means, 0.3, seed), 20, better).kind for seed in range(20)]
    assert found.count(kind) >= 18, found


def test_a_settled_trend_gives_its_level_and_since_when():
    trend = classify(weekly([16, 13, 12, 12, 12, 12], 0.05), 20, Movement.DOWN)
    assert (trend.level, trend.settled_at, len(trend.periods)) == (pytest.approx(12, abs=0.1), on(14), 6)
