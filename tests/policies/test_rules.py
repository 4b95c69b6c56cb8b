import pytest

from becausal.reasoning.policies.definitions import as_yaml, read_definition
from becausal.reasoning.policies.rules import check
from becausal.schema.errors import InvalidInput
from tests.policies.histories import policy

TEXT = """
name: Deals
fields: {discount: number, seats: integer, customer.country: text, signed: time, tags: list, renewal: boolean}
rules:
  - name: ceiling
    require: discount <= 0.10
    unless: renewal && discount <= 0.15
  - name: size
    require: seats < 1000.5 || "strategic" in tags
    exceptions: admin
  - name: embargo
    require: customer.country != "NO" || signed < timestamp("2026-01-01T00:00:00Z")
    exceptions: never
"""
FINE = {"discount": 0.1, "seats": 10, "customer": {"country": "SE"}, "tags": []}


def checked(**facts):
    return check(policy(TEXT), FINE | facts)


def one_rule(require, fields="{discount: number, industry: text}"):
    return f"name: p\nfields: {fields}\nrules:\n  - name: r\n    require: {require}\n"


@pytest.mark.parametrize(
    ("facts", "verdict", "approver"),
    [
        ({}, "allowed", None),
        ({"discount": 0}, "allowed", None),
        ({"discount": 0.11}, "needs_approval", "reviewer"),
        ({"discount": 0.15, "renewal": True}, "allowed", None),
        ({"discount": 0.16, "renewal": True}, "needs_approval", "reviewer"),
        ({"discount": 0.2, "seats": 2000.0}, "needs_approval", "admin"),
        ({"seats": 2000, "tags": ["strategic"]}, "allowed", None),
        ({"discount": 0.2, "customer": {"country": "NO"}, "signed": "2026-03-01"}, "forbidden", None),
        ({"customer": {"country": "NO"}, "signed": "2025-03-01T10:00+02:00"}, "allowed", None),
    ],
)
def test_the_strictest_broken_rule_gives_the_verdict(facts, verdict, approver):
    result = checked(**facts)
    assert (result.verdict, result.approver) == (verdict, approver)


def test_a_missing_fact_never_allows_a_case():
    result = checked(discount=0.2, customer=None)
    assert result.verdict == "undetermined"
    assert result.missing == ["customer.country", "signed"]


def test_an_exemption_that_cannot_be_shown_does_not_apply():
    result = checked(discount=0.12)
    assert (result.verdict, result.missing) == ("needs_approval", ["renewal"])
    assert result.rules[0].explanation == "`discount <= 0.10` is false: discount is 0.12."


@pytest.mark.parametrize(
    "facts", [{"discount": "15%"}, {"discount": True}, {"discount": 10**400}, {"seats": 1.5}, {"signed": 3}]
)
def test_a_fact_of_the_wrong_kind_is_refused_by_name(facts):
    with pytest.raises(InvalidInput, match=f"^{next(iter(facts))} must be"):
        checked(**facts)


def test_a_rule_that_cannot_be_worked_out_is_undetermined():
    dividing = policy(one_rule("10 / seats > 1", "{seats: integer}"))
    assert check(dividing, {"seats": 0}).verdict == "undetermined"
    endless = policy(one_rule("t.all(a, t.all(b, t.all(c, true)))", "{t: list}"))
    assert check(endless, {"t": list(range(500))}).verdict == "undetermined"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (one_rule("discont < 1"), "discont is neither one of its fields"),
        (one_rule("__import__('os') == 1"), "__import__ is neither"),
        (one_rule("discount <"), "Syntax error"),
        (one_rule("discount"), "true or false"),
        (one_rule("discount == 'high'"), "no matching overload"),
        (one_rule("discount * 100 < 10"), "write 2.0 for 2"),
        (one_rule("!vip", "{vip: boolean}"), "must be in quotes"),
        (one_rule("true", "{my field: text}"), "cannot be a field"),
        (one_rule("true", "{a: money}"), "fields a: Input should be 'number'"),
        (one_rule("true") + "    require: false\n", "require is given twice"),
        (one_rule("true") + "    unles: false\n", "rules 1 unles"),
        (one_rule("true") + "  - {name: r, require: 'true'}", "Two rules are named r"),
        ("name: p\nfields: {}\nrules: []", "1 to 100 rules"),
        ("name: [", "Line 1"),
        ("", "A policy is YAML"),
    ],
)
def test_a_faulty_policy_is_refused_with_its_cause(text, complaint):
    with pytest.raises(InvalidInput, match=complaint):
        read_definition(text)


def test_a_policy_reads_back_as_it_is_printed():
    definition = read_definition(TEXT)
    assert (
        read_definition(as_yaml(definition))
        == definition
        == read_definition(definition.model_dump_json(exclude_none=True))
    )
