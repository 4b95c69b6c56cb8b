import dataclasses
import threading
import webbrowser
from importlib.util import find_spec

import httpx
import pytest

from becausal.cli.main import run
from becausal.reasoning.retrieval.pageindex.service import tree_from_service
from becausal.schema.errors import Unavailable
from becausal.schema.retrieval import PageIndexSettings, RetrievalSettings
from tests.retrieval.fake_pageindex import FakePageIndex
from tests.retrieval.shelf import HANDBOOK, found
from tests.support import serving

# Unlike our own outline, this one puts Security under Expenses.
EXPENSES = {"title": "2 Expenses", "page_index": 2, "nodes": [{"title": "3 Security", "page_index": 3}]}
TREES = {
    "handbook.pdf": [[{"title": "1 Leave", "page_index": 1, "summary": "Holidays"}], EXPENSES],
    "other.pdf": [[{"title": "Recipes", "start_index": 1}, {"title": "Soups", "start_index": 2}]],
}


@pytest.fixture
def service():
    fake = FakePageIndex(TREES)
    with serving(fake) as url:
        fake.url = f"{url}/mcp"
        yield fake


def using(ws, outlines, **pageindex):
    retrieval = RetrievalSettings(outlines=outlines, pageindex=PageIndexSettings(**pageindex))
    return dataclasses.replace(ws, settings=ws.settings.model_copy(update={"retrieval": retrieval}))


def pages(result):
    return [evidence.page for evidence in result.evidence]


def test_the_services_outline_is_followed_and_asked_for_once(ws, corpus, service):
    corpus.add({"handbook.pdf": HANDBOOK}, claims=False)
    assert pages(found(ws, "section 2 of handbook.pdf")) == [2]
    ws = using(ws, "pageindex-mcp", url=service.url, api_key="the-key")
    for _ in range(2):
        result = found(ws, "section 2 of handbook.pdf")
        assert (pages(result), result.notices) == ([2, 3], ())
    assert "pageindex-mcp" in result.bundles[0].found.engine
    assert service.calls == [("handbook.pdf", 1), ("handbook.pdf", 2)]


@pytest.mark.parametrize(
    ("name", "key", "cause"),
    [
        ("handbook.pdf", "a-wrong-key", "PAGEINDEX_API_KEY"),
        ("unknown.pdf", "the-key", "upload the file"),
        ("other.pdf", "the-key", "not on this version's pages"),
    ],
)
def test_when_the_service_fails_our_outline_is_used_and_the_user_is_told(
    ws, corpus, service, name, key, cause
):
    corpus.add({name: HANDBOOK}, claims=False)
    result = found(using(ws, "pageindex-mcp", url=service.url, api_key=key), "section 2", document=name)
    assert pages(result) == [2]
    assert cause in result.notices[0] and key not in result.notices[0]
    assert "builtin" in result.bundles[0].found.engine


def test_an_oauth_sign_in_is_kept_and_refreshed(service, tmp_path, monkeypatch):
    monkeypatch.setenv("BECAUSAL_PAGEINDEX_URL", service.url)
    monkeypatch.setenv("BECAUSAL_PAGEINDEX_LOGIN_FOLDER", str(tmp_path / "sign-in"))
    with pytest.raises(Unavailable, match="becausal pageindex login"):
        tree_from_service("handbook.pdf", PageIndexSettings())

    def browse(url, *_, **__):
        threading.Thread(target=httpx.get, args=(url,), kwargs={"follow_redirects": True}).start()
        return True

    monkeypatch.setattr(webbrowser, "open", browse)
    assert run(["pageindex", "login"]) == 0
    for _ in range(3):
        assert len(tree_from_service("handbook.pdf", PageIndexSettings())) == 2
        service.accepted = set()
    assert service.grants == ["authorization_code", "refresh_token", "refresh_token"]


@pytest.mark.skipif(find_spec("pageindex") is None, reason="needs the pageindex extra")
def test_the_sdk_supplies_an_outline(ws, corpus):
    corpus.add({"handbook.pdf": HANDBOOK}, claims=False)
    result = found(using(ws, "pageindex-sdk"), "section 3 of handbook.pdf")
    assert (pages(result), result.notices) == ([3], ())
    assert "pageindex-sdk" in result.bundles[0].found.engine


def test_an_sdk_that_is_absent_or_too_slow_is_passed_over(ws, corpus):
    corpus.add({"handbook.pdf": HANDBOOK}, claims=False)
    result = found(using(ws, "pageindex-sdk", timeout_seconds=0.001), "section 3 of handbook.pdf")
    assert pages(result) == [3]
    assert "the built-in one was used" in result.notices[0]
