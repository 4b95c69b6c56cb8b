from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from becausal.language.sentences import sentence_spans


def sentences(text):
    return [text[start:end] for start, end in sentence_spans(text)]


@pytest.mark.parametrize(
    "text",
    [
        "Sales in the U.S. rose 3.5% in St. Louis.",
        "Dr. Rao and Mr. J. Smith met at 9 a.m. on Friday.",
        "Inputs, e.g. Steel, cost more (see Fig. 2).",
        "Acme Inc. raised prices on Jan. 5.",
        "Version 1.2.3 of example.org broke.",
        "The rise in freight rates across the whole of the region in\nMarch cut margins.",
    ],
)
def test_abbreviations_decimals_and_wrapped_lines_end_no_sentence(text):
    assert sentences(text) == [text]


def test_an_abbreviation_can_still_end_a_sentence():
    assert sentences("We sell in the U.S. The rest is exported.") == [
        "We sell in the U.S.",
        "The rest is exported.",
    ]


def test_a_closing_quote_stays_with_its_sentence():
    assert sentences('She said "costs rose." Why? Tariffs!') == ['She said "costs rose."', "Why?", "Tariffs!"]


def test_headings_items_and_rows_stand_apart_without_their_marks():
    text = (
        "## Causes\nTwo things\n- late parts\n  from abroad\n2. a strike\n\n| a | b |\n|---|---|\n| c | d |\n"
    )
    assert sentences(text) == [
        "Causes",
        "Two things",
        "late parts\n  from abroad",
        "a strike",
        "| a | b |",
        "| c | d |",
    ]


def test_a_plain_heading_does_not_run_into_its_paragraph():
    assert sentences("Labor Markets\r\nWages rose.\r\n") == ["Labor Markets", "Wages rose."]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text(alphabet='aB1 .!?\n\r\t-#|>`*"。', max_size=60))
def test_spans_are_ordered_trimmed_and_lose_no_capital(text):
    spans = sentence_spans(text)
    assert all(end <= start for (_, end), (start, _) in pairwise(spans))
    assert all(text[start:end] and text[start:end] == text[start:end].strip() for start, end in spans)
    assert "```" in text or "".join(sentences(text)).count("B") == text.count("B")
