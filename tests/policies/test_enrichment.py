import dataclasses

import pytest

from becausal.reasoning.decisions.reading import get_decision
from becausal.reasoning.decisions.recording import record_decision
from becausal.reasoning.enrichment import service
from becausal.reasoning.enrichment.duties import enrich_waiting_decisions
from becausal.schema.enrichment import EnrichmentSettings
from becausal.schema.errors import Conflict
from becausal.workspace import audit
from tests.llm.fake_service import HANG, FakeService, Status
from tests.support import CONTRIBUTOR, READER, carry_out

REPLY = {
    "deeper_rationale": "15% keeps an account worth $480k. Churn would have been 37%.",
    "factors": [{"factor": "Outages", "impact": "high", "reasoning": "They sour a renewal"}],
    "risk": "medium",
    "risks": ["Others will ask too", "It costs 91,000 a year"],
    "confidence": "low",
}


@pytest.fixture
def llm():
    with FakeService() as running:
        running.otherwise = REPLY
        yield running


def enriching(ws, llm, prices=None, **settings):
    chosen = ws.settings.model_copy(
        update={"enrichment": EnrichmentSettings(**{"mode": "always"} | settings)}
    )
    return llm.attach(dataclasses.replace(ws, settings=chosen), **prices or {})


def decide(ws, name, **fields):
    draft = {
        "id": name,
        "rationale": f"Outages at {name}",
        "outcome": {"discount": 0.15},
        "context": {"arr": 480000},
    }
    return record_decision(ws, CONTRIBUTOR, draft | fields)


def tick(ws):
    ws.clock.advance(minutes=1)
    run = enrich_waiting_decisions(ws)
    return run and carry_out(ws, run).result_or_raise()


def test_the_mode_and_the_type_choose_what_is_enriched(ws, llm):
    decide(ws, "ordinary")
    decide(ws, "old", type="exception", decided_at="2025-01-01")
    exception = decide(ws, "marked", is_exception=True)
    assert tick(enriching(ws, llm, mode="never")) is None
    with pytest.raises(Conflict, match="Enrichment is off"):
        service.start_enrichment(ws, CONTRIBUTOR, "marked")
    assert tick(enriching(ws, llm, mode="hybrid")) == {"done": 1}
    assert [request.data["decision"]["rationale"] for request in llm.requests] == ["Outages at marked"]
    always = enriching(ws, llm)
    assert (tick(always), tick(always)) == ({"done": 1}, None)
    assert carry_out(always, service.start_enrichment(always, CONTRIBUTOR, "old")).result == {"done": 1}

    said = service.get_enrichment(ws, READER, "marked").commentary
    assert said.deeper_rationale == "15% keeps an account worth $480k."
    assert (said.risks, said.dropped) == (["Others will ask too"], 2)
    assert get_decision(ws, READER, "marked") == exception


@pytest.mark.parametrize(
    ("reply", "error"), [(HANG, "in time"), ("no JSON", "not in the form"), (Status(401), "key")]
)
def test_a_failure_is_kept_apart_tried_again_later_and_never_touches_the_trace(ws, llm, reply, error):
    ws, decision = enriching(ws, llm, timeout_seconds=1 if reply is HANG else 30), decide(ws, "one")
    llm.otherwise = reply
    assert (tick(ws), tick(ws)) == ({"failed": 1}, None)
    assert error in service.get_enrichment(ws, READER, "one").error
    assert get_decision(ws, READER, "one") == decision
    assert audit.verify(ws, READER).intact
    llm.otherwise = REPLY
    ws.clock.advance(minutes=10)
    assert tick(enriching(ws, llm)) == {"done": 1}


def test_the_daily_count_outlasts_redis_and_the_rest_waits_for_tomorrow(ws, llm):
    ws = enriching(ws, llm, daily_count=2)
    for name in "abc":
        decide(ws, name)
    assert tick(ws)["done"] == 2
    ws.redis.flushdb()
    assert tick(ws) is None
    assert "DAILY_COUNT" in service.enrichment_status(ws, READER).obstacle
    ws.clock.advance(days=1)
    assert tick(ws) == {"done": 1}


def test_no_call_begins_that_could_pass_the_daily_cost(ws, llm):
    for name in "abc":
        decide(ws, name)
    assert "prices" in service.enrichment_status(enriching(ws, llm, daily_cost=1), READER).obstacle
    # At these prices a reply costs 20, and the most that one attempt could cost is 6,144.
    ws = enriching(ws, llm, {"input_price": 0, "output_price": 1e6}, daily_cost=6144 + 30)
    assert (tick(ws)["done"], tick(ws)) == (2, None)
    assert service.enrichment_status(ws, READER).cost_today == 40


class TestCommand:
    @pytest.fixture
    def ws(self, ws, llm):
        return enriching(ws, llm, mode="hybrid")

    def test_commentary_is_shown_as_the_llms_own(self, ws, becausal):
        decide(ws, "one")
        assert becausal("enrichment", "show", "one").code == 2
        assert "not by the decision's author" in becausal("enrichment", "start", "one").out
        assert becausal.json("enrichment", "show", "one")[0]["commentary"]["risk"] == "medium"
        assert "Today: 1 of 1,000" in becausal("enrichment", "status").out
