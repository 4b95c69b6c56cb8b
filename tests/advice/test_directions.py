import datetime as dt
from itertools import pairwise

from becausal.reasoning.worldmodel.scope import constraint_from
from becausal.reasoning.worldmodel.strength import weigh
from becausal.schema.worldmodel import Edge, Member
from tests.advice.cases import ask, cited, model, said

CHAIN = (cited("price", "+", "churn"), cited("churn", "-", "revenue"))
RISE = "What happens to revenue if prices rise?"


def imported(cause, sign, effect):
    return weigh(Edge(cause=cause, effect=effect, sign=sign, origin="import"), [])


def test_signs_multiply_along_a_path_and_every_step_is_cited():
    answer = ask(RISE, model(*CHAIN))

    assert (answer.direction, answer.confidence) == ("down", "high")
    assert [path.text for path in answer.paths] == ["price ─(+)→ churn ─(−)→ revenue"]
    quotes = [{answer.evidence[n - 1].quote for n in step.citations} for step in answer.paths[0].steps]
    assert quotes == [{"price moved churn."}, {"churn moved revenue."}]
    assert answer.effects[0].mediators == ("churn",)


def test_a_fall_in_the_lever_or_an_opposite_name_turns_the_answer():
    assert ask("What happens to revenue if prices fall?", model(*CHAIN)).direction == "up"
    assert ask("What happens to retention if prices rise?", model(*CHAIN)).direction == "down"
    assert ask("What happens to revenue if retention improves?", model(*CHAIN)).direction == "up"


def test_an_effect_does_not_move_its_cause():
    assert ask("What happens to prices if revenue rises?", model(*CHAIN)).direction == "unknown"


def test_credible_paths_that_oppose_are_mixed_and_the_measurement_that_settles_it_is_named():
    answer = ask(RISE, model(*CHAIN, cited("price", "+", "revenue", sources=5)))

    assert answer.direction == "mixed"
    assert {path.direction for path in answer.paths} == {"up", "down"}
    assert "price → churn" in answer.data_to_collect[0]


def test_a_persons_edges_are_credible_however_long_their_path():
    edges = [imported("price", "+", "revenue"), imported("price", "+", "complaints")]
    edges += [imported("complaints", "+", "churn"), imported("churn", "-", "revenue")]

    assert ask(RISE, model(*edges)).direction == "mixed"


def test_a_weak_path_is_a_risk_and_not_a_veto():
    answer = ask(RISE, model(cited("price", "+", "churn", 1), CHAIN[1], cited("price", "+", "revenue")))

    assert (answer.direction, answer.confidence) == ("up", "medium")
    assert "weak path could push revenue down" in answer.risks[0].text


def test_many_reports_of_the_whole_effect_overrule_a_thinly_attested_path():
    answer = ask(RISE, model(cited("price", "+", "churn", 2), CHAIN[1], cited("price", "+", "revenue", 8)))

    assert (answer.direction, answer.confidence) == ("up", "medium")


def test_one_source_gives_a_direction_with_low_confidence():
    answer = ask(RISE, model(cited("price", "+", "revenue", 1)))

    assert (answer.direction, answer.confidence) == ("up", "low")
    assert "No second source" in answer.risks[0].text


def test_evenly_split_sources_are_mixed_and_are_told_apart_by_segment():
    claims = [
        said("a", "price", "+", "revenue", "It grew among hotels.", population="hotels"),
        said("b", "price", "-", "revenue", "It shrank among cafés.", population="cafés"),
    ]
    world = model(cited("price", "+", "revenue", 0, more=claims))

    answer = ask(RISE, world)

    assert answer.direction == "mixed"
    assert [remark.text for remark in answer.effects[0].segments] == [
        "Price and revenue move together for “hotels” (1 source).",
        "Price and revenue move in opposite ways for “cafés” (1 source).",
    ]
    assert ask(RISE, world, about="cafés").direction == "down"
    assert ask("What happens to revenue among hotels if prices rise?", world).direction == "up"


def test_a_segment_that_no_source_speaks_of_is_answered_with_a_warning():
    answer = ask(RISE, model(*CHAIN), about="Japan")

    assert (answer.direction, answer.confidence) == ("down", "low")
    assert "None of the evidence speaks of Japan" in answer.risks[0].text


def test_since_leaves_out_older_evidence():
    later = [said("new", "price", "-", "revenue", day=20)]
    world = model(cited("price", "+", "revenue", 5, more=later))

    assert ask(RISE, world).direction == "up"
    assert ask(RISE, world, since=dt.date(2025, 1, 10)).direction == "down"
    assert ask(RISE, world, since=dt.date(2025, 2, 1)).direction == "unknown"


def test_a_path_does_not_join_claims_about_different_places():
    def chain(second_place):
        first = cited("price", "+", "churn", 0, more=[said("a", "price", "+", "churn", place="Spain")])
        second = said("b", "churn", "-", "revenue", place=second_place)
        return model(first, cited("churn", "-", "revenue", 0, more=[second]))

    assert ask(RISE, chain("northern Spain")).direction == "down"
    assert ask(RISE, chain(None)).direction == "down"
    assert ask(RISE, chain("Japan")).direction == "unknown"
    assert "groups or places" in ask(RISE, chain("Japan")).recommendation


def test_a_link_without_a_sign_gives_no_direction():
    answer = ask(RISE, model(cited("price", None, "revenue")))

    assert answer.direction == "unknown"
    assert "no source says which way" in answer.recommendation


def test_a_missing_variable_is_declined_and_escalated_with_a_command():
    answer = ask("What happens to staff morale if prices rise?", model(*CHAIN))

    assert (answer.direction, answer.paths, answer.evidence) == ("unknown", (), ())
    assert answer.escalation.reasons == ("missing_variable",)
    assert (
        answer.escalation.command == "becausal model build pricing --outcome revenue --outcome 'staff morale'"
    )


def test_a_narrower_thing_is_not_answered_from_a_broader_one():
    assert ask("What happens to revenue if parking prices rise?", model(*CHAIN)).direction == "unknown"


def test_a_competitors_price_is_never_taken_for_ours():
    world = model(cited("competitor prices", "+", "revenue"))

    assert ask(RISE, world).direction == "unknown"
    assert ask("If rivals cut prices, what happens to revenue?", world).direction == "down"


def test_a_kind_of_a_variable_is_answered_from_the_claims_about_that_kind():
    own = [said(name, "steel tariffs", "+", "revenue") for name in "ab"]
    members = (Member(name="tariffs"), Member(name="steel tariffs", narrower=True))
    world = model(cited("tariffs", "-", "revenue", 8, more=own), tariffs={"members": members})

    assert ask("What happens to revenue if tariffs rise?", world).direction == "down"
    assert ask("What happens to revenue if steel tariffs rise?", world).direction == "up"


def test_levers_that_pull_apart_are_mixed_and_those_that_agree_are_not():
    world = model(*CHAIN, cited("discounts", "-", "churn"))

    assert ask("What happens to churn if we raise prices and cut discounts?", world).direction == "up"
    assert ask("What happens to churn if we raise prices and discounts?", world).direction == "mixed"


def test_a_question_with_no_outcome_covers_them_all_and_checks_the_limits():
    limits = tuple(map(constraint_from, ("churn must not rise", "revenue must not rise", "keep the peace")))
    world = model(*CHAIN, outcomes=("uptime", "revenue", "churn"), constraints=limits)

    answer = ask("Should we raise prices?", world)

    assert [(each.outcome, each.direction) for each in answer.effects] == [
        ("revenue", "down"),
        ("churn", "up"),
        ("uptime", "unknown"),
    ]
    assert [check.standing for check in answer.constraints] == ["broken", "safe", "unchecked"]
    assert answer.recommendation.startswith("Do not raise prices: that would break")


def test_a_decision_is_recommended_only_when_all_that_it_moves_is_welcome():
    both = model(cited("price", "+", "revenue"), CHAIN[0], outcomes=("revenue", "churn"))

    assert ask("Should we cut prices?", model(*CHAIN)).recommendation.startswith("Yes, lower prices")
    assert ask("Should we raise prices?", model(*CHAIN)).recommendation.startswith("Do not raise prices")
    assert "trade-off" in ask("Should we raise prices?", both).recommendation


def test_confounders_come_with_what_to_adjust_for_or_that_nothing_will_do():
    edges = (*CHAIN, cited("season", "+", "price"), cited("season", "+", "revenue"))

    [measured] = ask(RISE, model(*edges)).effects[0].adjustments
    [unseen] = ask(RISE, model(*edges, season={"measurement": "latent"})).effects

    assert (measured.confounders, measured.adjustment_set) == (("season",), ("season",))
    assert (unseen.adjustments[0].adjustment_set, unseen.latent) == (None, ("season",))


def test_either_edge_of_a_loop_can_be_asked_about_and_the_loop_is_named():
    world = model(cited("revenue", "+", "advertising"), cited("advertising", "+", "revenue"))

    for text in ("Does advertising raise revenue?", "Does revenue raise advertising?"):
        answer = ask(text, world)
        assert answer.direction == "up"
        assert answer.effects[0].loops[0].startswith("R1 (reinforcing)")


def test_a_trillion_paths_are_counted_and_few_are_listed():
    layers = [["price"], *([f"a{at}", f"b{at}"] for at in range(40)), ["revenue"]]
    pairs = ((a, b) for left, right in pairwise(layers) for a in left for b in right)

    answer = ask(RISE, model(*(imported(a, "+", b) for a, b in pairs)))

    assert (answer.direction, answer.effects[0].path_count) == ("up", 2**40)
    assert len(answer.paths) <= 5


def test_causes_are_ranked_by_sources_and_ways_to_act_put_the_controllable_first():
    edges = (
        cited("price", "+", "churn", 2),
        cited("outages", "+", "churn", 5),
        cited("coaching", "-", "churn"),
    )
    world = model(*edges, outcomes=("churn",), price={"controllable": True})

    assert [cause.kind for cause in ask("What causes churn?", world).causes] == [
        "outages",
        "coaching",
        "price",
    ]
    assert ask("How can we reduce churn?", world).recommendation == "To lower churn, lower price."
    assert "a rise in outages, a fall in coaching" in ask("Why did churn rise?", world).recommendation


def test_a_sentence_that_was_barely_read_does_not_cancel_a_plain_one():
    doubtful = [said("b", "price", "-", "revenue", confidence=0.4)]

    answer = ask(RISE, model(cited("price", "+", "revenue", 1, more=doubtful)))

    assert (answer.direction, answer.confidence) == ("up", "low")


def test_in_a_crowded_model_chains_count_for_less_than_reports():
    crowd = [cited(f"thing {at}", "+", "uptime", 1) for at in range(100)]
    thin = (cited("price", "+", "churn", 1), CHAIN[1])
    reported = cited("price", "+", "revenue", 1)

    assert [ask(RISE, model(*thin, *more)).direction for more in ((), crowd)] == ["down", "unknown"]
    assert [ask(RISE, model(*CHAIN, reported, *more)).direction for more in ((), crowd)] == ["down", "mixed"]
