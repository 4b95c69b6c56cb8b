"""Reading replies, and telling whether two changes are alike, with the local models."""

import pytest

from becausal.language.embedder import load_embedder
from becausal.language.nli import load_nli
from becausal.reasoning.engagements import hearing
from becausal.reasoning.engagements.matching import is_same_action
from becausal.schema.retrieval import RetrievalSettings
from tests.engagements.frames import engagement

FRAME = engagement(
    questions=[
        {
            "name": "heat",
            "text": "Can the ovens run at 250 degrees?",
            "statement": "The ovens can run at 250 degrees.",
        },
        {"name": "money", "text": "Is there budget to hire?", "statement": "There is budget to hire."},
    ]
)


@pytest.fixture(scope="module")
def embedder():
    return load_embedder(RetrievalSettings().embedder)


@pytest.mark.parametrize(
    ("text", "answers", "choice"),
    [
        (
            "The ovens top out at 220 degrees. We have money for one more hire.",
            {"heat": False, "money": True},
            None,
        ),
        ("I'm not sure about the hiring budget.", {"money": None}, None),
        ("Let's go with the second inspector rather than hotter ovens.", {}, "second inspector"),
        ("The weather is lovely. Let's have lunch.", {}, None),
    ],
)
def test_a_reply_is_split_among_its_questions_and_its_choice(embedder, text, answers, choice):
    heard = hearing.by_local_models(
        text, FRAME.questions, FRAME.hypotheses, embedder, load_nli(), addressed=False
    )

    assert ({name: yes for name, (_, yes) in heard.answers.items()}, heard.choice) == (answers, choice)


def test_turning_a_hypothesis_down_is_not_choosing_it(embedder):
    text = "Let's not go with hotter ovens."

    assert (
        hearing.by_local_models(text, [], FRAME.hypotheses, embedder, load_nli(), addressed=False).choice
        is None
    )


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        ("Send a text reminder the day before", "Send text reminders one day before", True),
        ("Raise list prices", "Cut list prices", False),
        ("Move from weekly to daily releases", "Move from daily to weekly releases", False),
        ("Open a second till", "Repaint the shop", False),
    ],
)
def test_a_belief_reaches_a_reworded_change_and_not_its_opposite(embedder, one, other, alike):
    assert is_same_action(one, other, embedder) is alike
