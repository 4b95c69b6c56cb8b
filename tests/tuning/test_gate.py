"""What it takes for a candidate to pass, and the fits that propose one."""

import random

import pytest

from becausal.reasoning.tuning import fitting, gate, marking
from becausal.reasoning.tuning.learners.base import key_of
from becausal.reasoning.tuning.learners.prompts import Asked
from becausal.schema.advice import AskRequest
from becausal.schema.advice_answer import Direction
from becausal.schema.calibration import recalibrated
from becausal.schema.rewards import PART_WEIGHTS


@pytest.mark.parametrize(
    ("candidate", "refusal"),
    [
        ([0.525] * 20, None),
        ([0.52] * 20, "needs a gain of 5%"),
        ([1.0] * 3 + [0.45] * 17, "could be noise"),
        ([0.9] * 9, "too few"),
    ],
)
def test_a_candidate_needs_five_per_cent_more_beyond_noise_on_enough_tasks(candidate, refusal):
    said = gate.refusal(gate.compare([0.5] * len(candidate), candidate))
    assert said is None if refusal is None else refusal in said


def test_a_candidate_that_is_no_better_seldom_passes_or_is_rolled_back():
    chance = random.Random(0)
    seen = [gate.compare(*([chance.random() for _ in range(12)] for _ in "ab")) for _ in range(1000)]
    assert sum(gate.refusal(each) is None for each in seen) < 40
    assert sum(map(gate.has_regressed, seen)) < 40


def test_half_the_tasks_are_held_out_and_a_rewording_stays_with_its_original():
    assert 450 < sum(gate.is_held_out(f"task {number}") for number in range(1000)) < 550
    assert key_of("What happens to churn if prices rise?") == key_of(
        "If PRICES rise, what happens to the churn"
    )


def test_calibration_recovers_how_overconfident_a_reader_is():
    chance = random.Random(0)
    said = [chance.uniform(0.3, 0.99) for _ in range(4000)]
    judged = [(each, chance.random() < recalibrated(each, 0.5, -1)) for each in said]
    assert fitting.fit_calibration(judged) == pytest.approx({"slope": 0.5, "shift": -1}, abs=0.1)


def test_a_few_rulings_make_the_reader_neither_certain_nor_contrary():
    assert recalibrated(0.6, **fitting.fit_calibration([(0.6, True)] * 10)) < 0.95
    assert fitting.fit_calibration([(0.9, False), (0.4, True)] * 50)["slope"] > 0


def test_a_ranking_gains_by_lifting_good_results_and_by_dropping_bad_ones():
    rated = {"good": True, "bad": False}
    rankings = (["bad"], ["bad", "good"], ["good", "bad"], ["good", "good", "other"])
    scores = [fitting.ranking_score(ranking, rated) for ranking in rankings]
    assert scores == sorted(set(scores)) and (scores[0], scores[-1]) == (0, 1)


def test_a_weight_moves_no_further_than_pays():
    choices = dict.fromkeys("ab", (0.1, 0.3, 0.6, 0.9))
    assert fitting.climb({"a": 0.3, "b": 0.3}, choices, lambda w: w["a"] > 0.5) == {"a": 0.6, "b": 0.3}


def test_feedback_on_an_answer_carries_over_to_a_rehearsal_that_agrees_with_it():
    liked, disliked = (Asked(AskRequest(text="?"), "up", outcome) for outcome in (1.0, -1.0))
    assert [liked.outcome_of("up"), liked.outcome_of("unknown")] == [1, -1]
    assert [disliked.outcome_of("up"), disliked.outcome_of("down")] == [-1, None]


def test_only_a_commitment_can_be_wrong():
    marks = [marking.mark_of(Direction.UP, given) for given in Direction]
    assert marks == ["right", "wrong", "missed", "missed"]
    assert marking.mark_of(Direction.UNKNOWN, Direction.UP) == "wrong"


def test_no_gain_in_reward_makes_up_for_another_wrong_answer():
    def answers(reward, *marks):
        rest = {"reward": reward, "direction": "up", "cited": None, "breakdown": dict.fromkeys(PART_WEIGHTS)}
        return [{"mark": mark, **rest} for mark in (*marks, *["right"] * 11)]

    assert marking.comparison(answers(0.5, "missed"), answers(0.9, "right"))["verdict"] == "better"
    assert marking.comparison(answers(0.5, "missed"), answers(0.9, "wrong"))["verdict"] == "worse"
