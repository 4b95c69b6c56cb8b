"""Implied independencies, and the edges that causal-learn finds."""

from itertools import pairwise

import numpy as np
import pytest

from becausal.reasoning.validation.independence import check_independencies
from becausal.reasoning.validation.sample import Kind, Measure, Sample
from becausal.reasoning.validation.structure import Structure
from becausal.schema.errors import InvalidInput
from becausal.schema.worldmodel import Member, ModelVariable, Scope, WorldModel
from tests.extras.pywhy.tables import examined, noises
from tests.worldmodel.examples import edges, model_of

pytest.importorskip("causallearn")


def independencies(model, columns):
    sample = Sample({name: Measure(values[:, None], Kind.NUMBER) for name, values in columns.items()})
    return check_independencies(sample, Structure(model_of(edges(*model)), columns), lambda: None)[0]


def unlinked(*variables):
    return WorldModel(scope=Scope(domain="pricing"), variables=variables, version="pricing-v1")


def test_a_true_model_seldom_fails_however_many_tests_it_implies():
    names = "abcdefghij"
    chain = [f"{cause} + {effect}" for cause, effect in pairwise(names)]
    tables = (dict(zip(names, noises(10, 300, seed).cumsum(axis=0), strict=True)) for seed in range(20))
    results = [independencies(chain, table) for table in tables]
    assert {len(tests) for tests in results} == {36}
    assert sum(any(test.violated for test in tests) for tests in results) <= 2


def test_a_common_effect_is_not_held_fixed_and_an_unmeasured_common_cause_excuses_a_pair():
    a, b, luck = noises(3)
    [test] = independencies(["a + c", "b + c"], {"a": a, "b": b, "c": a + b + luck})
    assert (test.given, test.violated) == ((), False)
    assert independencies(["mood + a", "mood + b"], {"a": a, "b": a + b}) == []


def test_a_missing_edge_fails_an_independence_and_is_suggested_with_its_direction():
    a, b, own, luck = noises(4)
    c = a - b + own
    report = examined(["a + c", "c + d", "b ? unmeasured"], {"a": a, "b": b, "c": c, "d": c + luck})
    assert {test.variables for test in report.independencies if test.violated} == {("c", "b"), ("d", "b")}
    assert [(e.cause, e.effect, e.sign, e.directed) for e in report.discovered] == [("b", "c", "-", True)]


def test_a_link_between_two_categories_is_found_and_given_no_direction():
    a, luck = noises(2)
    levels = np.array(["red", "green", "blue"])
    columns = {"a": levels[np.digitize(a, [-0.5, 0.5])], "b": levels[np.digitize(a + luck, [-0.5, 0.5])]}
    [found] = examined(unlinked(ModelVariable(name="a"), ModelVariable(name="b")), columns).discovered
    assert (found.sign, found.directed) == (None, False)


def test_columns_match_by_name_or_by_the_users_word_and_never_by_a_guess():
    members = (Member(name="attrition"), Member(name="retention", opposite=True))
    names = ("price", "support tickets", "revenue", "margin", "staff")
    model = unlinked(ModelVariable(name="churn", members=members), *(ModelVariable(name=n) for n in names))
    headers = ("retention", "Attrition (%)", "price (competitor)", "supportTicket", "rev", "margin")
    columns = dict(zip(headers, noises(6), strict=True))
    report = examined(model, columns, {"revenue": "REV", "margin": ""})
    assert [match.column for match in report.columns] == ["Attrition (%)", "supportTicket", "rev"]
    assert report.unmatched_variables == ("price", "margin", "staff")
    assert report.unmatched_columns == ("retention", "price (competitor)", "margin")

    with pytest.raises(InvalidInput, match="--column VARIABLE=COLUMN"):
        examined(model, dict(zip("xy", noises(2), strict=True)))
    with pytest.raises(InvalidInput, match="is given for 2 variables"):
        examined(model, columns, {"revenue": "rev", "price": "rev"})
