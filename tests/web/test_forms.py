"""The forms that no journey passes through, sent as a browser with no script sends them."""

from datetime import date, timedelta

import lxml.html
import pytest

from tests.support import eventually
from tests.web.browsing import post


@pytest.fixture
def send(visitor):
    """Posts a form, and gives the address and the words of the page that it leads to."""
    client = visitor("admin")

    def sent(address, files=None, **fields):
        reply = post(client, address, files, **fields)
        while "data-live" in reply.text:
            eventually(lambda page=reply.url: "data-live" not in client.get(page).text, 300)
            reply = client.get(reply.url)
        page = lxml.html.fromstring(reply.text)
        assert reply.status_code == 200 and not page.find_class("problem"), page.text_content()[-600:]
        return reply.url.path, " ".join(" ".join(page.itertext()).split())

    return sent


def test_an_answer_is_rated_checked_against_a_table_and_opens_an_engagement(send):
    send("/models/import", {"file": ("m.csv", "cause,effect,sign\nprice,sales,-")}, domain="shop")
    send("/model/shop-v1/rule", action="set_edge", cause="price", effect="sales", size="-0.5")
    send("/model/shop-v1/rule", action="set_variable", variable="sales", is_outcome="yes", good="up")
    send("/model/shop-v1/decide", verdict="approve")
    answer, words = send("/ask", question="What happens to sales if we raise price 10%?", compare="4, 20%")
    assert "Scenario" in words
    assert "Thank you" in send("/ratings", subject=answer.rpartition("/")[2], good="yes", from_page=answer)[1]

    days = (f"{date(2026, 1, 1) + timedelta(days=n)},{100 + n % 3 - 20 * (n >= 40)}" for n in range(70))
    table = {"file": ("sales.csv", "\n".join(["day,sales", *days]))}
    assert (
        "What then happened right" in send(f"{answer}/track", table, since="2026-02-10", from_page=answer)[1]
    )
    assert (
        "Alert when below 70"
        in send("/signals/watch", metric="sales", below="70", from_page="/metric/sales")[1]
    )

    page, _ = send("/engagements", answer=answer.rpartition("/")[2])
    marks = {"importance": "8", "satisfaction": "3", "metric": "refunds", "direction": "down"}
    assert "refunds" in send(f"{page}/outcome", name="returns", **marks, from_page=page)[1]


def test_decisions_are_imported_and_amended(send, worker):
    row = '{"id": "d-1", "decided_at": "2026-01-05", "title": "Use queues", "rationale": "Peaks."}'
    assert "added" in send("/decisions/import", {"files": ("log.jsonl", row)}, source="log")[1]
    changes = {"title": "Use one queue", "status": "accepted", "rationale": "Peaks."}
    _, words = send(
        "/decisions/amend", decision="d-1", reason="Clearer.", **changes, from_page="/decision/d-1"
    )
    assert "Use one queue" in words and "Decision amended" in words


def test_a_glossary_is_imported_and_variables_are_merged_and_split(send, corpus):
    corpus.add({"memo.md": "Higher prices increased churn. More outages increased cancellations."})
    here = {"from_page": "/variables"}
    assert (
        "Linked" in send("/variables/merge", name="cancellations", into="churn", relation="same", **here)[1]
    )
    assert "kept apart" in send("/variables/split", name="cancellations", **here)[1]
    table = {"file": ("terms.csv", "term,variable\nlogo loss,churn")}
    assert "logo loss" in send("/variables/glossary", table, from_page="/variables/glossary")[1]
