import pytest

from becausal.reasoning.worldmodel.definitions import Glossary
from becausal.reasoning.worldmodel.drafting import DIRECT_CAUSES, Guidance, draft
from becausal.reasoning.worldmodel.flags import flags_of
from becausal.reasoning.worldmodel.loops import with_loops_cut
from becausal.reasoning.worldmodel.scope import scope_of
from becausal.schema.worldmodel import ModelVariable
from tests.worldmodel.examples import claim, corpus_of, signs

GOODS = ("oak", "tin", "wool", "rice", "glass", "paper", "rubber", "cocoa", "cement")


def drafted(*lines, outcomes=("revenue",), constraints=(), guidance=None):
    return draft(scope_of("shop", outcomes, None, constraints), corpus_of(*lines), guidance or Guidance())


def test_wordings_of_one_cause_roll_up_into_one_edge():
    model = drafted("tariffs | - | revenue | ab", "steel tariffs | - | revenue | c")
    [edge] = model.edges
    assert (edge.cause, edge.strength) == ("tariffs", "strong")
    assert {each.cause for each in edge.supporting} == {"tariffs", "steel tariffs"}


def test_a_claim_about_the_opposite_variable_counts_with_the_other_sign():
    model = drafted("outages | + | churn | a", "outages | - | retention | b", outcomes=["churn"])
    assert [(edge.ends, edge.sign, edge.sources) for edge in model.edges] == [(("outages", "churn"), "+", 2)]


def test_a_narrower_cause_that_plainly_acts_the_other_way_keeps_its_own_edge():
    model = drafted("tariffs | - | revenue | abcde", "steel tariffs | + | revenue | fg")
    assert signs(model) == {("tariffs", "revenue"): "-", ("steel tariffs", "revenue"): "+"}


def test_different_costs_are_not_fused_into_one():
    model = drafted(
        "costs | - | revenue | ab", "fuel costs | - | revenue | c", "hosting costs | - | revenue | d"
    )
    assert {edge.cause for edge in model.edges} == {"costs", "fuel costs", "hosting costs"}


def test_a_vague_cause_is_left_out_and_the_draft_says_so():
    model = drafted("these conditions | + | revenue | abc", "rain | - | revenue | a")
    assert list(signs(model)) == [("rain", "revenue")]
    assert [(each.count, each.examples) for each in model.left_out] == [
        (1, ("these conditions ─(+)→ revenue",))
    ]


def test_no_chain_runs_through_a_word_that_the_documents_use_for_many_things():
    chain = ("demand | + | revenue | ab", "rain | + | demand | cd")
    assert ("rain", "demand") in signs(drafted(*chain))
    assert ("rain", "demand") not in signs(
        drafted(*chain, *(f"{good} demand | + | overtime | e" for good in GOODS))
    )


def test_deeper_causes_in_a_large_corpus_need_two_sources_or_one_that_tells_the_whole_chain():
    lines = (
        "churn | - | revenue | a",
        "outages | + | churn | bc",
        "rain | + | churn | d",
        "bugs | + | churn | a",
    )
    assert len(drafted(*lines).edges) == 4
    large = drafted(*lines, f"frost | + | overtime | {'z' * 200}")
    assert {edge.cause for edge in large.edges} == {"churn", "outages", "bugs"}
    assert large.left_out[0].examples == ("rain ─(+)→ churn",)


def test_the_best_attested_causes_come_first_and_an_accepted_one_is_never_crowded_out():
    crowd = [f"supplier {number} | + | revenue | ab" for number in range(DIRECT_CAUSES)]
    lines = ("rain | - | revenue | a", *crowd, "churn | - | revenue | abc")
    model = drafted(*lines)
    assert (model.edges[0].cause, len(model.edges), model.left_out[0].count) == ("churn", DIRECT_CAUSES, 2)
    assert drafted(*lines, guidance=Guidance(kept={("rain", "revenue")})).edge("rain", "revenue")


def test_a_constrained_variable_gets_its_causes_without_becoming_an_outcome():
    model = drafted("price | + | revenue | a", "price | + | churn | b", constraints=["churn below 5%"])
    assert model.edge("price", "churn")
    assert [(outcome.name, outcome.good) for outcome in model.outcomes] == [("revenue", "up")]


def test_a_loop_is_cut_on_the_edge_that_leads_away_from_the_outcome():
    model = with_loops_cut(drafted("advertising | + | revenue | a", "revenue | + | advertising | abc"))
    assert [edge.ends for edge in model.edges if edge.delayed] == [("revenue", "advertising")]


def test_a_broader_variable_stands_in_for_a_seldom_named_outcome_and_is_flagged():
    model = drafted(
        "drought | + | wheat prices | ab", "frost | - | winter | c", outcomes=["winter wheat prices"]
    )
    assert model.edge("drought", "winter wheat prices").confidence < 0.7
    assert "stand_in" in [flag.kind for flag in flags_of(model)]


@pytest.mark.parametrize("word", ["sales", "activity"])
def test_a_bare_word_counts_for_an_outcome_only_where_its_sentence_supplies_the_rest(word):
    lines = (f"rain | - | {word} | ab", f"bakery queues | - | {word} | c", f"frost | - | bakery {word} | d")
    assert {edge.cause for edge in drafted(*lines, outcomes=[f"bakery {word}"]).edges} == {
        "bakery queues",
        "frost",
    }


@pytest.mark.parametrize("outcome", ["wheat prices millers pay", "UK wheat prices"])
def test_an_outcome_is_found_without_its_clause_or_its_place(outcome):
    assert drafted("drought | + | winter wheat prices | ab", outcomes=[outcome]).edge("drought", outcome)


@pytest.mark.parametrize(
    ("sentence", "fields", "kind"),
    [
        ("Churn is defined as the share of customers who leave.", {"defined_in"}, "continuous"),
        ("- **Churn**: the number of cancelled accounts.", {"defined_in"}, "discrete"),
        ("We track churn weekly in the billing system.", {"measured_in"}, "continuous"),
        (
            "Churn means whether an account left, and is tracked in Stripe.",
            {"defined_in", "measured_in"},
            "binary",
        ),
        ("Churn means that we lose money.", set(), "continuous"),
        ("Staff churn is defined as the number of leavers.", set(), "continuous"),
    ],
)
def test_a_definition_or_a_data_source_is_quoted_where_it_is_stated(sentence, fields, kind):
    text = f"Notes follow.\n\n{sentence}"
    passage = claim("a").evidence.model_copy(update={"start": 100, "quote": text})
    variable = Glossary([passage]).described(ModelVariable(name="churn"))
    quotes = {field: quote for field in ("defined_in", "measured_in") if (quote := getattr(variable, field))}
    assert (set(quotes), variable.type) == (fields, kind)
    assert (variable.measurement == "measured") == ("measured_in" in fields)
    assert all(text[quote.start - 100 : quote.end - 100] == quote.quote for quote in quotes.values())
