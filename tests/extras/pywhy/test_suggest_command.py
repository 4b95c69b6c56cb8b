"""The real PyWhyLLM, on a local server that stands in for the LLM."""

import re

import pytest

from tests.llm.fake_service import FakeService, Status

pytest.importorskip("pywhyllm")

MODEL = "cause,effect,sign\nprice,churn,+\nchurn,revenue,-\noutages,tickets,+\n"
CAUSES = {"churn": ("Outages", "price", "revenue", "moonlight", "tickets")}


def expert(request):
    """It names tickets as a cause of churn, and thinks better of it when asked the direction."""
    [question] = request.texts
    if pair := re.search(r"\(A\) (\w+) affects (\w+);", question):
        letter = "A" if pair.groups() in {("outages", "churn"), ("churn", "tickets")} else "B"
        return f"<thinking>So.</thinking> <answer> {letter} </answer>"
    if "between price and churn?" in question:
        return "<conf> Market Conditions </conf> <conf>Prices</conf> <conf>None</conf>"
    asked = re.search(r"causing the (\w+)\.", question)
    causes = CAUSES.get(asked and asked[1], ())
    return "<thinking>So.</thinking>" + "".join(
        f"<influencing_factor>'{n}'</influencing_factor>" for n in causes
    )


@pytest.fixture
def service():
    with FakeService() as service:
        service.otherwise = expert
        yield service


@pytest.fixture
def ws(ws, service):
    return service.attach(ws)


@pytest.fixture(autouse=True)
def _approved(becausal, tmp_path):
    (tmp_path / "model.csv").write_text(MODEL)
    becausal.json("model", "import", "pricing", tmp_path / "model.csv")
    becausal.json("model", "approve", "pricing")


def ends(model):
    return {(edge["cause"], edge["effect"]) for edge in model["edges"]}


def test_suggestions_are_uncited_hypotheses_and_only_those_accepted_are_approved(becausal, service):
    [found] = becausal.json("model", "suggest")
    hidden = {("market conditions", "price"), ("market conditions", "churn")}
    assert (ends(found), found["confounders"]) == ({("outages", "churn"), *hidden}, ["market conditions"])
    assert (found["calls"], found["notes"]) == (len(service.requests), [])
    assert {request.body["model"] for request in service.requests} == {"small"}

    [draft] = becausal.json("model", "show", found["version"])
    new = [edge for edge in draft["edges"] if edge["origin"] == "suggestion"]
    assert [(e["strength"], e["supporting"], e["accepted"]) for e in new] == [("hypothesis", [], False)] * 3

    becausal.json("model", "edge", "flip", "pricing", "outages", "churn", "--sign", "+")
    becausal.json("model", "approve", "pricing")
    [active] = becausal.json("model", "show", "pricing")
    assert ends(draft) - ends(active) == hidden
    assert "market conditions" not in [variable["name"] for variable in active["variables"]]
    assert becausal.json("audit", "verify")[0]["intact"]


def test_a_rejected_edge_is_not_suggested_again(becausal):
    assert "outages ─(?)→ churn" in becausal("model", "suggest").out
    becausal.json("model", "edge", "reject", "pricing", "outages", "churn")
    assert becausal.json("model", "suggest")[0]["edges"] == []


def test_the_calls_are_capped_and_what_was_found_is_kept(becausal, service):
    [found] = becausal.json("model", "suggest", "--max-calls", 2)
    assert (len(service.requests), ends(found)) == (2, {("outages", "churn")})
    assert "--max-calls" in found["notes"][0]


def test_a_reply_that_cannot_be_read_is_asked_for_once_more_and_no_more(becausal, service):
    service.otherwise = lambda request: "Who knows?" if "(A)" in request.texts[0] else expert(request)
    [found] = becausal.json("model", "suggest")
    assert sum("(A)" in request.texts[0] for request in service.requests) == 2
    assert ("outages", "churn") not in ends(found)
    assert "not in the form asked for" in found["notes"][0]


def test_an_llm_that_refuses_fails_the_run_and_makes_no_draft(becausal, service):
    service.otherwise = Status(401)
    ran = becausal("model", "suggest")
    assert (ran.code, "BECAUSAL_LLM_API_KEY" in ran.err, len(service.requests)) == (1, True, 1)
    assert len(becausal.json("model", "list")) == 1
