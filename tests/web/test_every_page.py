"""What holds for every page, checked by following links with no script."""

import csv
import io

import pytest

from becausal.web.app import _declared
from tests.web.browsing import crawl, post

MARKUP = '"><img src=x onerror=alert(1)>{{7*7}}\\N &amp;'


def test_an_empty_store_says_what_to_do_on_every_list(visitor):
    pages = dict(crawl(visitor("admin")))
    lists = (
        "/models",
        "/research",
        "/decisions",
        "/policies",
        "/engagements",
        "/signals/metrics",
        "/documents",
        "/search",
    )
    assert [address for address in lists if not pages[address].find_class("empty")] == []


def test_users_text_stays_text_everywhere(visitor, corpus):
    corpus.add({f"{MARKUP}.txt": f"Higher prices increased churn. {MARKUP}"}, source=MARKUP)
    client, table = visitor("admin"), io.StringIO()
    csv.writer(table).writerows([("cause", "effect", "sign"), (MARKUP, "churn", "+"), ("=1+1", MARKUP, "-")])
    sent = [
        post(client, "/models/import", {"file": ("model.csv", table.getvalue())}, domain="r&d"),
        post(client, "/model/r&d-v1/decide", verdict="approve", note=MARKUP),
        post(client, "/model/r&d-v1/rule", action="set_edge", cause=MARKUP, effect="churn", mechanism=MARKUP),
        post(client, "/ask", question=f"What causes churn? {MARKUP}"),
        post(client, "/decisions/new", id=f"a/{MARKUP}", title=MARKUP, rationale=MARKUP, entities=MARKUP),
        post(client, "/approvals", subject=MARKUP, reason=MARKUP, case=f"note = {MARKUP}"),
        post(client, "/signals/record", metric=f"a/{MARKUP}", value="3"),
        post(client, "/admin/tokens", name=MARKUP, role="reader"),
    ]
    assert [reply.status_code for reply in sent] == [200] * len(sent)

    pages = dict(crawl(client))
    for address, tree in pages.items():
        assert not tree.xpath("//img[@src='x'] | //@onerror | //@style | //script[not(@src)]"), address
    assert any(MARKUP in tree.xpath("//svg//title/text()") for tree in pages.values())
    exported = client.get("/model/r&d-v1/file", params={"format": "csv"})
    assert "attachment" in exported.headers["content-disposition"]
    assert not any(cell.startswith("=") for row in csv.reader(exported.text.splitlines()) for cell in row)


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_a_missing_object_or_an_empty_form_is_explained_and_no_fault(visitor, method):
    client = visitor("admin")
    for path in (path for kind, path, _ in _declared() if kind == method and path != "/sign-out"):
        address = path.replace("{name}", "nothing").replace("{name:path}", "no/thing")
        reply = post(client, address) if method == "POST" else client.get(address, params={"page": "x"})
        assert reply.status_code < 500, address
        assert "`becausal" not in reply.text, address
