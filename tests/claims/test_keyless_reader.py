"""The shipped model, on sentences written for these tests."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from becausal.ingest.claims.keyless import load_reader
from becausal.language.tagger.words import WEIGHTS


def claims(text):
    return load_reader().read([text])[0].claims


def links(text):
    return {(c.cause.variable, c.sign, c.effect.variable) for c in claims(text) if c.stance == "asserts"}


def test_a_claim_has_verbatim_spans_and_neutral_names():
    text = "It was a good spring. Lower mortgage rates boosted home sales."
    [claim] = claims(text)
    assert claim.quote == text[claim.start : claim.end] == "Lower mortgage rates boosted home sales."
    assert (claim.cause.text, claim.cause.variable, claim.cause.movement) == (
        "Lower mortgage rates",
        "mortgage rates",
        "down",
    )
    assert (claim.effect.variable, claim.effect.movement, claim.sign) == ("home sales", "up", "-")


@pytest.mark.parametrize(
    ("text", "link"),
    [
        ("Higher freight costs squeezed margins.", ("freight costs", "-", "margins")),
        ("Weak demand led to layoffs.", ("demand", "-", "layoffs")),
        ("Revenue fell because ticket sales dropped.", ("ticket sales", "+", "revenue")),
        ("Output was held back by driver shortages.", ("driver shortages", "-", "output")),
        ("A tight labor market pushed up salaries.", ("labor market tightness", "+", "salaries")),
        ("Slow delivery times reduced repeat orders.", ("delivery times", "-", "repeat orders")),
        ("Faster load times increased conversions.", ("load times", "-", "conversions")),
        ("Nurse availability continued to constrain admissions.", ("nurse availability", "+", "admissions")),
        ("Rents rose because of limited warehouse capacity.", ("warehouse capacity", "-", "rents")),
        ("Excess capacity limited profits.", ("excess capacity", "-", "profits")),
        ("Strong exports kept employment steady.", ("exports", None, "employment")),
        ("Exchange rates affect our export orders.", ("exchange rates", None, "export orders")),
    ],
)
def test_the_sign_holds_between_the_names(text, link):
    assert links(text) == {link}


def test_coordinated_causes_are_separate_claims():
    assert links("Profits fell because of higher rents and weaker footfall.") == {
        ("rents", "-", "profits"),
        ("footfall", "+", "profits"),
    }


def test_a_chain_gives_each_of_its_links():
    found = links("The drought reduced wheat yields, which pushed up flour prices.")
    assert ("drought", "-", "wheat yields") in found
    assert ("wheat yields", "-", "flour prices") in found


@pytest.mark.parametrize("second", ["This led to higher churn.", "As a result, churn increased."])
def test_a_reference_is_resolved_to_the_sentence_before(second):
    text = f"Support quality declined in the spring. {second}"
    [claim] = claims(text)
    assert (claim.cause.variable, claim.sign, claim.effect.variable) == ("support quality", "-", "churn")
    assert claim.quote == text


def test_a_reference_inside_a_sentence_is_resolved_too():
    assert links("Orders fell, and this pushed down prices.") == {("orders", "+", "prices")}


def test_a_reference_to_nothing_is_no_claim():
    assert claims("This led to higher churn.") == ()


@pytest.mark.parametrize(
    "text",
    ["The new packaging did not reduce returns.", "The fall in bookings was not caused by the rebrand."],
)
def test_a_denial_is_kept_as_a_denial(text):
    [claim] = claims(text)
    assert (claim.stance, claim.sign) == ("denies", None)


@pytest.mark.parametrize(
    ("verb", "modality"), [("raised", "observed"), ("may have raised", "hedged"), ("will raise", "forecast")]
)
def test_observations_hedges_and_forecasts_are_told_apart(verb, modality):
    [claim] = claims(f"The sugar levy {verb} drink prices.")
    assert claim.modality == modality


@pytest.mark.parametrize(
    "text",
    [
        "Ice cream sales are correlated with drownings.",
        "Sales rose in May, and costs fell in June.",
        "Revenue grew after the summer ended.",
        "We raised wages to reduce turnover.",
        "Did the price rise cause the drop in orders?",
    ],
)
def test_correlation_sequence_purpose_and_questions_are_not_claims(text):
    assert claims(text) == ()


def test_markdown_does_not_reach_a_name():
    text = "## Findings\n- **Higher [fuel prices](https://example.org/a_b)** reduced `delivery` margins.\n"
    assert links(text) == {("fuel prices", "-", "delivery margins")}


def test_a_heading_that_runs_into_its_sentence_is_not_quoted():
    [claim] = claims("Freight and Logistics Higher diesel prices reduced carrier margins.")
    assert claim.quote == "Higher diesel prices reduced carrier margins."


def test_code_comments_and_front_matter_are_not_read():
    said = "Higher load caused more errors."
    assert claims(f"---\ntitle: {said}\n---\n\n```sh\n# {said}\n```\n\n<!-- {said} -->\n") == ()
    assert len(claims(f"```\nmake\n```\n\n{said}")) == 1


def test_a_table_cell_is_read_alone():
    [claim] = claims("| 10:05 | A memory leak caused the crash | Ana |")
    assert claim.quote == "A memory leak caused the crash"


def test_a_claim_at_the_end_of_a_very_long_sentence_is_found_once():
    text = (
        "The review covered "
        + "stores, depots, vans, " * 120
        + "and it found that higher rents reduced profits."
    )
    assert [c.effect.variable for c in claims(text) if "rents" in c.cause.text] == ["profits"]


@pytest.mark.parametrize(
    "text",
    [
        "Los precios subieron debido a la escasez de mano de obra.",
        "Die Preise sind wegen der hohen Nachfrage deutlich gestiegen.",
        "Les ventes ont baissé parce que les prix ont fortement augmenté.",
        "Hinnat nousivat, koska kysyntä kasvoi nopeasti.",
        "Цены выросли из-за нехватки рабочей силы.",
        "由于需求增加，价格上涨了。",
    ],
)
def test_another_language_gets_a_notice_and_no_claims(text):
    [reading] = load_reader().read([text])
    assert reading.claims == ()
    assert "not in English" in reading.notice


@pytest.mark.parametrize(
    "text",
    ["", "OK", "Tariffs hurt sales", "José Müller, Zürich", "kubectl rollout restart deploy/nginx", "1 2 3"],
)
def test_a_short_or_technical_text_is_not_taken_for_another_language(text):
    assert load_reader().read([text])[0].notice is None


def test_claims_depend_neither_on_other_passages_nor_on_threads():
    passages = [f"Delays at {n} ports raised shipping costs. " * n for n in range(1, 5)]
    with ThreadPoolExecutor(4) as pool:
        alone = list(pool.map(lambda passage: load_reader().read([passage])[0], passages))
    assert load_reader().read(passages) == alone
    assert [len(reading.claims) for reading in alone] == [1, 2, 3, 4]


PIECES = [
    "Rain ",
    "cut ",
    "sales",
    " because ",
    "This led to ",
    ". ",
    "\n",
    "**",
    "|",
    "😀",
    "İ",
    "e\u0301",
    "\0",
    "(",
]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_every_span_is_a_slice_of_its_quote(noise):
    text = f"{noise} Higher rents cut profits {noise}"
    for claim in claims(text):
        assert text[claim.start : claim.end] == claim.quote
        for side in (claim.cause, claim.effect):
            assert claim.start <= side.start < side.end <= claim.end
            assert text[side.start : side.end] == side.text


def test_reading_does_not_import_torch():
    script = (
        "import sys; from becausal.ingest.claims.keyless import load_reader;"
        "assert load_reader().read(['Rain reduced sales.'])[0].claims; assert 'torch' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_the_weights_stay_under_thirty_megabytes():
    assert sum(path.stat().st_size for path in WEIGHTS.iterdir()) <= 30_000_000


def test_a_denial_of_one_effect_spares_the_other():
    assert ("coupons", "+", "traffic") in links("Coupons raise traffic but have no effect on profit.")


def test_one_fall_said_twice_is_still_a_fall():
    assert links("Exports fell back because of higher duties.") == {("duties", "-", "exports")}


def test_a_name_holds_no_verb_of_its_clause():
    [claim] = claims("The new fee caused churn to rise among small cafés.")
    assert claim.effect.variable in ("churn", "churn among cafés", "churn among small cafés")
