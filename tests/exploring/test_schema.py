"""What can be told from the schema alone."""

import asyncio
import gzip
import re
from pathlib import Path

import graphql
import pytest

from becausal.gql.schema import build_schema
from becausal.graph.catalogue import labels
from tools import schema as tool

STALE = "run `python tools/schema.py`"


def test_nothing_that_a_release_offered_is_broken():
    released = Path(__file__).with_name("released").glob("*.graphql.gz")
    broken = {
        file.name: tool.breaking_changes(gzip.decompress(file.read_bytes()).decode()) for file in released
    }
    assert broken and not any(broken.values()), broken


def test_a_removed_field_counts_as_breaking():
    assert any("gone" in change for change in tool.breaking_changes("type Query { gone: Int }"))


def test_the_committed_schema_and_the_drawn_graph_are_current():
    is_current = tool.SDL.read_text(encoding="utf-8") == tool.sdl()
    assert is_current, STALE
    is_drawn = tool.PAGE.read_text(encoding="utf-8") == tool.page()
    assert is_drawn, STALE


def test_every_label_is_one_described_relay_node():
    types = build_schema()._schema.type_map
    readable = [name for name, label in labels().items() if label.read_by]
    assert [name for name in readable if types["Node"] not in getattr(types[name], "interfaces", ())] == []
    assert [name for name, each in types.items() if not each.description] == []
    fields = ((name, *field) for name in readable for field in types[name].fields.items())
    assert [
        f"{name}.{key}" for name, key, field in fields if re.fullmatch("Its `.*`.", field.description)
    ] == []


def test_the_node_classes_name_only_what_they_declare():
    for label in labels().values():
        assert label.description and label.caption in {"id", *(each.name for each in label.public)}, (
            label.name
        )
        assert all(link.other is None or link.other in labels() for link in label.relationships), label.name
        through, _, time = (label.made_at or "").rpartition(".")
        dated = labels()[label.relationship(through).other] if through else label
        assert not time or time in {each.name for each in dated.properties}, label.name


def nested(levels):
    return "{ allSections(first: 1) { nodes { " + "parent { " * levels + "id" + " }" * (levels + 3)


DOUBLING = " ".join(f"fragment f{n} on Query {{ ...f{n + 1} ...f{n + 1} }}" for n in range(60))
PAGES = "allQuestions(first: $n) { nodes { answers(first: $n) { totalCount } } }"


@pytest.mark.parametrize(
    ("operation", "words"),
    [
        (nested(13), "nested 16 deep"),
        (nested(1500), ""),
        ("{ " + " ".join(f"a{n}: __typename" for n in range(51)) + " }", "51 aliases"),
        ("{ " + "__typename " * 1001 + "}", "1,001 fields"),
        ("{ " + "__typename " * 100_000 + "}", "5000 tokens"),
        (f"{{ ...f0 }} {DOUBLING} fragment f60 on Query {{ __typename }}", "counting each use of a fragment"),
        ("{ ...a } fragment a on Query { ...a }", "within itself"),
        (f"query ($n: Int = 1000) {{ {PAGES} }}", "1,001,000 nodes"),
        (f"query ($n: Int!) {{ {PAGES.replace('$n', '1000', 1)} }}", "501,000 nodes"),
    ],
    ids=lambda value: value[:24],
)
def test_an_operation_that_is_too_large_is_refused_before_anything_is_read(operation, words):
    variables = {"n": 500} if "Int!" in operation else None
    [error] = asyncio.run(build_schema().execute(operation, variables)).errors
    assert (error.extensions["code"], words in error.message) == ("INVALID_INPUT", True), error.message


def test_the_limits_leave_room_for_introspection():
    assert (
        asyncio.run(build_schema().execute(graphql.get_introspection_query(descriptions=False))).errors
        is None
    )
