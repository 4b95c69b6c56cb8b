"""Frames, satisfaction scales and the scores of hypotheses."""

import pytest

from becausal.reasoning.engagements import drafts
from becausal.reasoning.engagements.scale import scale_of
from becausal.reasoning.engagements.scoring import score_all, weights
from becausal.schema.beliefs import Belief
from becausal.schema.engagement_drafts import OutcomeDraft
from becausal.schema.engagement_scores import BeliefMatch
from becausal.schema.errors import InvalidInput
from tests.engagements.frames import FAULTS, OPENED, SPEED, definition, engagement, hypothesis


def ranked(frame, matches=()):
    return {each.name: each for each in score_all(frame, matches)}


def believed(name, outcome="faults", **fields):
    usual = {"id": "belief_1", "kind": "side_effect", "statement": "", "confidence": 0.75, "action": "Haste"}
    place = {"outcome": "faults", "points": -2, "importance": 6, "formed_on": OPENED, "engagement": "e"}
    return BeliefMatch(belief=Belief(**usual | place | fields), hypothesis=name, outcome=outcome, reason="")


@pytest.mark.parametrize(
    ("fields", "value", "satisfaction"),
    [
        ({}, 100, 3),
        ({}, 130, 6),
        ({}, 160, 9),
        ({}, 500, 10),
        ({}, 0, 1),
        ({"benchmark": None}, 120, 5),
        ({"benchmark": 90}, 120, 5),
        ({"direction": "down", "benchmark": 40}, 70, 6),
        ({"anchors": [{"value": 200, "satisfaction": 8}]}, 140, 5),
        ({"anchors": [{"value": v, "satisfaction": s} for v, s in ((0, 1), (100, 3), (110, 9))]}, 105, 6),
    ],
)
def test_satisfaction_runs_from_baseline_to_benchmark_unless_anchors_are_set(fields, value, satisfaction):
    assert scale_of(OutcomeDraft(**SPEED | fields), 100).satisfaction(value) == satisfaction


def test_a_score_is_the_expected_gain_weighted_by_opportunity_less_its_costs():
    hard = hypothesis("hard", expects={"speed": 3}, complexity="high", risk="medium")
    scores = ranked(engagement(hypotheses=[hard, hypothesis("easy", expects={"speed": 3})]))

    assert list(scores) == ["easy", "hard"]
    assert scores["easy"].score == 10 * 0.8 * 3 * 15 / (15 + 5)
    assert scores["hard"].score == pytest.approx(18 * 0.7)


def test_stakeholder_weights_can_change_the_ranking():
    people = [{"name": "Owner", "weight": 1}, {"name": "Customers", "weight": 3, "outcomes": ["faults"]}]
    frame = engagement(stakeholders=people)

    assert sum(weights(frame).values()) == pytest.approx(1)
    assert (next(iter(ranked(engagement()))), next(iter(ranked(frame)))) == (
        "hotter ovens",
        "second inspector",
    )


def test_a_compound_has_diminishing_gains_and_is_harder_than_its_parts():
    parts = [hypothesis(name, expects={"speed": 4, "faults": -1}) for name in ("one", "two")]
    both = ranked(
        engagement(hypotheses=[*parts, {"name": "both", "title": "Both", "combines": ["one", "two"]}])
    )["both"]

    assert [each.points for each in both.expects] == [6, -2]
    assert both.complexity == "medium_low"


def test_what_breaks_a_constraint_ranks_last_and_silence_is_not_safety():
    options = [
        hypothesis("rush", expects={"speed": 7, "faults": -1}),
        hypothesis("steady", expects={"speed": 1}),
    ]
    scores = ranked(
        engagement(hypotheses=options, constraints=[{"text": "No more faults", "outcome": "faults"}])
    )

    assert [(name, each.constraints[0].standing) for name, each in scores.items()] == [
        ("steady", "unchecked"),
        ("rush", "broken"),
    ]


def test_a_belief_gives_its_estimate_a_penalty_and_a_bundle():
    [effect] = ranked(engagement(), [believed("hotter ovens")])["hotter ovens"].beliefs

    assert (effect.penalty, effect.bundle) == (10 * 0.25 * 0.75 * 2, "Second inspector")


def test_a_belief_acts_even_where_the_frame_leaves_its_outcome_out():
    assert ranked(engagement(), [believed("hotter ovens", outcome=None)])["hotter ovens"].penalty > 0


@pytest.mark.parametrize(
    ("expects", "belief"), [({"faults": 1}, {}), ({"faults": -2}, {}), ({}, {"confidence": 0.4})]
)
def test_there_is_no_penalty_for_a_harm_that_is_guarded_foreseen_or_doubted(expects, belief):
    frame = engagement(hypotheses=[hypothesis("fast", expects={"speed": 3} | expects)])

    assert ranked(frame, [believed("fast", **belief)])["fast"].penalty == 0


def test_an_exported_definition_reads_back_as_it_was():
    frame = engagement(
        constraints=["no"], entities=["Café Zoë"], outcomes=[SPEED | {"baseline": 1e-7}, FAULTS]
    )

    assert drafts.identified(drafts.redrawn(frame, drafts.read_draft(drafts.as_yaml(frame)))) == frame


def test_a_file_saved_by_windows_reads_like_a_clean_one():
    assert drafts.read_draft(definition().replace("\n", "\r\n").encode("utf-16")) == drafts.read_draft(
        definition()
    )


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("just words", "YAML with `title`"),
        ("title: a\ntitle: b", "title is given twice"),
        ("a: &a [1]\nb: *a", "Line 1"),
        (
            definition(outcomes=[SPEED | {"importnace": 3}]),
            r"\(outcomes, no. 1, importnace\): there is no such key",
        ),
        (definition(outcomes=[SPEED | {"importance": 11}, FAULTS]), "less than or equal to 10"),
        (definition(outcomes=[SPEED | {"baseline": "nan"}, FAULTS]), "finite"),
        (definition(outcomes=[SPEED | {"direction": None}, FAULTS]), "which way"),
        (definition(outcomes=[SPEED, dict(SPEED), FAULTS]), "'speed' is given twice"),
        (definition(outcomes=[SPEED]), "no outcome is named 'faults'; use one of speed"),
        (definition(hypotheses=[{"name": "a", "title": "A", "combines": ["a"]}]), "no simple hypothesis"),
        (
            definition(outcomes=[SPEED | {"anchors": [{"value": v, "satisfaction": 9 - v} for v in (1, 2)]}]),
            "must rise as the metric goes up",
        ),
    ],
)
def test_a_faulty_definition_is_refused_with_its_place_and_remedy(text, said):
    with pytest.raises(InvalidInput, match=said):
        drafts.read_draft(text)
