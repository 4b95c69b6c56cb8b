"""What a model's prose may say, and what it is shown."""

import json

import pytest

from becausal.language.nli import Inference, load_nli
from becausal.language.prompts.coordinator import Sentence
from becausal.reasoning.advice.coordinator.context import Context, Report
from becausal.reasoning.advice.coordinator.prose import Flaw, Grounds, check
from becausal.schema.llm import Message

GROUNDS = Grounds(
    quotes={1: "Higher prices reduced demand by 12% last spring.", 3: "Churn rose after the outage."},
    computed="price up 8%\nRevenue falls: −5% (−7.5% to −2%), about $1,200, on 3 sources.",
    conclusion="Revenue is likely to fall.",
)


def checked(text, *citations):
    return check([Sentence(text=text, citations=citations)], GROUNDS, lambda _: [Inference(0, 1, 0)])


@pytest.mark.parametrize(
    "text",
    [
        "An 8% rise lowers revenue by 5 percent, or about $1200.",
        "Expect -5.0%, from three sources.",
        "One report says that prices “reduced demand”.",
        "The customers' view isn't known for next quarter.",
    ],
)
def test_a_sentence_with_computed_figures_and_true_quotations_is_kept(text):
    assert checked(text, 1).text == f"{text} [1]"


@pytest.mark.parametrize(
    ("text", "citations", "flaw"),
    [
        ("Demand falls.", [2], Flaw.CITATION),
        ("Demand falls [1, 9].", [], Flaw.CITATION),
        ("Revenue falls by 6%.", [], Flaw.FIGURE),
        ("Revenue falls by 3%.", [], Flaw.FIGURE),
        ("Revenue changes by +5%.", [], Flaw.FIGURE),
        ("Demand will fall by 12%.", [1], Flaw.FIGURE),
        ("Revenue falls by twenty per cent.", [], Flaw.FIGURE),
        ("Churn will double.", [3], Flaw.FIGURE),
        ("It costs $1,200 million.", [], Flaw.FIGURE),
        ('A report says "demand collapsed".', [1], Flaw.QUOTATION),
        ("A report says 'reduced demand'.", [3], Flaw.QUOTATION),
        ("See https://example.test for more.", [], Flaw.FORM),
    ],
)
def test_any_other_sentence_is_dropped_and_said_to_be(text, citations, flaw):
    result = checked(text, *citations)
    assert result.text is None
    assert result.notices == [f"Dropped from the LLM's summary: 1 sentence that {flaw}."]


def test_a_sentence_that_says_the_opposite_is_dropped():
    sentences = [
        Sentence(text="Expect revenue to go down."),
        Sentence(text="Revenue will grow."),
        Sentence(text="Higher prices have cut demand before.", citations=[1]),
        Sentence(text="Higher prices increased demand.", citations=[1]),
    ]
    result = check(sentences, GROUNDS, load_nli().infer)
    assert result.text == "Expect revenue to go down. Higher prices have cut demand before. [1]"
    assert result.dropped == {Flaw.CONTRADICTION: 2}


def test_what_does_not_fit_is_left_out_whole_and_recorded():
    context = Context(tokens=400)
    report = Report(
        {"direction": "down"}, {"risks": ["r" * 300] * 3}, {1: "short", 2: "long " * 200}, vital=True
    )
    context.add_result(Message(role="user"), "draft", report)
    shown = json.loads(context.messages[0].text)
    assert (len(shown["risks"]), shown["evidence"], context.shown) == (2, ["[1] short"], {1})
    assert context.left_out == ["draft: 1 of risks", "draft: evidence 2"]


def test_the_oldest_results_make_room_but_never_the_draft():
    context = Context(tokens=250)
    for name in ("draft", "first", "second"):
        context.add_result(Message(role="user"), name, Report({name: "x" * 350}, vital=name == "draft"))
    assert context.make_room()
    assert [next(iter(json.loads(message.text))) for message in context.messages] == [
        "draft",
        "left_out",
        "second",
    ]
    assert context.left_out == ["first: removed to make room"]
    context.tokens = 50
    assert not context.make_room()
