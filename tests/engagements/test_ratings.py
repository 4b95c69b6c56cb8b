"""Freezing, measuring and rating predictions, and what is learned from them."""

import datetime as dt

import pytest

from becausal.reasoning.engagements import freezing, rating
from becausal.reasoning.engagements.calibration import calibration_of
from becausal.reasoning.engagements.measuring import Window, measure
from becausal.reasoning.engagements.scoring import score_all
from becausal.schema.predictions import Trial
from becausal.schema.signals import in_utc
from tests.engagements.frames import FAULTS, OPENED, SPEED, START, engagement, series

END = START + dt.timedelta(days=35)


def frozen(history=(), **speed):
    frame = engagement(outcomes=[SPEED | speed, FAULTS])
    return frame, freezing.freeze(frame, score_all(frame)[0], {"speed": list(history)}, OPENED)[0]


def assessed(values, *, interim=False, **speed):
    frame, prediction = frozen(**{"baseline": 100} | speed)
    found = measure(prediction, frame.outcomes[0], values, Window(in_utc(START), in_utc(START), in_utc(END)))
    return (
        found
        if isinstance(found, str)
        else rating.measured(prediction, frame.outcomes[0], found, END, interim)
    )


@pytest.mark.parametrize(
    ("predicted", "observed", "rated"),
    [
        (3, 3, "exact"),
        (3, 2, "close"),
        (3, 4, "close"),
        (3, 1, "partial"),
        (3, 6, "partial"),
        (1, 0, "miss"),
        (3, -1, "miss"),
        (0, -1, "close"),
        (0, -2, "miss"),
    ],
)
def test_a_rating_follows_from_the_points(predicted, observed, rated):
    assert rating.rate(predicted, observed) == rated


def test_a_stale_baseline_is_flagged_unless_newer_signals_replace_it():
    old = {"baseline": 80, "baseline_on": dt.date(2025, 6, 1)}

    assert (frozen(**old)[1].baseline, frozen(**old)[1].stale) == (80, True)
    fresh = frozen(series(100, 100, days_after=-7), **old)[1]
    assert (round(fresh.baseline), fresh.stale) == (100, False)


def test_a_rise_that_was_already_under_way_is_not_credited_to_the_change():
    record = assessed(series(100, 100, slope=1.2))

    assert record.observed > 125
    assert (record.points, record.rating) == (0, "miss")


def test_an_effect_lost_in_noise_is_inconclusive():
    record = assessed(series(100, 115, noise=0.8))

    assert (record.verdict, record.rating) == ("inconclusive", None)


def test_a_shortfall_before_the_date_is_too_early_to_tell_but_a_harm_is_not():
    assert "too early" in assessed(series(100, 110), interim=True).note
    assert assessed(series(100, 110)).rating == "partial"
    assert assessed(series(100, 80), interim=True).rating == "miss"


def test_with_no_history_the_baseline_stands_in_and_there_is_no_interval():
    record = assessed(series(100, 130, days_before=0))

    assert (record.rating, record.low) == ("exact", None)


def test_too_little_data_is_named():
    assert "it has 2 values" in assessed(series(100, 130, days_after=2))
    assert "values stop on 2026-01-21" in assessed(series(100, 130, days_after=10))
    assert "no baseline" in assessed(series(100, 130, days_before=0), baseline=None)


def test_calibration_is_told_over_time_and_only_judged_on_enough_predictions():
    def trials(day, *verdicts):
        return [
            Trial(confidence=0.9, verdict=verdict, assessed_on=day, source="answers") for verdict in verdicts
        ]

    winter = trials(START, "right", "wrong", "inconclusive")
    found = calibration_of(winter + trials(dt.date(2026, 4, 1), *["wrong"] * 6, "right", "right"))

    assert [(each.label, each.right) for each in found.by_period] == [("2026-Q1", 0.5), ("2026-Q2", 0.25)]
    assert (found.inconclusive, found.overall.brier) == (1, pytest.approx(0.57))
    assert "overconfident" in found.summary
    assert "too few" in calibration_of(winter).summary
