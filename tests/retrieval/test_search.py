import datetime as dt
import hashlib

import pytest
from haystack.document_stores.errors import DocumentStoreError

from becausal.graph import documents
from becausal.reasoning.retrieval.pipelines import for_prompt
from becausal.reasoning.retrieval.store import Neo4jDocumentStore
from becausal.schema.errors import InvalidInput, NotFound
from becausal.schema.retrieval import Route
from tests.retrieval.shelf import SHELF, found, names


@pytest.fixture
def shelf(corpus):
    corpus.add(SHELF, claims=False)


def test_search_finds_by_meaning_and_by_exact_words(ws, shelf):
    assert names(found(ws, "workers quitting over salaries"))[0] == "2026-01-10 staff.md"
    assert names(found(ws, "ERR-4012"))[0] == "2024-05-02 outage.md"


def test_every_result_is_a_slice_that_says_how_it_was_found(ws, shelf):
    result = found(ws, "who signs large discounts", rerank=True)
    assert (result.route, result.evidence[0].section) == (Route.BROAD, "3.2 Approval")
    for bundle in result.bundles:
        evidence = bundle.evidence
        text = documents.version(ws.db, evidence.version_id).content.text
        assert text[evidence.start : evidence.end] == evidence.quote
        assert bundle.hash == hashlib.sha256(evidence.quote.encode()).hexdigest()
        assert ws.embedder.name in bundle.found.engine
    assert result.bundles[0].found.rerank_score > result.bundles[-1].found.rerank_score


def test_any_text_is_a_safe_query(ws, shelf):
    odd = [
        "/",
        '"',
        "C++",
        "price-",
        "a AND",
        "OR",
        "\\",
        "*",
        "~^:[{(",
        "\x00\ud800",
        "価格",
        "the",
        "x" * 9000,
    ]
    odd += [
        " ".join(f"w{n}" for n in range(3000)),
        "section 9 of the",
        "page 0",
        "in the a policy",
        "§ 1 of ...",
    ]
    for text in odd:
        assert found(ws, text).evidence, text[:20]
        assert found(ws, text, document="pricing-policy.md").evidence, text[:20]
    assert "first 4,000 characters" in found(ws, "x" * 9000).notices[0]


def test_filters_apply_before_the_best_are_chosen(ws, corpus, shelf):
    crowd = "".join(f"## Case {n}\n\nThe discount was approved.\n\n" for n in range(220))
    corpus.add({"2020-01-01 cases.md": crowd}, source="/data/crowd", claims=False)
    text = "discount was approved"
    assert len(found(ws, text, top=7, source="shelf").evidence) == 7
    assert {e.source for e in found(ws, text, source="shelf").evidence} == {"shelf"}
    assert {e.source for e in found(ws, "staff pay", source="crowd").evidence} == {"/data/crowd"}
    assert names(found(ws, text, since=dt.date(2026, 1, 10))) == ["2026-01-10 staff.md"]
    assert names(found(ws, text, since=dt.date(2021, 1, 1), until=dt.date(2024, 5, 2))) == [
        "2024-05-02 outage.md"
    ]
    assert set(names(found(ws, text, document="travel-policy.md", route=Route.BROAD))) == {"travel-policy.md"}
    assert not found(ws, text, document="pricing-policy.md", since=dt.date(2026, 1, 1)).evidence


def test_a_filter_that_names_nothing_or_two_things_is_refused(ws, corpus, shelf):
    corpus.add({"travel-policy.md": "Walk."}, source="annex", claims=False)
    with pytest.raises(InvalidInput, match=r"annex/travel-policy.md, shelf/travel-policy.md"):
        found(ws, "trains", document="travel-policy.md")
    assert [e.quote for e in found(ws, "trains", document="travel-policy.md", source="annex").evidence] == [
        "Walk."
    ]
    with pytest.raises(NotFound, match="No source"):
        found(ws, "trains", source="attic")
    with pytest.raises(InvalidInput, match="swap"):
        found(ws, "trains", since=dt.date(2026, 1, 2), until=dt.date(2026, 1, 1))


def test_only_the_current_version_is_searched(ws, corpus):
    assert found(ws, "freight").evidence == []
    corpus.add({"memo.md": "Freight costs rose."}, claims=False)
    corpus.add({"memo.md": "Freight costs fell."}, claims=False)
    assert [evidence.quote for evidence in found(ws, "Freight costs rose.").evidence] == [
        "Freight costs fell."
    ]


def test_a_copied_memo_does_not_crowd_out_another(ws, corpus):
    memo = "Freight costs rose sharply after the port closed."
    corpus.add({"a.txt": memo, "b.txt": memo, "c.txt": memo, "d.txt": "Shipping was dearer."}, claims=False)
    assert names(found(ws, "freight costs", top=2))[1] == "d.txt"


def test_a_prompt_holds_the_weakest_results_in_its_middle(ws, shelf):
    bundles = found(ws, "discounts", top=5).bundles
    assert [bundles.index(bundle) for bundle in for_prompt(bundles)] == [0, 2, 4, 3, 1]


def test_the_graph_is_a_haystack_store_that_only_ingest_changes(ws, shelf):
    store = Neo4jDocumentStore(ws.db)
    assert store.count_documents() == len(store.filter_documents()) > 4
    [flights] = store.filter_documents({"field": "meta.section", "operator": "==", "value": "3.2 Flights"})
    assert flights.content.endswith("Fly economy.")
    with pytest.raises(DocumentStoreError, match="ingest"):
        store.write_documents([flights])
