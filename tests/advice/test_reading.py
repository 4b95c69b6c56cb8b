from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from becausal.ingest.variables.keys import variable_key
from becausal.reasoning.advice.intake import checked_request, question_from
from becausal.reasoning.advice.reading import read_question
from becausal.schema.advice import AskRequest
from becausal.schema.errors import InvalidInput

LINES = (Path(__file__).parent / "questions.txt").read_text().splitlines()[1:]
CASES = [[part.strip() for part in line.split("|")] for line in LINES]
WORDS = sorted({word for case in CASES for word in case[0].split()})


@pytest.mark.parametrize(("text", "kind", "levers", "outcomes"), CASES, ids=[case[0] for case in CASES])
def test_a_question_is_read_as_a_person_would(text, kind, levers, outcomes):
    read = read_question(text)

    assert read.kind == kind
    assert "; ".join(map(str, read.levers)) == levers
    assert "; ".join(outcome.phrase for outcome in read.outcomes) == outcomes


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(WORDS), max_size=14).map(" ".join) | st.text(max_size=40))
def test_any_words_are_read_somehow_and_every_lever_has_a_direction(text):
    assert all(lever.direction and lever.phrase for lever in read_question(text).levers)


def test_a_direction_that_was_assumed_is_owned_up_to():
    assert "assumed" in read_question("How does price affect churn?").notes[0]
    assert read_question("How does a higher price affect churn?").notes == ()


def test_the_time_the_limits_and_the_sizes_to_compare_are_kept_apart_from_the_lever():
    read = read_question("Should we raise prices 3%, 5% or 8% next quarter without increasing churn?")

    assert [str(lever) for lever in read.levers] == ["prices up 8%"]
    assert (read.compare, read.horizon) == ((3, 5), "next quarter")
    assert [(limit.variable, limit.must_not) for limit in read.constraints] == [("churn", "up")]


def test_a_name_in_the_model_is_never_taken_for_a_movement():
    read = read_question("Do slow queries raise latency?", known={variable_key("slow queries")})

    assert [str(lever) for lever in read.levers] == ["slow queries up"]


def test_an_unknown_verb_is_no_obstacle_between_two_names_of_the_model():
    read = read_question("Do tariffs clobber margins?", known={"tariff", "margin"})

    assert (read.levers[0].phrase, read.outcomes[0].phrase) == ("tariffs", "margins")


@pytest.mark.parametrize(
    ("lever", "read_as"),
    [
        ("list price", "list price up 8%"),
        ("list price -5%", "list price down 5%"),
        ("fees down", "fees down"),
    ],
)
def test_a_flag_overrules_only_what_it_states(lever, read_as):
    question = question_from(AskRequest(text="Should we raise prices 8%?", levers=(lever,)), ())

    assert [str(each) for each in question.levers] == [read_as]


@pytest.mark.parametrize(
    "fields", [{"text": " ?? "}, {"text": "a" * 2001}, {"text": "Why?", "compare": (-1,)}]
)
def test_a_request_that_cannot_be_read_is_refused(fields):
    with pytest.raises(InvalidInput):
        checked_request(AskRequest(**fields))


def test_a_long_name_of_the_model_is_kept_whole_whatever_is_in_it():
    name = "fees that tenants pay"

    read = read_question(f"If rents rise, what happens to the {name}?", known={variable_key(name)})

    assert read.outcomes[0].phrase == name


@pytest.mark.parametrize("text", ["Should we cut prices 150%?", "Should we raise prices 0%?"])
def test_a_change_that_cannot_be_made_is_refused(text):
    with pytest.raises(InvalidInput, match="no possible change"):
        question_from(AskRequest(text=text), ())
