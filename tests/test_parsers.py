"""Each of our own parsers, on well-formed text that has been mangled: it is read, or refused with a cause."""

import json
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from becausal.graph import portable
from becausal.reasoning.decisions import rows
from becausal.reasoning.engagements.drafts import read_draft
from becausal.reasoning.policies.definitions import read_definition
from becausal.reasoning.signals.payloads import readings_in_json
from becausal.reasoning.worldmodel.formats import dagitty, sketch
from becausal.schema.documents import ReadOptions
from becausal.schema.errors import CallerError
from becausal.schema.limits import Limits
from tests.support import READER

EXAMPLES = Path(__file__).parent.parent / "examples"
NOW = datetime(2026, 6, 1, tzinfo=UTC)
seeded = settings(derandomize=True, deadline=None, max_examples=60, database=None)


def decisions_in(read, name):
    return lambda text: list(read(name, text.encode(), ReadOptions(), Limits()))


PARSERS = {
    "DAGitty": (
        lambda text: sketch.model_from(dagitty.read(text), "sales"),
        'dag { "unit price" [exposure] churn [pos="1,2"] "unit price" -> churn <-> mood { a b } -> c }',
    ),
    "policy": (read_definition, (EXAMPLES / "discount_agent/policy.yaml").read_text()),
    "engagement": (read_draft, (EXAMPLES / "clinic/engagement.yaml").read_text()),
    "decision table": (
        decisions_in(rows.from_table, "a.csv"),
        'id,date,rationale,entities,seats\na,2026-01-31,"Why, not",X; Y,4\nb,2026-02-01,Because,,5.5\n',
    ),
    "decision lines": (
        decisions_in(rows.from_json, "a.jsonl"),
        '{"id": "a", "rationale": "Why", "context": {"seats": 4}}\n{"rationale": "Because"}\n',
    ),
}
PIECES = st.sampled_from(
    [*"\"'\\/{}[]()<>:;,-&*!|#%~^\n\t\0", "->", "null", "1e999", "AND", " OR ", "é", "\u2028"]
)
EDITS = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 12), PIECES | st.text(max_size=3)), max_size=3)
PLAIN = st.booleans() | st.integers() | st.floats() | st.text(max_size=12) | st.dates().map(str)


def mangled(text, edits):
    for share, length, piece in edits:
        at = int(share * len(text))
        text = text[:at] + piece + text[at + length :]
    return text


@pytest.mark.parametrize("name", PARSERS)
def test_mangled_text_is_read_or_refused_with_a_cause(name):
    read, sample = PARSERS[name]
    assert read(sample)

    @seeded
    @given(EDITS)
    def check(edits):
        try:
            read(mangled(sample, edits))
        except CallerError as error:
            assert str(error).strip() and "\n" not in str(error)

    check()


@seeded
@given(
    st.fixed_dictionaries({}, optional=dict.fromkeys(("metric", "at", "value", "unit"), PLAIN | st.none()))
)
def test_any_signal_is_a_finite_reading_or_is_refused(signal):
    with suppress(CallerError, ValidationError):
        for reading in readings_in_json([{"metric": "m", "value": 1} | signal], NOW):
            assert reading.at.tzinfo and (reading.value is None or abs(reading.value) < float("inf"))


@seeded
@given(PLAIN | st.binary() | st.lists(st.floats(width=32), min_size=30, max_size=40) | st.lists(st.floats()))
def test_a_backup_gives_every_value_back(value):
    written = json.dumps(portable.encode({"p": value}), allow_nan=False)

    assert repr(portable.decode(json.loads(written))["p"]) == repr(value)


def test_any_text_is_a_safe_query_of_each_full_text_index(ws, corpus):
    from becausal.reasoning.decisions.recording import record_decision
    from becausal.reasoning.precedents.search import find_precedents
    from becausal.reasoning.retrieval.search import search
    from becausal.schema.decisions import DecisionDraft
    from becausal.schema.precedents import PrecedentRequest
    from becausal.schema.retrieval import SearchRequest
    from tests.support import ADMIN

    corpus.add({"a.md": "Freight got dearer."}, claims=False)
    record_decision(ws, ADMIN, DecisionDraft(rationale="Freight got dearer."))

    @settings(seeded, max_examples=25, suppress_health_check=list(HealthCheck))
    @given(
        st.lists(PIECES | st.text(max_size=4), max_size=8).map("".join), st.sampled_from(["", " NOT ", " -"])
    )
    def check(noise, joint):
        text = f"{noise} {joint}freight {noise}"
        assert search(ws, READER, SearchRequest(text=text)).bundles[0].found.keyword_score
        assert find_precedents(ws, READER, PrecedentRequest(text=text)).precedents

    check()
