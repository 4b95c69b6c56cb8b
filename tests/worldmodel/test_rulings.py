"""Rulings on a draft, and what a later build makes of them."""

import pytest

from becausal.reasoning.worldmodel import carrying
from becausal.reasoning.worldmodel.drafting import draft
from becausal.reasoning.worldmodel.editing import apply_rulings
from becausal.reasoning.worldmodel.rulings import ruling_from
from becausal.schema.errors import CallerError
from becausal.schema.worldmodel import Scope
from tests.worldmodel.examples import corpus_of, signs

LINES = (
    "price | + | churn | ab",
    "churn | - | revenue | cd",
    "rain | - | revenue | e",
    "season | + | price | f",
)
PRICE, RAIN = {"cause": "price", "effect": "churn"}, {"cause": "rain", "effect": "revenue"}
IDENTITY = {"action": "add_identity", "identity": "revenue = Price * volume"}
REVIEW = [
    {"action": "reject", "cause": "season", "effect": "price"},
    {"action": "flip", **PRICE},
    {"action": "reverse", **RAIN},
    {"action": "set_edge", "cause": "churn", "effect": "revenue", "size": {"value": -1.5}, "delay_days": 30},
    {"action": "add_variable", "variable": "brand", "measurement": "latent"},
    {"action": "add_edge", "cause": "brand", "effect": "churn", "sign": "-"},
    {"action": "set_variable", "variable": "price", "controllable": True},
    IDENTITY,
]


def built(lines=LINES, rulings=()):
    corpus = corpus_of(*lines, settled_names=carrying.settled_names(None, rulings))
    model = draft(Scope(domain="shop", outcomes=["revenue"]), corpus, carrying.guidance_from(rulings))
    return carrying.replay(model, rulings, corpus)


def ruled(*rulings, lines=LINES):
    return apply_rulings(built(lines), [ruling_from(each) for each in rulings], lambda: corpus_of(*lines))


def test_a_flip_leaves_the_quotes_against_the_edge_unless_they_were_misread():
    overruled = ruled({"action": "flip", **PRICE})[0].edge("price", "churn")
    assert (overruled.sign, overruled.strength, overruled.supporting) == ("-", "contested", ())
    misread = ruled({"action": "flip", "misread": True, **PRICE})[0].edge("price", "churn")
    assert (misread.sign, misread.strength, misread.opposing) == ("-", "moderate", ())


def test_quotes_go_with_a_repointed_edge_and_join_those_already_there():
    model, _ = ruled({"action": "repoint", **RAIN, "new_cause": "churn"})
    assert (model.edge("rain", "revenue"), model.edge("churn", "revenue").sources) == (None, 3)


def test_an_added_variable_gathers_its_edges_in_both_directions():
    lines = (*LINES, "price | + | complaints | g", "complaints | + | overtime | h")
    model, _ = ruled({"action": "add_variable", "variable": "complaints"}, lines=lines)
    assert signs(model).keys() - signs(built(lines)).keys() == {("price", "complaints")}
    model, _ = ruled({"action": "add_variable", "variable": "overtime", "is_outcome": True}, lines=lines)
    assert (model.edge("complaints", "overtime").sources, model.scope.outcomes) == (
        1,
        ("revenue", "overtime"),
    )


def test_a_rejected_edge_comes_back_with_its_evidence_when_it_is_added():
    model, rulings = ruled({"action": "reject", **PRICE}, {"action": "add_edge", **PRICE})
    assert model.edge("price", "churn").sources == built(rulings=rulings).edge("price", "churn").sources == 2


def test_an_identity_gives_certain_edges_which_go_with_it():
    model, _ = ruled(IDENTITY, {"action": "add_identity", "identity": "profit = revenue - add-on costs"})
    assert list(map(str, model.identities)) == ["revenue = price × volume", "profit = revenue − add-on costs"]
    assert (model.edge("add-on costs", "profit").sign, model.edge("volume", "revenue").confidence) == ("-", 1)
    assert signs(ruled(IDENTITY, {"action": "remove_identity", "identity": "revenue"})[0]) == signs(built())


def test_a_reviewer_can_move_the_cut_of_a_loop():
    closing = {"action": "add_edge", "cause": "revenue", "effect": "price", "sign": "-", "delay_days": 90}
    assert [edge.ends for edge in ruled(closing)[0].edges if edge.delayed] == [("revenue", "price")]
    model, _ = ruled(closing, {"action": "set_edge", "closes_loop": True, **PRICE})
    assert [edge.ends for edge in model.edges if edge.delayed] == [("price", "churn")]


def test_the_next_build_repeats_the_whole_review():
    reviewed, rulings = ruled(*REVIEW)
    again = built(rulings=rulings)
    assert set(again.edges) == set(reviewed.edges)
    assert again.identities == reviewed.identities
    assert (again.variable("price").controllable, again.variable("brand").measurable) == (True, False)


def test_a_ruling_follows_its_variable_when_the_documents_come_to_prefer_the_opposite_name():
    _, rulings = ruled({"action": "accept", **PRICE})
    edge = built((*LINES, "price | - | retention | uvwxyz"), rulings).edge("price", "churn")
    assert (edge.accepted, edge.sign, edge.sources) == (True, "+", 8)


def test_an_accepted_edge_does_not_outlive_its_documents():
    _, rulings = ruled({"action": "accept", **RAIN})
    model = built(LINES[:2], rulings)
    assert model.edge("rain", "revenue") is None
    assert model.left_out[-1].examples == ("accept: rain → revenue",)


def test_a_removed_variable_stays_out_with_the_causes_that_only_it_brought():
    _, rulings = ruled({"action": "remove_variable", "variable": "price"})
    assert {variable.name for variable in built(rulings=rulings).variables} == {"revenue", "churn", "rain"}


@pytest.mark.parametrize(
    ("rulings", "complaint"),
    [
        ([{"action": "accept", "cause": "churn", "effect": "price"}], "one the other way"),
        ([{"action": "accept", "cause": "price"}], "needs effect"),
        ([{"action": "accept", "good": "up", **PRICE}], "takes no good"),
        ([{"action": "set_edge", **PRICE}], "changes nothing"),
        ([{"action": "set_edge", "size": {"value": -1}, **PRICE}], "carries its sign"),
        ([{"action": "set_edge", "size": {"value": 1, "low": 2}, **PRICE}], "outside its interval"),
        ([{"action": "set_edge", "closes_loop": True, **PRICE}], "on no loop"),
        ([{"action": "add_edge", **PRICE}], "already has that edge"),
        ([{"action": "repoint", "new_effect": "price", **PRICE}], "to itself"),
        ([{"action": "add_variable", "variable": "CHURN"}], "already has it"),
        ([{"action": "add_identity", "identity": "a = b * c + d"}], "no product or sum"),
        (
            [IDENTITY, {"action": "add_identity", "identity": "price = revenue / volume"}],
            "in terms of itself",
        ),
        ([IDENTITY, {"action": "reject", "cause": "volume", "effect": "revenue"}], "remove the identity"),
        ([IDENTITY, {"action": "remove_variable", "variable": "volume"}], "part of the identity"),
    ],
)
def test_a_ruling_that_cannot_stand_is_refused_with_the_reason(rulings, complaint):
    with pytest.raises(CallerError, match=complaint):
        ruled(*rulings)
