"""The queue, delivery and responses. The webhook is a local server that checks what Slack checks."""

import base64
import dataclasses
import hmac
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from becausal.reasoning.nudges import service
from becausal.reasoning.nudges.delivery import deliver_and_send
from becausal.reasoning.nudges.raising import raise_nudge
from becausal.schema.errors import Conflict, Forbidden
from becausal.schema.nudges import NudgeContent, NudgeDraft, NudgeSettings, Response
from tests.signals.making import on
from tests.support import ADMIN, CONTRIBUTOR, READER, REVIEWER, cypher

KEY = b"a key for the tests"


def nudge(ws, topic, urgency="high", keys=("first",), gain=0, at=None, **draft):
    content = NudgeContent(
        type="risk_alert",
        urgency=urgency,
        title=topic,
        went_well=("Orders are up.",),
        situation="So are errors.",
        recommendation="Scan each box.",
        projected_impact=[{"outcome": "errors", "current": 2, "projected": 2 + gain, "confidence": 0.8}],
        rejected_alternatives=[{"option": "Roll back", "reason": "The gains are worth keeping."}],
        confidence=0.8,
    )
    made = NudgeDraft(content=content, topic=topic, evidence_keys=keys, **draft)
    return ws.change(ADMIN, "test", lambda tx: raise_nudge(ws, tx, made, at))


def inbox(ws, caller=CONTRIBUTOR):
    return [each.title for each in service.visit_inbox(ws, caller)]


def require_slack_would_accept(message):
    assert message["text"] and len(message["blocks"]) <= 50
    for block in message["blocks"]:
        for text in block.get("elements") or [block["text"]]:
            assert text["type"] == "plain_text"
            assert 0 < len(text["text"]) <= (150 if block["type"] == "header" else 3000)


@pytest.fixture
def hook(ws):
    class Slack(BaseHTTPRequestHandler):
        def do_POST(self):
            server.calls.append((self.headers, self.rfile.read(int(self.headers["content-length"]))))
            status, wait = server.replies.pop(0) if server.replies else (200, None)
            self.send_response(status)
            self.send_header("Retry-After", wait or "0")
            self.send_header("Content-Length", "0")
            self.end_headers()

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Slack) as server:
        settings = NudgeSettings(
            webhook_url=f"http://127.0.0.1:{server.server_port}/services/T0/B0/private",
            webhook_secret=f"whsec_{base64.b64encode(KEY).decode()}",
        )
        server.calls, server.replies = [], []
        server.ws = dataclasses.replace(ws, settings=ws.settings.model_copy(update={"nudges": settings}))
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_the_inbox_goes_by_urgency_then_gain_and_each_timing_waits_its_turn(hook, clock):
    ws = hook.ws
    for topic, urgency, gain in (
        ("weekly", "low", 9),
        ("visit", "medium", 9),
        ("small", "high", 1),
        ("large", "high", 5),
    ):
        nudge(ws, topic, urgency, gain=gain)
    nudge(ws, "for ravi", "medium", recipient=REVIEWER.name)

    def sent():
        deliver_and_send(ws)
        return [json.loads(body)["text"] for _, body in hook.calls]

    assert sent() == ["large", "small"]
    assert inbox(ws) == ["large", "small", "visit"]
    clock.advance(days=7)
    assert sent() == ["large", "small", "for ravi", "weekly"]
    assert inbox(ws, REVIEWER) == ["large", "small", "visit", "for ravi", "weekly"]


def test_a_snooze_lasts_seven_days_and_a_dismissal_until_there_is_new_evidence(ws, clock):
    first = nudge(ws, "errors", recipient=CONTRIBUTOR.name)
    assert nudge(ws, "errors") is None
    with pytest.raises(Forbidden):
        service.respond_to_nudge(ws, READER, first, Response.DISMISS)
    with pytest.raises(Forbidden):
        service.respond_to_nudge(ws, CONTRIBUTOR.model_copy(update={"name": "cy"}), first, Response.DISMISS)

    service.respond_to_nudge(ws, CONTRIBUTOR, first, Response.SNOOZE)
    clock.advance(days=6, hours=23)
    assert inbox(ws) == []
    clock.advance(hours=1)
    assert inbox(ws) == ["errors"]

    dismissed = service.respond_to_nudge(ws, CONTRIBUTOR, first, Response.DISMISS, "We will retrain instead.")
    assert [each.response for each in dismissed.responses] == ["snooze", "dismiss"]
    with pytest.raises(Conflict, match="already dismissed"):
        service.respond_to_nudge(ws, CONTRIBUTOR, first, Response.ACCEPT)
    assert (nudge(ws, "errors"), inbox(ws)) == (None, [])
    nudge(ws, "errors", keys=("first", "second"))
    nudge(ws, "errors", keys=("third",))
    assert [each.state for each in service.list_nudges(ws, READER)] == ["queued", "superseded", "dismissed"]


def test_the_webhook_is_signed_and_retried_but_a_refusal_is_final(hook, clock):
    ws = hook.ws
    nudge_id = nudge(ws, "<!channel> & " + "long " * 50)
    hook.replies = [(503, None), (429, "600")]
    for minutes, calls in ((0, 1), (0, 1), (1, 2), (9, 2), (1, 3), (60, 3)):
        clock.advance(minutes=minutes)
        deliver_and_send(ws)
        assert len(hook.calls) == calls

    assert service.get_nudge(ws, READER, nudge_id).webhook == "sent"
    assert len({headers["webhook-id"] for headers, _ in hook.calls}) == 1
    headers, body = hook.calls[-1]
    signed = f"{headers['webhook-id']}.{headers['webhook-timestamp']}.".encode() + body
    assert (
        headers["webhook-signature"] == "v1," + base64.b64encode(hmac.digest(KEY, signed, "sha256")).decode()
    )
    require_slack_would_accept(message := json.loads(body))
    assert message["text"].startswith("&lt;!channel&gt; &amp;")
    assert message["blocks"][1]["text"]["text"] == "Orders are up."

    hook.replies = [(404, None)]
    refused = nudge(ws, "another")
    deliver_and_send(ws)
    failed = service.get_nudge(ws, READER, refused)
    assert (failed.state, failed.webhook, failed.webhook_error) == (
        "delivered",
        "failed",
        "The webhook answered 404.",
    )


def test_a_nudge_is_a_decision_trace_and_accepting_it_opens_one_engagement(ws, becausal):
    nudge_id = nudge(ws, "errors", at=on(0))
    traces = cypher(
        ws, "MATCH (d:Decision)-[:BASED_ON]->(:Nudge) RETURN d.automatic AS own, d.decided_at.month AS month"
    )
    assert traces == [{"own": True, "month": 1}]
    assert "Orders are up.\nSo are errors." in becausal("nudges").out
    assert "Roll back: The gains are worth keeping." in becausal("nudges", "explore", nudge_id).out
    assert becausal("nudges", "accept", nudge_id, "--at", "2025-01-01").code == 2

    [accepted], [again] = (
        becausal.json("nudges", "accept", nudge_id, "--at", "2026-01-06") for _ in range(2)
    )

    assert cypher(ws, "MATCH (:Nudge)-[:OPENED]->(e:Engagement) RETURN e.id AS id") == [
        {"id": accepted["opened"]}
    ]
    assert again == accepted
    assert becausal.json("nudges") == []
    assert becausal.json("nudges", "list", "--state", "accepted") == [accepted]
    assert becausal.json("audit", "verify")[0]["intact"]
