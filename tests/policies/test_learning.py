import pytest

from becausal.reasoning.policies.backtests import amended, backtest
from becausal.reasoning.policies.patterns import find_patterns
from becausal.reasoning.policies.rules import Rulebook
from tests.policies.histories import changed, history, planted, policy

DEFINITION = policy().definition


def patterns(cases, definition=DEFINITION):
    return find_patterns(Rulebook(definition), cases)


def in_pattern(past):
    return past.is_exception and past.case["industry"] == "healthcare"


@pytest.mark.parametrize("seed", range(5))
def test_fifteen_healthcare_discounts_become_one_bounded_exemption(seed):
    cases = planted(seed)
    [pattern] = patterns(cases)
    largest = max(past.case["discount"] for past in cases if in_pattern(past))
    assert pattern.exemption == f'industry == "healthcare" && discount <= {largest}'
    assert (pattern.exceptions, pattern.new_fields) == (15, {"industry": "text"})
    result, ids = backtest(DEFINITION, pattern, cases)
    assert ids == [past.id for past in cases if in_pattern(past)]
    assert result.exceptions_ended.good == sum(past.verdict == "good" for past in cases if in_pattern(past))
    assert result.exceptions_left == sum(past.is_exception for past in cases) - 15
    assert patterns(cases, amended(DEFINITION, pattern)) == []


@pytest.mark.parametrize(("size", "rate"), [(100, 0.15), (300, 0.05), (300, 0.3)])
def test_nothing_is_proposed_on_noise(size, rate):
    assert [seed for seed in range(20) if patterns(history(seed, size, rate))] == []


def test_a_segment_may_take_two_traits_and_a_threshold():
    def rate(context, _):
        return 0.8 if context["region"] == "apac" and context["seats"] >= 300 else 0.02

    pattern = patterns(history(1, 600, rate))[0]
    region, seats = pattern.segment.split(" && ")
    assert region == 'region == "apac"'
    assert 280 <= int(seats.removeprefix("seats >= ")) <= 320


def test_two_patterns_are_both_found():
    cases = history(2, 600, lambda context, _: 0.6 if context["industry"] in ("media", "energy") else 0.02)
    assert {pattern.segment for pattern in patterns(cases)} == {'industry == "media"', 'industry == "energy"'}


def test_one_extravagant_exception_does_not_set_the_limit():
    cases = planted(0)
    first = next(index for index, past in enumerate(cases) if in_pattern(past))
    cases[first] = changed(cases[first], discount=0.6)
    assert patterns(cases)[0].exemption.endswith("discount <= 0.15")


def test_a_rule_that_allows_no_exception_is_never_amended():
    strict = policy(
        "name: p\nfields: {discount: number}\nrules: [{name: r, require: discount <= 0.1, exceptions: never}]"
    )
    assert patterns(planted(0), strict.definition) == []


def test_the_backtest_warns_of_bad_outcomes_and_of_refusals_that_it_would_reverse():
    cases = [changed(past, verdict="bad") if in_pattern(past) else past for past in planted(0)]
    cases.append(
        changed(cases[0], id="no", industry="healthcare", discount=0.12, went_ahead=False, is_exception=False)
    )
    result, ids = backtest(DEFINITION, patterns(cases)[0], cases)
    assert (result.exceptions_ended.bad, result.refusals_reversed.decisions, ids[-1]) == (15, 1, "no")
    assert "turned out badly: 15 of 15" in result.cautions[0]
    assert "1 that was turned down" in result.cautions[1]
