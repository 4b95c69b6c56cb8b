import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from becausal.language.llm.repair import parse
from becausal.language.prompts.claims import READ_CLAIMS, StatedClaim, StatedClaims
from becausal.schema.llm import LlmFailure
from tests.llm.examples import Colour, stated

CLAIM = stated()
GOOD = json.dumps({"claims": [CLAIM]})
SCHEMA = json.dumps(READ_CLAIMS.schema)
RENAMED = {
    "Quote": CLAIM["quote"],
    "cause_text": CLAIM["cause"],
    "causeVariable": "mortgage rates",
    "cause movement": "Decrease",
    "effect_span": "home sales",
    "effect_variable_name": "home sales",
    "effectMovement": "UP",
    "stance": "Asserts",
}


@pytest.mark.parametrize(
    "reply",
    [
        f'<think>Perhaps {{"claims": []}}? No.</think>{GOOD}',
        f"the template opened this thought [sic]</think>\n{GOOD}",
        f"Here you are:\n```json\n{GOOD}\n```\nSee note [1].",
        f"{SCHEMA}\n{GOOD}",
        json.dumps({"type": "object", "properties": {"claims": [CLAIM]}, "required": ["claims"]}),
        json.dumps([CLAIM]),
        json.dumps(CLAIM),
        json.dumps([{"claims": [CLAIM]}]),
        json.dumps({"causal_claims": [CLAIM]}),
        json.dumps({"results": [CLAIM], "note": "done"}),
        json.dumps({"reply": {"claims": [CLAIM]}}),
        json.dumps({"Claims": [RENAMED]}),
        str({"claims": [CLAIM]}),
        GOOD.replace("}]", ",},]"),
    ],
)
def test_an_answer_in_the_wrong_shape_is_recovered(reply):
    assert parse(reply, StatedClaims).claims == [StatedClaim(**CLAIM)]


def test_objects_on_separate_lines_are_all_kept():
    reply = f"{json.dumps(CLAIM)}\n{json.dumps(stated(cause='rates'))}"
    assert [claim.cause for claim in parse(reply, StatedClaims).claims] == [CLAIM["cause"], "rates"]


def test_a_quoted_think_tag_is_only_text():
    assert parse('{"colour": "a </think> b"}', Colour).colour == "a </think> b"


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "There are none.",
        "{}",
        SCHEMA,
        f"<think>It may be {GOOD}",
        GOOD[:-2] + ', {"quote": "Higher',
        '{"error": "overloaded"}',
        '{"error": "overloaded", "details": []}',
        '{"claims": ["rates lift sales"]}',
        json.dumps({"claims": [stated(stance="perhaps")]}),
        "[" * 5000 + "]" * 5000,
    ],
    ids=lambda reply: reply[:30],
)
def test_what_holds_no_whole_answer_is_never_taken_for_no_claims(reply):
    with pytest.raises(LlmFailure):
        parse(reply, StatedClaims)


KEYS = st.sampled_from(["claims", "cause", "effect", "properties", "type", "items", "stance", "x"])
JSON = st.recursive(
    st.none() | st.integers() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(JSON.map(json.dumps) | st.text(alphabet='{}[]":,a \\\n', max_size=30))
def test_any_reply_is_either_read_or_called_malformed(reply):
    try:
        assert isinstance(parse(reply, StatedClaims), StatedClaims)
    except LlmFailure as failure:
        assert failure.fault == "malformed"
