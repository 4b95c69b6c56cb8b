import pytest

from becausal.reasoning.worldmodel.proposal import propose_scope
from becausal.reasoning.worldmodel.scope import checked_scope, constraint_from, scope_from
from becausal.schema.errors import InvalidInput
from becausal.schema.worldmodel import Scope
from tests.llm.fake_service import BLOCKED, FakeService
from tests.support import CONTRIBUTOR


@pytest.mark.parametrize(
    ("sentence", "domain", "outcomes", "horizon", "constraints"),
    [
        ("Build a world model for our hiring decisions", "hiring", (), None, []),
        (
            "Model for logistics over the next 9 months, focus on delivery time and fuel costs; "
            "constraints are driver hours and depot space.",
            "logistics",
            ("delivery time", "fuel costs"),
            "next 9 months",
            ["driver hours", "depot space"],
        ),
        (
            "Make a reliability model to reduce outages this year while keeping hosting costs below $40,000",
            "reliability",
            ("outages",),
            "this year",
            ["keeping hosting costs below $40000"],
        ),
        ("Build a model of what drives staff turnover.", "staff-turnover", ("staff turnover",), None, []),
    ],
)
def test_a_scope_is_read_from_a_sentence(sentence, domain, outcomes, horizon, constraints):
    scope = scope_from(sentence)
    assert (scope.domain, scope.outcomes, scope.horizon) == (domain, outcomes, horizon)
    assert [constraint.text for constraint in scope.constraints] == constraints


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("churn must not rise above 5%", ("churn", "up", 5, "%")),
        ("keep our gross margin at least 62.5 %", ("gross margin", "down", 62.5, "%")),
        ("spending under $1,200", ("spending", "up", 1200, "$")),
        ("without increasing latency", ("latency", "up", None, None)),
        ("do not lower quality", ("quality", "down", None, None)),
        ("pressure from regulators", (None, None, None, None)),
    ],
)
def test_a_constraint_names_its_variable_and_bound_where_it_can(text, expected):
    constraint = constraint_from(text)
    assert (constraint.variable, constraint.must_not, constraint.limit, constraint.unit) == expected


def test_an_outcome_given_twice_counts_once():
    scope = checked_scope(Scope(domain="Pricing", outcomes=["Revenue", " revenue"]))
    assert (scope.domain, scope.outcomes) == ("pricing", ("Revenue",))


@pytest.mark.parametrize(
    ("domain", "outcomes"),
    [
        ("shop", []),
        ("shop", [" "]),
        ("shop", ["a\x1b"]),
        ("shop-v2", ["a"]),
        ("a/b", ["a"]),
        ("shop", range(51)),
    ],
)
def test_a_scope_that_cannot_be_built_is_refused_before_any_work(domain, outcomes):
    with pytest.raises(InvalidInput):
        checked_scope(Scope(domain=domain, outcomes=map(str, outcomes)))


def test_an_llm_reads_a_scope_but_adds_nothing_and_the_rules_stand_in_when_it_fails(ws):
    with FakeService() as service:
        ws = service.attach(ws, provider="openai")
        service.script(
            {"domain": "Depots", "outcomes": ["late vans", "profit"], "horizon": "a year"}, BLOCKED
        )
        read = propose_scope(ws, CONTRIBUTOR, "Late vans are killing us")
        fallback = propose_scope(ws, CONTRIBUTOR, "A model to reduce late vans")
    assert (read.domain, read.outcomes, read.horizon, read.engine) == (
        "depots",
        ("late vans",),
        None,
        ws.llm.name,
    )
    assert (fallback.outcomes, fallback.engine, bool(fallback.notice)) == (("late vans",), "rules", True)
